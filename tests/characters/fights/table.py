"""Plans fights and presses the fight screen's buttons, as people would."""

import json

from characters.fights.bouts import Bout
from characters.models import Encounter
from tests.characters.conftest import url


def planned(gm, campaign, *foes):
    page = gm.open(url(campaign, "fights/")).submit({"name": "The ford"})
    fight = Encounter.objects.get(pk=page.url.split("/")[2])
    for each in foes:
        add_foes(gm, fight, **each)
    return fight


def add_foes(gm, fight, **fields):
    assert "Added" in gm.open(url(fight, "plan/")).submit(fields, "foes").text


def start(gm, fight, **initiative):
    """With the first that is named to act first."""
    page = gm.open(url(fight, "plan/")).submit(act="start:own")
    faces = {name.replace("_", " "): face for name, face in initiative.items()}
    if not faces:
        return press(page, "Roll initiative")
    for name, face in faces.items():
        ruling(gm, fight, by=name, set={"initiative": face})
    return press(gm.open(url(fight)), "Roll initiative")


def ruling(gm, fight, **keys):
    page = gm.open(url(fight)).submit(act=json.dumps(["move", keys, "", ""]))
    assert page.outcome == ""
    return page


def buttons(page):
    found = {}
    for button in page.tree.iterfind(".//*[@id='live']//button[span]"):
        found.setdefault(button.find("span").text, button.get("value"))
    return found


def press(page, label, **dice):
    typed = {f"extra|dice.{name.title()}": str(face) for name, face in dice.items()}
    return page.submit(typed, buttons(page)[label])


def pick(page, name):
    radios = page.tree.iterfind(".//input[@type='radio']")
    [radio] = [each for each in radios if each.get("value").endswith(f":{name}")]
    return page.submit({radio.get("name"): radio.get("value")})


def words(element):
    return " ".join(" ".join(element.itertext()).split())


def prompt(page):
    return words(page.tree.find(".//*[@id='acts']/h2"))


def order(page):
    return [b.text for b in page.tree.iterfind(".//*[@class='who']/b")]


def round_on(page):
    return words(page.tree.find(".//*[@id='round']"))


def now(fight):
    return Bout(Encounter.objects.get(pk=fight.pk)).fight.as_json()


def pass_turns(gm, fight, count):
    for _ in range(count):
        press(gm.open(url(fight)), "Do nothing")
