"""One action that reaches several characters, and the conditions that it leaves."""
import pytest

from characters.campaigns import members
from characters.models import Campaign, Character, Offer
from tests.characters.conftest import sheet, stored, url
from tests.helpers import conditions, pdf_text


@pytest.fixture
def pair(ann, bob, campaign):
    """Ann's Alaric, who can heal and disrupt, and Bob's wounded Maren."""
    spells = [{"common_spell": "Disruption", "points": 1}]
    return (
        ann.own(campaign=campaign, advancement=spells),
        bob.own("witch", campaign, play={"damage": {"head": 3}}),
    )


def cast(person, caster, spell, target, dice="30"):
    page = person.open(url(caster, "play/spells/"))
    return page.submit({"target": target.pk, "dice": dice}, f"cast:{spell}")


def test_healing_a_fellow_is_one_action_with_one_undo(ann, bob, pair):
    before = [stored(record) for record in pair]
    page = cast(ann, *pair[:1], "Heal", pair[1])
    assert sheet(pair[1]).body["head"].damage == 1
    assert sheet(pair[0]).now["magic_points"].value == 12
    assert "Alaric casts Heal" in bob.open(url(pair[1], "history/")).text
    page.undo()
    assert [stored(record) for record in pair] == before


def test_undo_is_all_or_nothing(ann, bob, pair):
    page = cast(ann, pair[0], "Heal", pair[1])
    bob.open(url(pair[1], "play/spells/")).submit({"magic-points": "1"}, "spend")
    assert "Maren has changed since" in page.undo().outcome
    assert sheet(pair[0]).now["magic_points"].value == 12


@pytest.mark.parametrize("verb, damage", [("allow", 2), ("decline", 0)])
def test_harm_from_a_fellow_player_waits(ann, bob, pair, verb, damage):
    assert "It waits" in cast(ann, pair[0], "Disruption", pair[1]).outcome
    act = f"{verb}:{Offer.objects.get().pk}"
    refused = ann.open(url(pair[0], "play/body/")).submit(act=act)
    assert "answered or taken back" in refused.outcome
    assert sheet(pair[1]).body["chest"].damage == 0
    pages = [bob.open(url(pair[1], "play/body/")) for _ in "12"]
    assert "Alaric casts Disruption 1 on Maren" in pages[0].text
    for page in pages:
        page.submit({"dice": "90 2 10"}, act)
    assert sheet(pair[1]).body["chest"].damage == damage


def test_undoing_a_spell_takes_back_what_waits(ann, pair):
    cast(ann, pair[0], "Disruption", pair[1]).undo()
    assert not Offer.objects.exists()


def test_a_gms_spell_lands_at_once(gm, pair):
    cast(gm, pair[0], "Disruption", pair[1], "30 90 2 10")
    assert sheet(pair[1]).body["chest"].damage == 2


def test_no_spell_reaches_the_hidden_or_a_stranger(ann, bob, gm, campaign, pair):
    wounded = {"play": {"damage": {"head": 3}}}
    for other in (gm.own(campaign=campaign, npc=True, **wounded), bob.own(**wounded)):
        cast(ann, pair[0], "Heal", other)
        assert sheet(other).body["head"].damage == 3
    assert "play" not in stored(pair[0])


def test_an_award_has_one_undo(gm, ann, campaign, pair):
    third = ann.own(campaign=campaign, name="Oda")
    gm.open(url(campaign, "award/")).submit({"hero": "1", "rolls": "2"}, "award")
    assert "only a GM" in ann.open(url(third, "history/")).undo_latest().text
    gm.open(url(third, "history/")).undo_latest()
    assert [sheet(r).character.play.hero_points for r in (*pair, third)] == [0, 0, 0]


def test_a_connection_is_on_both_sheets_or_neither(ann, bob, campaign):
    mine, theirs = ann.own(campaign=campaign, connections=[]), bob.own(
        "witch", campaign
    )
    address = url(campaign, "connections/")
    proposal = {"theirs": theirs.pk, "skill": "Evade", "event": "A flood"}
    ann.open(address).submit(proposal, "propose")
    bob.open(address).submit({"skill": "Swim"}, "accept")
    assert all(sheet(record).character.connections for record in (mine, theirs))
    ann.open(url(mine, "history/")).undo_latest()
    assert not any(sheet(record).character.connections for record in (mine, theirs))


def test_dying_shows_everywhere_and_a_rest_warns(gm, ann, campaign):
    record = ann.own(campaign=campaign)
    ann.open(url(record, "build/review/")).submit(act="finish")
    assert "Ready" in gm.open(url(campaign)).text
    body = ann.open(url(record, "play/body/"))
    body.submit({"damage": "20", "hit": "left_leg"}, "wound")
    roster = gm.open(url(campaign))
    assert "Dying" in roster.text and "Ready" not in roster.text
    assert "Dying (left leg; 21 minutes left)" in ann.open(url(record)).text
    assert "Dying" in pdf_text(ann.fetch(url(record, "sheet.pdf")))
    assert "dead in 21 minutes" in body.submit(act="rest").outcome
    fight = ann.open(url(record, "play/fight/")).submit(act="roll")
    assert "cannot attack" in fight.outcome
    award = gm.open(url(campaign, "award/")).submit({"rest": "8"}, "award")
    assert "dead in 21 minutes" in award.text
    award.agree()
    assert sheet(record).helpless == "dead"


def test_in_a_campaign_only_the_gm_sets_and_clears_conditions(gm, ann, campaign):
    record = ann.own(campaign=campaign)
    page = gm.open(url(record, "play/body/")).submit({"condition": "blind"}, "set")
    page.submit({"own": "Drunk", "own-modifier": "-10%"}, "add-own")
    for act in ("clear:blind:", "end:Drunk"):
        assert (
            "no longer" in ann.open(url(record, "play/body/")).submit(act=act).outcome
        )
    assert (conditions(sheet(record)), sheet(record).skills["Evade"].value) == (
        ["Blind"],
        36,
    )
    page.submit(act="clear:blind:").submit(act="end:Drunk")
    assert "play" not in stored(record)


def test_a_homebrew_spell_has_effects_from_the_form(gm, ann, campaign):
    form = gm.open(url(campaign, "homebrew/common_spells/?copy=Protection"))
    changes = {"entry.name": "Barkskin", "entry.effects.0.each": "3", "entry.own": []}
    form.submit(changes, "save")
    record = ann.own(campaign=Campaign.objects.get(), play={"improvement_rolls": 1})
    advance = ann.open(url(record, "play/advance/"))
    advance.submit({"common": "Barkskin"}, "learn-common")
    friend = ann.own("witch", campaign)
    cast(ann, record, "Barkskin", friend)
    gm.post_to(url(campaign, "homebrew/"), remove="common_spells:Barkskin").agree()
    assert ("Barkskin 1", 3) in sheet(friend).body["head"].armour.parts


def test_a_dragonnet_spell_leaves_a_timed_modifier(gm, ann):
    campaign = members.found(gm.user.pk, Campaign(name="x", system="dnet"))
    record = ann.own("scout", campaign)
    spell = {"effect": "Haste", "effect-modifier": "2", "effect-to": "AGI"}
    page = ann.open(url(record, "play/magic/"))
    page.submit(spell | {"rounds": "2", "dice": "10 1 10 9"}, "cast")
    assert sheet(record).combat["Dodge"].value == 5, page.outcome
    page.submit(act="round").submit(act="round")
    assert sheet(Character.objects.get()).combat["Dodge"].value == 3
