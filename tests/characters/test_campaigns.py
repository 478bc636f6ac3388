import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.campaigns import members
from characters.models import Campaign, Character, Invitation, Membership
from rules import homebrew
from rules.schema import plain, record_of
from tests.characters.conftest import Person, sheet, stored, url
from tests.helpers import DNET, LEGEND, pdf_text

PACK = b"""cultures:
  - name: Islander
    bonuses: {Swim: 25}
"""


def names(page):
    return [cell.find(".//b").text for cell in page.tree.findall(".//tbody/tr/th")]


def essence(entry):
    """Tick boxes keep no order."""
    return {
        k: sorted(v, key=str) if isinstance(v, list) else v
        for k, v in entry.items()
        if k not in ("name", "aliases")
    }


def upload(gm, campaign, content, **more):
    return gm.post_to(
        url(campaign, "homebrew/"),
        pack=SimpleUploadedFile("pack.yaml", content),
        **more,
    )


def test_an_invitation_works_until_it_is_revoked(gm, ann, campaign):
    gm.open(url(campaign, "members/")).submit(act="invite")
    token = Invitation.objects.get().pk
    record = ann.own()
    ann.open(f"/join/{token}/").submit().submit(act=record.pk, name="character")
    assert names(gm.open(url(campaign))) == ["Alaric"]
    gm.open(url(campaign, "members/")).submit(act=f"revoke:{token}")
    assert Person().post(f"/join/{token}/").status_code == 404


def test_a_campaign_always_has_a_gm(gm, ann, campaign):
    ann.own(campaign=campaign)
    assert "needs a GM" in gm.open(url(campaign, "members/")).submit(act="leave").text
    assert (
        ann.post(
            url(campaign, "members/"), {"act": f"promote:{ann.user.pk}"}
        ).status_code
        == 404
    )
    gm.open(url(campaign, "members/")).submit(act=f"hand-over:{ann.user.pk}")
    assert [seat.user for seat in Membership.objects.filter(is_gm=True)] == [ann.user]


def test_players_keep_their_characters_when_it_ends(gm, ann, campaign):
    record = ann.own(campaign=campaign, columns={"secret_notes": "x"})
    gm.own(campaign=campaign, npc=True)
    gm.open(url(campaign, "settings/")).submit({"sure": "on"}, "end")
    assert list(Character.objects.values_list("pk", "campaign", "secret_notes")) == [
        (record.pk, None, "")
    ]


def test_sorting_searching_and_tags(gm, ann, campaign):
    for name, dexterity in (("Finn", 9), ("Élan", 18), ("edda", 13)):
        record = ann.own(
            campaign=campaign, name=name, characteristics={"scores": {"DEX": dexterity}}
        )
    gm.open(url(record, "gm/")).submit({"tags": "Scouts, spies"}, "notes")
    assert names(gm.open(url(campaign))) == ["edda", "Élan", "Finn"]
    assert names(gm.open(url(campaign, "?sort=Strike+Rank"))) == [
        "Élan",
        "edda",
        "Finn",
    ]
    assert names(gm.open(url(campaign, "?q=ELAN"))) == ["Élan"]
    assert names(gm.open(url(campaign, "?tag=scouts"))) == ["edda"]


def test_the_best_at_each_skill_is_marked(gm, ann, campaign):
    ann.own(campaign=campaign), ann.own("witch", campaign)
    text = gm.open(url(campaign, "skills/")).text
    assert "Insight 55 68 ★" in text and "Athletics 70 ★" in text


def test_a_large_roster_takes_no_more_queries(gm, campaign):
    counts = []
    for count in (2, 198):
        gm.open(url(campaign, "npcs/")).submit({"count": str(count)})
        with CaptureQueriesContext(connection) as queries:
            gm.get(url(campaign))
        counts.append(len(queries))
    assert counts[0] == counts[1] and len(names(gm.open(url(campaign)))) == 200


def test_approval(gm, ann, campaign):
    record = ann.own(campaign=campaign)
    gm.open(url(record, "gm/")).submit({"note": "Roll your money"}, "return")
    review = ann.open(url(record, "build/review/"))
    assert "Roll your money" in review.text
    review.submit(act="finish")
    stale = gm.open(url(record, "gm/"))
    ann.open(url(record, "build/details/")).submit({"name": "Alaric II"})
    assert "changed since you looked" in stale.submit(act="approve").text
    stale.submit(act="approve")
    ann.open(url(record, "play/body/")).submit({"damage": "1"}, "wound")
    assert Character.objects.get().approved
    ann.open(url(record, "build/skills/")).submit(
        {"free_points.Evade": "10", "free_points.Swim": "5"}
    )
    assert not Character.objects.get().approved


def test_two_gms_do_not_overwrite_each_others_notes(gm, campaign):
    first, second = (gm.open(url(campaign, "settings/")) for _ in "12")
    first.submit({"secret_notes": "A dragon"})
    assert "saved as “A dragon”" in second.submit({"secret_notes": "A lich"}).text
    assert Campaign.objects.get().secret_notes == "A dragon"
    second.submit()
    assert Campaign.objects.get().secret_notes == "A lich"


def test_house_rules_are_previewed_then_flag_but_never_rewrite(gm, ann, campaign):
    record = ann.own(campaign=campaign)
    before = stored(record)
    page = gm.open(url(campaign, "rules/")).submit(
        {"rules.skill_cap": "25"}, "save:unseen"
    )
    assert (
        "Alaric: Athletics has more than 25" in page.text
        and Campaign.objects.get().rules == {}
    )
    roster = page.submit(act=page.tree.find(".//*[@id='save']").get("value"))
    assert "Breaks a rule" in roster.text and stored(record) == before | {
        "rules": {"skill_cap": 25}
    }
    ann.open(url(record, "history/3/")).submit()
    assert stored(record)["rules"] == {"skill_cap": 25}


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
    gm.post_to(url(campaign, "homebrew/"), remove="cultures:Islander")
    assert (Campaign.objects.get().homebrew, Campaign.objects.get().rules) == (
        {},
        {"cultures": ["Nomad"]},
    )
    assert sheet(record).skills["Swim"].value == 44 and "Islander" in pdf_text(
        ann.fetch(url(record, "sheet.pdf"))
    )
    assert "the campaign lacks: Islander" in gm.open(url(campaign)).text


def test_npcs_of_one_name_each_have_their_own_state(gm, campaign):
    gm.open(url(campaign, "npcs/")).submit(
        {"count": "5", "name": "Guard", "profession": "Soldier/Warrior"}
    ).repeat()
    guards = list(Character.objects.filter(name="Guard", hidden=True))
    gm.open(url(guards[2], "play/body/")).submit({"damage": "30"}, "wound")
    assert ["play" in stored(guard) for guard in guards] == [
        False,
        False,
        True,
        False,
        False,
    ]
    assert (
        "use 1 to 500" in gm.open(url(campaign, "npcs/")).submit({"count": "501"}).text
    )


def test_an_award_reaches_the_party_once_and_not_the_archived(gm, ann, campaign):
    party = [ann.own(campaign=campaign), ann.own("witch", campaign)]
    others = [
        ann.own(campaign=campaign, columns={"archived": True}, name="Old"),
        gm.own(campaign=campaign, npc=True),
    ]
    page = gm.open(url(campaign)).submit({"kind": "rolls", "amount": "3"}).repeat()
    assert [sheet(r).character.play.improvement_rolls for r in party + others] == [
        3,
        4,
        0,
        0,
    ]
    assert (
        "Old" not in names(page)
        and "out of range" in page.submit({"amount": "-1"}).text
    )


def test_connections_hold_their_limits_on_both_sides(ann, bob, campaign):
    mine = ann.own(
        campaign=campaign, connections=[{"with": "Lilina", "skill": "Sling"}]
    )
    first, second = (bob.own("witch", campaign, name=name) for name in ("Maren", "Oda"))
    address = url(campaign, "connections/")
    for other in (first, second):
        ann.open(address).submit(
            {"theirs": other.pk, "skill": "Evade", "event": "A flood"}, "propose"
        )
    assert (
        "Only the other player"
        in ann.open(address).submit({"skill": "Swim"}, "accept").text
    )
    bob.open(address).submit({"skill": "Swim"}, "accept")
    assert (
        "already has two" in bob.open(address).submit({"skill": "Swim"}, "accept").text
    )
    assert sheet(mine).skills["Evade"].value == 56
    assert sorted(sheet(witch).skills["Swim"].value for witch in (first, second)) == [
        27,
        37,
    ]


@pytest.mark.parametrize("system", ["legend", "dnet"])
def test_the_sample_opens_in_one_click(db, system):
    assert len(names(Person().post_to(f"/{system}/sample/"))) == 12
