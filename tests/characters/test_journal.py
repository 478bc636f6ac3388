"""The journal, recaps and the roll log."""

import html5lib
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.journal import markdown
from characters.models import Campaign
from tests.characters.conftest import url
from tests.characters.test_access import photo
from tests.characters.test_exchange import preview


def write(person, campaign, **fields):
    page = person.open(url(campaign, "journal/new/"))
    return page.submit({"title": "News"} | fields)


def journal(person, campaign, query=""):
    return person.open(url(campaign, f"journal/?q={query}"))


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script><img src=x onerror=alert(1)>",
        "[a](javascript:alert(1)) [b](JaVaScRiPt&#58;alert(1)) <javascript:alert(1)>",
        "[a](data:text/html,x) [b](//elsewhere.example) [c](/\\elsewhere.example)",
        "![a](https://elsewhere.example/a.png)",
        '[a](/ "x\\" onclick=\\"alert(1)")',
    ],
)
def test_markdown_runs_no_script_and_loads_nothing(text):
    tree = html5lib.parseFragment(markdown.rendered(text), namespaceHTMLElements=False)
    for element in tree.iterfind(".//*"):
        assert element.tag in ("p", "a") and set(element.attrib) <= {
            "href",
            "rel",
            "title",
        }
        address = element.get("href", "/")
        assert address.startswith(("/", "https://")) and not address.startswith(
            ("//", "/\\")
        )


def test_each_entry_reaches_only_its_readers(gm, ann, bob, campaign):
    ann.own(campaign=campaign), bob.own("witch", campaign)
    picture = SimpleUploadedFile("map.jpg", photo())
    write(gm, campaign, text="A **cairn**", audience="everyone")
    write(gm, campaign, text="A lich", audience="gm")
    write(
        gm,
        campaign,
        text="A dream",
        audience="chosen",
        readers=ann.user.pk,
        picture=picture,
    )
    write(bob, campaign, text="My plot", audience="gm")
    words = ("cairn", "lich", "dream", "plot")

    def read(person):
        found = [
            w for w in words if "<article" in journal(person, campaign, w.upper()).html
        ]
        assert found == [w for w in words if w in journal(person, campaign).text]
        return found

    assert (read(gm), read(ann), read(bob)) == (
        list(words),
        ["cairn", "dream"],
        ["cairn", "plot"],
    )
    assert "<strong>cairn</strong>" in journal(ann, campaign).html
    handout = url(campaign, "journal/") + journal(ann, campaign).tree.find(
        ".//article//img"
    ).get("src")
    assert (ann.get(handout).status_code, bob.get(handout).status_code) == (200, 404)


def test_two_gms_do_not_overwrite_each_other(gm, campaign):
    write(gm, campaign, text="Something")
    entry = campaign.journal.get()
    first, second = (gm.open(url(campaign, f"journal/{entry.pk}/")) for _ in "12")
    first.submit({"text": "A dragon"})
    assert "meanwhile" in second.submit({"text": "A lich"}).text
    assert campaign.journal.get().text == "A dragon"
    second.submit()
    assert campaign.journal.get().text == "A lich"


def test_a_recap_has_the_open_events_of_one_evening(gm, ann, campaign):
    record = ann.own(campaign=campaign)
    spy = gm.own(campaign=campaign, npc=True, name="Zanzibar")
    for person, who in ((ann, record), (gm, spy)):
        person.open(url(who, "play/roll/")).submit({"dice": "1"}, "roll")
    secret = {"dice": "1", "secret": "yes", "skill": "Sleight"}
    gm.open(url(record, "play/roll/")).submit(secret, "roll")
    gm.open(url(campaign, "loot/")).submit({"found": "A brass key"}, "add")

    def recap():
        began = journal(gm, campaign).tree.find(".//button[@name='began']").get("value")
        return gm.post_to(url(campaign, "journal/end-evening/"), began=began)

    [text] = recap().values()["text"]
    assert "Alaric" in text and "brass key" in text and "Zanzibar" not in text
    assert text.count("Alaric") == 1
    assert "brass key" not in journal(ann, campaign).text
    assert "Alaric" not in recap().values()["text"][0]


def test_the_roll_log_filters_and_downloads_as_text(ann, bob, campaign):
    for player, name in ((ann, "=Ann"), (bob, "Bo")):
        record = player.own(campaign=campaign, name=name)
        player.open(url(record, "play/roll/")).submit({"dice": "50"}, "roll")
    lines = ann.fetch(url(campaign, "rolls.csv?q=ann")).decode().splitlines()
    assert len(lines) == 2 and "'=Ann" in lines[1]


def test_journal_and_stash_travel_in_the_zip_but_the_webhook_does_not(
    gm, bob, campaign
):
    Campaign.objects.update(webhook="1/token")
    picture = SimpleUploadedFile("map.jpg", photo())
    write(gm, campaign, text="A *lich*", audience="gm", picture=picture, day="3")
    gm.open(url(campaign, "loot/")).submit({"found": "5 SP\nDagger × 2"}, "add")
    preview(bob, c_zip=gm.fetch(url(campaign, "campaign-yaml.zip"))).submit()
    copy = Campaign.objects.exclude(pk=campaign.pk).get()

    def contents(c):
        entry = c.journal.get()
        stash = list(c.stash.order_by("key").values_list("thing", "count"))
        return entry.html, entry.audience, entry.day, bool(entry.handout), stash

    assert contents(copy) == contents(campaign) and copy.webhook == ""
    assert "· gm," in journal(bob, copy).text


def test_an_entry_that_a_gm_makes_secret_is_hidden_from_its_writer(gm, ann, campaign):
    ann.own(campaign=campaign)
    write(ann, campaign, text="A cairn")
    page = gm.open(url(campaign, f"journal/{campaign.journal.get().pk}/"))
    page.submit({"text": "A lich", "audience": "gm"})
    assert "lich" not in journal(ann, campaign).text
