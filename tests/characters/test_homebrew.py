import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.campaigns import members
from characters.models import Campaign
from rules import homebrew
from rules.schema import plain, record_of
from tests.characters.conftest import sheet, stored, url
from tests.helpers import DNET, LEGEND, pdf_text, problems

PACK = b"""cultures:
  - name: Islander
    bonuses: {Swim: 25}
"""


def essence(entry):
    """Tick boxes keep no order, and a GM's creature starts as a secret."""
    if isinstance(entry, list):
        return sorted(map(essence, entry), key=str)
    if isinstance(entry, dict):
        own = ("name", "aliases", "secret")
        return {k: essence(v) for k, v in sorted(entry.items()) if k not in own}
    return entry


def upload(gm, campaign, content, **more):
    return gm.post_to(
        url(campaign, "homebrew/"),
        pack=SimpleUploadedFile("pack.yaml", content),
        **more,
    )


@pytest.mark.parametrize("game", [LEGEND, DNET])
def test_any_kind_of_book_entry_can_be_copied_by_form(gm, game):
    campaign = members.found(gm.user.pk, Campaign(name="x", system=game.key))
    for kind in record_of(game.pack_type).members:
        original = max(
            game.base_book.shelves[kind].values(),
            key=lambda entry: len(str(plain(entry))),
        )
        page = gm.open(url(campaign, f"homebrew/{kind}/?copy={original.name}")).submit(
            {"entry.name": f"New {kind}"}, "save"
        )
        assert page.url.endswith("homebrew/"), page.text
        [copy] = Campaign.objects.get().homebrew[kind]
        assert essence(copy) == essence(plain(original))
    downloaded, pack = (
        gm.fetch(url(campaign, "homebrew.yaml")),
        Campaign.objects.get().homebrew,
    )
    other = members.found(gm.user.pk, Campaign(name="y", system=game.key))
    upload(gm, other, downloaded)
    assert (
        Campaign.objects.get(name="y").homebrew
        == pack
        == homebrew.read_pack(game, pack)
    )


def test_a_bad_pack_names_the_entry_and_a_clash_asks_first(gm, campaign):
    assert re.search(
        "pack.yaml, line 3, cultures.Islander.*Did you mean Swim",
        upload(gm, campaign, PACK.replace(b"Swim", b"Swimm")).text,
    )
    upload(gm, campaign, PACK)
    assert (
        "would replace your Islander"
        in upload(gm, campaign, PACK.replace(b"25", b"30")).text
    )
    upload(gm, campaign, PACK.replace(b"25", b"30"), replace="on")
    assert Campaign.objects.get().homebrew["cultures"][0]["bonuses"] == {"Swim": 30}


def test_removing_homebrew_breaks_nobody(gm, ann, campaign):
    upload(gm, campaign, PACK)
    Campaign.objects.update(rules={"cultures": ["Islander", "Nomad"]})
    record = ann.own(campaign=Campaign.objects.get())
    ann.open(url(record, "build/culture/")).submit({"culture.name": "Islander"})
    gm.post_to(url(campaign, "homebrew/"), remove="cultures:Islander").agree()
    assert (Campaign.objects.get().homebrew, Campaign.objects.get().rules) == (
        {},
        {"cultures": ["Nomad"]},
    )
    assert sheet(record).skills["Swim"].value == 44 and "Islander" in pdf_text(
        ann.fetch(url(record, "sheet.pdf"))
    )
    assert "the campaign lacks: Islander" in gm.open(url(campaign)).text


def test_renaming_homebrew_keeps_the_house_rules_and_its_users(gm, ann, campaign):
    upload(gm, campaign, PACK)
    Campaign.objects.update(rules={"cultures": ["Islander"]})
    record = ann.own(campaign=campaign)
    ann.open(url(record, "build/culture/")).submit({"culture.name": "Islander"})
    for old, new in (("Islander", "ISLANDER"), ("ISLANDER", "Seafarer")):
        assert "culture.name" not in problems(sheet(record))
        page = gm.open(url(campaign, f"homebrew/cultures/?edit={old}"))
        if not page.submit({"entry.name": new}, "save").url.endswith("homebrew/"):
            page.press("save")
        assert Campaign.objects.get().rules == {"cultures": [new]}
    assert (
        "Change them first"
        in gm.post_to(url(campaign, "homebrew/"), remove="cultures:Seafarer").text
    )


def test_a_name_in_two_spellings_is_one_entry(gm, ann, campaign):
    upload(
        gm,
        campaign,
        b"skills: [{name: Sailing, base: [STR, DEX]}]\ncultures: [{name: Islander,"
        b" grants: {Sailing: 5}}]",
    )
    own = {"skills": [{"name": "sailing", "base": ["INT"]}]}
    record = ann.own(campaign=campaign, homebrew=own, free_points={"sailing": 10})
    ann.open(url(record, "build/culture/")).submit({"culture.name": "Islander"})
    assert sheet(record).skills["sailing"].value == 25 + 5 + 10


def test_removing_a_replacement_brings_the_book_back(gm, ann, campaign):
    record = ann.own(campaign=campaign)
    before = stored(record)
    upload(gm, campaign, PACK.replace(b"Islander", b"Barbarian")).agree()
    assert sheet(record).skills["Swim"].value == 44
    gm.post_to(url(campaign, "homebrew/"), remove="cultures:Barbarian").agree()
    assert stored(record) == before


def test_stale_rules_and_homebrew_are_not_saved_unseen(gm, campaign):
    upload(gm, campaign, PACK)
    for path, field in (
        ("rules/", "rules.free_points"),
        ("homebrew/cultures/?edit=Islander", "entry.money"),
    ):
        first, second = (gm.open(url(campaign, path)) for _ in "12")
        first.submit({field: "300"}, "save")
        assert "Another GM has changed" in second.submit({field: "40"}, "save").text
    after = Campaign.objects.get()
    assert after.rules["free_points"] == after.homebrew["cultures"][0]["money"] == 300


def test_the_form_puts_nothing_in_a_blank_and_marks_what_is_wrong(gm, campaign):
    page = gm.open(url(campaign, "homebrew/professions/")).submit(
        {"entry.name": "Cook", "entry.bonuses.0.key": "Brawn"}
    )
    assert page.values()["entry.bonuses.0.value"] == [""]
    page.submit({"entry.choices.0.bonus": "10"}, "save")
    assert page.tree.find(".//*[@aria-invalid]").get("name") == "entry.choices.0.column"


def test_homebrew_that_nobody_could_reach_is_pointed_out(gm, campaign):
    page = gm.open(url(campaign, "homebrew/common_spells/")).submit(
        {"entry.name": "Hex"}, "save"
    )
    assert "No culture teaches Hex" in page.text
