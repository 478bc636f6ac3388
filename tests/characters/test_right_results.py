"""The same figure on every page, and a GM's change shown before it lands."""
import json
import re

import pytest

from characters.models import Campaign, Character
from rules.schema import plain
from tests.characters.conftest import sheet, stored, url
from tests.characters.test_homebrew import PACK, upload
from tests.helpers import LEGEND, pdf_lines


def test_a_price_rise_leaves_the_purse_alone(gm, ann, campaign):
    record = ann.own(campaign=campaign, rolls={"money": 20}, gear={"Javelin": 4})
    dearer = plain(LEGEND.base_book.weapons["Javelin"]) | {"cost": "50 SP"}
    upload(gm, campaign, json.dumps({"weapons": [dearer]}).encode())
    assert Campaign.objects.get().homebrew and sheet(record).purse == "320 SP"


def test_starting_money_already_received_stays(gm, ann, campaign):
    record = ann.own(campaign=campaign, rolls={"money": 20})
    page = gm.open(url(campaign, "rules/"))
    page.submit({"rules.money.Barbarian": "5"}, "save")
    assert "Alaric:" in page.text
    page.press("save")
    assert stored(record)["rules"] == {"money": {"Barbarian": 5}}
    assert sheet(record).purse == "400 SP"


def test_the_foes_roll_stands_through_a_re_roll(ann):
    page = ann.open(url(ann.own(), "play/fight/"))
    page.submit({"their-result": "critical", "dice": "90"}, "roll")
    assert "Your foe wins 1" in page.press("again", {"dice": "20"}).outcome


def test_damage_meets_the_parry_that_was_just_rolled(gm, ann, campaign):
    record = ann.own(campaign=campaign, play={"gear": {"Dagger": 1}})
    foe = gm.own(campaign=campaign, play={"gear": {"Short Spear": 1}})
    page = ann.open(url(record, "play/fight/")).submit({"opponent": foe.pk})
    assert "Short Spear 80%" in page.submit({"dice": "30 30"}, "roll").outcome
    assert "0 past the parry" in page.submit(act="damage").outcome
    assert "parry" not in page.submit(act="damage").outcome


def test_an_overload_counts_everywhere(ann):
    record = ann.own(custom_gear={"Anvil": {"enc": 68}})
    assert "Athletics 50%" in ann.open(url(record, "play/roll/")).text
    assert re.search(r"Athletics \S* ?50", ann.open(url(record)).text)
    assert re.search(r"Athletics .*50", pdf_lines(ann.fetch(url(record, "sheet.pdf"))))


def test_a_misfit_adds_nothing(ann):
    sorcerer = {"culture": {"name": "Barbarian"}, "profession": {"name": "Sorcerer"}}
    skills = sheet(ann.own("witch", **sorcerer)).skills.values()
    assert not [part for s in skills for part in s.parts if "Sorcerer" in part[0]]
    mistkin = ann.own("scout", species="Mistkin", culture="Crag Holds")
    assert sheet(mistkin).level("Crafts") == 0


def test_the_preview_names_the_archived_too(gm, ann, campaign):
    upload(gm, campaign, PACK)
    record = ann.own(campaign=campaign)
    ann.open(url(record, "build/culture/")).submit({"culture.name": "Islander"})
    Character.objects.update(archived=True)
    page = gm.open(url(campaign, "homebrew/cultures/?edit=Islander"))
    page.submit({"entry.bonuses.0.value": "30"}, "save")
    assert "Alaric (archived)" in page.text and sheet(record).skills["Swim"].value == 44
    page.press("save")
    assert sheet(record).skills["Swim"].value == 49


@pytest.mark.parametrize("change", [{"ap": 1}, {"hp": 1}, {"enc": 3}])
def test_any_figure_of_a_weapon_is_previewed(gm, ann, campaign, change):
    ann.own(campaign=campaign, play={"gear": {"Dagger": 1}})
    dagger = plain(LEGEND.base_book.weapons["Dagger"]) | change
    asking = upload(gm, campaign, json.dumps({"weapons": [dagger]}).encode())
    assert "Alaric:" in asking.text and not Campaign.objects.get().homebrew


def test_dragonnet_build_shows_what_play_added(ann):
    record = ann.own("scout", play={"experience": 50})
    ann.open(url(record, "play/advance/")).submit(act="raise:Stealth")
    assert "1 more from play, it is 6" in ann.open(url(record, "build/skills/")).text


def test_a_worn_weapons_box_shows_its_figure_now(ann):
    spear = {"name": "Spear", "kind": "melee", "impact": 6}
    record = ann.own("scout", weapons=[spear], play={"wear": {"Spear": {"impact": 2}}})
    values = ann.open(url(record, "play/gear/")).values()
    assert values["weapons.Spear #1.impact"] == ["4"]


def test_tags_match_in_any_case_in_print_too(gm, campaign):
    for tag in ("Guards", "guards"):
        gm.own(campaign=campaign, npc=True, columns={"tags": tag})
    counts = re.findall(r"Tagged \w+ \((\d)\)", gm.open(url(campaign, "print/")).text)
    assert set(counts) == {"2"}


def test_sent_back_and_resubmitted(gm, ann, campaign):
    record = ann.own(campaign=campaign)
    ann.open(url(record, "build/review/")).submit(act="finish")
    gm.open(url(record, "gm/")).submit({"note": "Too rich"}, "return")
    roster = gm.open(url(campaign)).text
    assert "Sent back" in roster and "Ready" not in roster
    ann.open(url(record, "build/review/")).submit(act="resubmit")
    assert "Ready" in gm.open(url(campaign)).text


def test_sorcery_from_the_page(ann):
    record = ann.own("witch")
    page = ann.open(url(record, "play/spells/")).submit({"sorcery": ["", "Telepathy"]})
    assert "Telepathy, with" in page.submit({"dice": "30"}, "sorcery").outcome
    assert sheet(record).character.play.under("Telepathy")


def test_healing_turns_to_the_newest_grave_wound(ann):
    page = ann.open(url(ann.own(), "play/body/"))
    page.submit({"damage": "6", "hit": "left_leg"}, "wound")
    page.submit({"damage": "12", "hit": "right_arm"}, "wound")
    assert page.values()["treat"] == ["right_arm"]
