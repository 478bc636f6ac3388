import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Campaign, Character, Invitation, Membership
from tests.characters.conftest import Person, sheet, stored, url
from tests.helpers import sample_data


def names(page):
    return [cell.find(".//b").text for cell in page.tree.findall(".//tbody/tr/th")]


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
    leaving = gm.open(url(campaign, "members/")).submit(act="leave")
    assert "needs a GM" in leaving.text
    assert (
        ann.post(
            url(campaign, "members/"), {"act": f"promote:{ann.user.pk}"}
        ).status_code
        == 404
    )
    gm.open(url(campaign, "members/")).submit(act=f"hand-over:{ann.user.pk}").agree()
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


def test_npcs_of_one_name_each_have_their_own_state(gm, campaign):
    gm.open(url(campaign, "npcs/")).submit(
        {"count": "5", "name": "Guard", "profession": "Soldier/Warrior"}
    ).repeat()
    guards = list(Character.objects.filter(hidden=True).order_by("name"))
    assert [guard.name for guard in guards] == [f"Guard {n}" for n in range(1, 6)]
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
    page = gm.open(url(campaign, "award/")).submit({"rolls": "3"}, "award").repeat()
    assert [sheet(r).character.play.improvement_rolls for r in party + others] == [
        3,
        4,
        0,
        0,
    ]
    assert "Old" not in page.text
    assert "out of range" in page.submit({"hero": "-1"}, "award").text
    assert page.values()["hero"] == ["-1"]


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


def test_homebrew_from_a_file_lifts_an_approval(ann, campaign):
    record = ann.own(campaign=campaign)
    for pack in (
        {"cultures": [{"name": "Barbarian", "bonuses": {"Athletics": 90}}]},
        {},
    ):
        Character.objects.update(approved=True)
        file = SimpleUploadedFile(
            "a.json", json.dumps(sample_data("alaric", homebrew=pack)).encode()
        )
        ann.post_to("/characters/upload/", files=file).submit({"choice-0": record.pk})
        assert not Character.objects.get().approved
    Character.objects.update(approved=True)
    ann.open(url(record, "history/4/")).submit()
    assert not Character.objects.get().approved


def test_leaving_keeps_the_gms_notes_and_gives_ones_own_rules_back(gm, ann, campaign):
    record = ann.own(campaign=campaign, columns={"secret_notes": "A spy"})
    ann.open(url(record, "build/details/")).submit({"name": "Bob"})
    page = gm.open(url(campaign, "rules/")).submit({"rules.free_points": "300"})
    page.submit(act=page.tree.find(".//*[@id='save']").get("value"))
    ann.open(url(record, "manage/")).submit(act="leave").agree()
    ann.open(url(record, "history/")).submit({"number": "3"})
    assert (stored(record)["name"], stored(record).get("rules")) == ("Alaric", None)
    [kept] = campaign.journal.filter(audience="gm")
    assert "Bob" in kept.title and kept.text == "A spy"


def test_a_nul_in_any_field_of_any_form_is_survived(gm, campaign):
    record = gm.own(campaign=campaign)
    paths = (
        "award/",
        "loot/",
        "fights/",
        "journal/new/",
        "add/",
        "npcs/",
        "print/",
        "rules/",
        "settings/",
        "members/",
        "homebrew/cultures/",
    )
    for address in (
        *(url(campaign, path) for path in paths),
        url(record, "gm/"),
        url(record, "play/gear/"),
        "/account/sign-up/",
    ):
        for name in [*list(gm.open(address).values())[:8], "act"]:
            assert gm.open(address).submit({"amount": "1", name: "a\x00"}).status < 500
