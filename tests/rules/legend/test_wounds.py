"""Alaric has Resilience 59%, First Aid 49%, CON 7 and POW 14. His Hit Points are 5 in
the head and each leg, 4 in each arm, and 7 in the chest, under 2 AP."""
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.legend.play import clock, states
from rules.legend.play.clock import PassTime, Rest
from rules.legend.play.rolls import RollSkill
from rules.legend.play.states import ClearCondition, SetCondition, StandUp
from rules.legend.play.treatment import FirstAid, HealByMagic, Surgery
from rules.legend.play.wounds import Endure, GlancingBlow, TakeDamage
from tests.helpers import again, alaric, conditions, do, effects, said, scene_of


def hurt(location, damage, stun=1):
    """Alaric, just after a blow that ignored his armour."""
    sheet = alaric()
    most = sheet.body[location].hit_points.value
    dice = [stun] if most <= damage < 2 * most else []
    return do(sheet, TakeDamage(damage, location, ignores_armour=True), *dice)


def names(sheet):
    return {condition.name for condition in sheet.conditions}


def test_the_goblins_arm():
    goblin = {"species": [{"name": "Goblin", "natural_armour": 1}]}
    sheet = alaric({"CON": 8, "SIZ": 9}, homebrew=goblin, species="Goblin")
    sheet = do(sheet, TakeDamage(5, "left_arm"), 2)
    assert (sheet.body["left_arm"].now, conditions(sheet)) == (
        -1,
        ["Stunned (2 actions)"],
    )
    arm = do(sheet, TakeDamage(1, "left_arm", True), 1).body["left_arm"]
    assert (arm.now, arm.wound) == (-2, "serious")
    assert sheet.character.play.ordeals == ["Serious Wound"]


def test_armour_and_a_rolled_location():
    assert (
        said(do(alaric(), TakeDamage(5), 10))
        == "Took 5 damage to the chest, 2 stopped by armour: 4 of 7 Hit Points,"
        " a minor wound"
    )
    assert do(alaric(), TakeDamage(1, "chest")).character.play.damage == {}


@given(st.integers(1, 30))
def test_wounds_go_by_hit_points(damage):
    wounds = alaric(play={"damage": {"chest": damage}}).as_json()["condition"]["wounds"]
    assert wounds == {
        "chest": "minor" if damage < 7 else "serious" if damage < 14 else "major"
    }


@pytest.mark.parametrize(
    "location, damage, lost",
    [
        ("left_arm", 4, {"useless"}),
        ("left_leg", 5, {"useless", "prone"}),
        ("head", 6, {"unconscious"}),
        ("left_arm", 8, {"unconscious"}),
        ("head", 10, {"dead"}),
    ],
)
def test_the_resilience_test_against_the_attack_roll(location, damage, lost):
    before = names(hurt(location, damage))
    test = Endure(location, attack=80, attack_roll=40)
    assert names(do(hurt(location, damage), test, 41)) == before
    assert names(do(hurt(location, damage), test, 39)) - before == lost
    assert names(do(hurt(location, damage), Endure(location), 59)) == before
    after = do(hurt(location, damage), Endure(location), 60)
    assert names(after) - before == lost
    with pytest.raises(Refusal, match="Only a new"):
        do(after, test, 1)


def test_a_knock_out_lasts_a_minute_for_each_point():
    sheet = do(do(hurt("head", 6), Endure("head"), 90), PassTime(5 * 60))
    assert conditions(sheet) == ["Unconscious (1 minute left)"]
    assert conditions(do(sheet, PassTime(60))) == []


@pytest.mark.parametrize(
    "location, damage, seconds", [("chest", 14, 11 * 5), ("left_leg", 10, 21 * 60)]
)
def test_a_major_wound_kills_in_time(location, damage, seconds):
    sheet = hurt(location, damage)
    assert sheet.helpless and not PassTime(seconds - 1).danger(sheet)
    assert PassTime(seconds).danger(sheet) and "Dying" in Rest(1).danger(sheet)
    sheet = do(sheet, PassTime(seconds - 1))
    assert "dying" in names(sheet)
    assert do(sheet, PassTime(1)).helpless == "dead"


def test_a_glancing_blow_is_only_a_serious_wound():
    sheet = do(do(hurt("head", 12), Endure("head"), 90), GlancingBlow("head"), 2)
    assert (sheet.body["head"].now, sheet.attributes["hero_points"].value) == (-4, 1)
    assert conditions(sheet) == ["Stunned (2 actions)"]
    assert sheet.character.play.ordeals == ["Serious Wound"]
    assert "9 minutes" in said(do(sheet, Endure("head"), 90))
    with pytest.raises(Refusal, match="only a fresh Major"):
        do(sheet, GlancingBlow("head"))


def test_first_aid_on_oneself_is_harder():
    sheet = hurt("head", 2)
    assert FirstAid("head").chance(sheet).value == 39
    assert FirstAid("head", healer=60, makeshift=True).chance(sheet).value == 40
    with pytest.raises(Refusal, match="another healer"):
        do(hurt("head", 10), FirstAid("head"), 5)
    with pytest.raises(Refusal, match="not hurt"):
        do(sheet, FirstAid("chest"), 5)


@pytest.mark.parametrize(
    "faces, now", [((6, 2), 5), ((60, 2), 4), ((61,), 2), ((100,), 1)]
)
def test_first_aid_on_a_minor_wound(faces, now):
    assert do(hurt("chest", 5), FirstAid("chest", 60), *faces).body["chest"].now == now


def test_first_aid_works_once_for_each_wound():
    aid = FirstAid("chest", 60)
    sheet = do(do(hurt("chest", 5), aid, 90), aid, 30, 1)
    with pytest.raises(Refusal, match="heal fully"):
        do(sheet, aid, 30, 1)
    sheet = do(do(sheet, HealByMagic("chest", 9)), TakeDamage(4, "chest"))
    assert do(sheet, aid, 30, 1).body["chest"].now == 6


def test_first_aid_brings_back_a_limb_and_stops_bleeding():
    sheet = do(hurt("left_arm", 6), Endure("left_arm"), 90)
    sheet = do(do(sheet, SetCondition("bleeding")), FirstAid("left_arm", 60), 30)
    assert (sheet.body["left_arm"].now, names(sheet)) == (-1, {"stunned"})


@pytest.mark.parametrize(
    "roll, now, heals", [(6, -4, True), (60, -5, True), (61, -5, False)]
)
def test_surgery_follows_first_aid(roll, now, heals):
    sheet = do(hurt("head", 10), FirstAid("head", 60), 61)
    with pytest.raises(Refusal, match="stable"):
        do(sheet, Surgery("head", 60), 30)
    sheet = do(sheet, FirstAid("head", 60), 60)
    assert "stable" in names(sheet) and "dying" not in names(sheet)
    sheet = do(sheet, Surgery("head", 60), roll)
    assert (sheet.body["head"].now, "unconscious" in names(sheet)) == (now, not heals)
    assert (do(sheet, Rest(24)).body["head"].now > now) == heals


def test_fumbled_surgery_maims():
    sheet = do(hurt("left_arm", 8), FirstAid("left_arm", 60), 30)
    sheet = do(sheet, Surgery("left_arm", 60), 100)
    assert "Maimed (left arm)" in conditions(sheet)
    for action in (Surgery("left_arm", 60), HealByMagic("left_arm", 3)):
        with pytest.raises(Refusal, match="Major Wound"):
            do(sheet, action, 30)
    sheet = do(sheet, HealByMagic("left_arm", 6, potent=True))
    assert (sheet.body["left_arm"].now, names(sheet)) == (2, {"prone"})


def test_a_new_blow_undoes_stability():
    sheet = do(hurt("head", 10), SetCondition("stable", "head"))
    assert "stable" not in names(do(sheet, TakeDamage(1, "head")))


def test_a_useless_leg_keeps_one_down_until_it_heals():
    sheet = do(hurt("left_leg", 5), Endure("left_leg"), 90)
    assert sheet.now["movement"].value == 1
    with pytest.raises(Refusal, match="useless leg"):
        do(sheet, StandUp())
    sheet = do(do(sheet, HealByMagic("left_leg", 1)), StandUp())
    assert (conditions(sheet), sheet.now["movement"].value) == ([], 8)


def test_bleeding_costs_a_level_of_fatigue_each_round():
    sheet = do(do(alaric(), SetCondition("bleeding")), PassTime(15))
    assert sheet.character.play.fatigue == "Wearied"
    assert "bleed to death" in Rest(1).danger(sheet)
    sheet = do(sheet, PassTime(15))
    assert conditions(sheet)[1:] == ["Unconscious", "Dying (21 minutes left)"]
    assert conditions(do(sheet, ClearCondition("bleeding"))) == []


def test_an_impaling_weapon_hampers_every_skill():
    sheet = do(alaric(), SetCondition("impaled", "chest", modifier=-20))
    assert RollSkill(skill="Athletics").chance(sheet).value == 50
    assert [states.impaled_by(size) for size in "SML"] == [-10, -20, -30]
    with pytest.raises(Refusal, match="Choose the location"):
        do(sheet, SetCondition("impaled"))


def test_the_worse_of_two_like_conditions_holds():
    sheet = do(alaric(), SetCondition("deaf", seconds=60))
    sheet = do(sheet, SetCondition("deaf", seconds=30))
    assert conditions(sheet) == ["Deaf (1 minute left)"]
    assert conditions(do(sheet, SetCondition("deaf"))) == ["Deaf"]
    sheet = do(hurt("chest", 14), PassTime(5))
    assert "10 rounds left" in said(do(sheet, TakeDamage(1, "chest", True)))


def test_the_gm_overrules_and_raises_the_dead():
    sheet = do(hurt("left_arm", 8), ClearCondition("incapacitated", "left_arm"))
    assert not sheet.helpless
    sheet = do(sheet, SetCondition("dead"))
    with pytest.raises(Refusal, match="is dead"):
        do(sheet, FirstAid("left_arm", 60), 5)
    sheet = do(sheet, ClearCondition("dead"))
    with pytest.raises(Refusal, match="ended already"):
        do(sheet, ClearCondition("dead"))


def test_a_gms_own_condition_changes_numbers_until_it_runs_out():
    sheet = do(alaric(), states.AddOwnCondition("Dazzled", -15, "Perception", 10))
    assert ("Dazzled", -15) in sheet.skills["Perception"].parts
    assert sheet.skills["Evade"].value == 46
    sheet = do(sheet, PassTime(5))
    assert effects(sheet) == ["Dazzled (1 round left)"]
    assert do(sheet, PassTime(5)).skills["Perception"].value == 55


def test_fatigue_changes_the_figures():
    now = alaric(play={"fatigue": "Wearied"}).as_json()["condition"]
    assert (now["skill_modifier"], now["movement"], now["strike_rank"]) == (-30, 7, 12)


def test_natural_healing_rate():
    rates = [clock.healing_rate(skill) for skill in (10, 11, 30, 31, 50, 51, 70, 71)]
    assert rates == [72, 48, 48, 36, 36, 24, 24, 18]
    assert [clock.healing_rate(skill) for skill in (90, 91)] == [18, 12]
    assert [clock.healing_rate(skill, True) for skill in (44, 11, 5)] == [48, 72, None]


@pytest.mark.parametrize(
    "kind, fatigue, points",
    [("complete rest", "Tired", 9), ("light activity", "Wearied", 4)]
    + [("hard work", "Exhausted", 4)],
)
def test_four_hours_of_rest(kind, fatigue, points):
    sheet = alaric(play={"fatigue": "Exhausted", "magic_points_spent": 14})
    sheet = do(sheet, Rest(4, kind))
    assert sheet.character.play.fatigue == fatigue
    assert sheet.now["magic_points"].value == points


@given(
    st.lists(st.integers(1, 9), min_size=1, max_size=12),
    st.sampled_from(list(clock.RESTS)),
)
def test_short_rests_add_up_to_a_long_one(hours, kind):
    play = {"damage": {"head": 3}, "fatigue": "Exhausted", "magic_points_spent": 14}
    piecemeal = alaric(play=play)
    for span in hours:
        piecemeal = do(piecemeal, Rest(span, kind))
    whole = do(alaric(play=play), Rest(sum(hours), kind))
    assert piecemeal.as_json() == whole.as_json()


def test_a_new_wound_has_not_rested():
    sheet = do(do(hurt("head", 2), Rest(23)), TakeDamage(2, "left_leg"))
    assert do(sheet, Rest(1)).character.play.damage == {"head": 1, "left_leg": 2}


def test_healing_says_how_much_and_ends_only_that_wounds_conditions():
    sheet = do(hurt("left_arm", 6), Endure("left_arm"), 90)
    sheet = do(do(sheet, TakeDamage(4, "right_arm"), 1), Endure("right_arm"), 90)
    sheet = do(sheet, HealByMagic("left_arm", 2))
    assert "by 2, to 0 of 4" in said(sheet) and len(sheet.disabled) == 2
    assert do(sheet, HealByMagic("left_arm", 1)).disabled == {"right_arm"}


def test_a_wound_awaits_its_test_until_it_is_minor():
    sheet = do(alaric(), TakeDamage(10, "chest"), 1)
    sheet = do(sheet, HealByMagic("chest", 1))
    assert sheet.character.play.untested == {"chest": 8}
    assert do(sheet, HealByMagic("chest", 1)).character.play.untested == {}


def test_a_major_wound_stays_mending_as_it_heals_but_not_through_a_blow():
    def mending():
        marks = dict.fromkeys(("stable", "mending", "overruled"), ["left_arm"])
        return alaric(play={"damage": {"left_arm": 10}} | marks)

    play = do(mending(), Rest(24)).character.play
    assert play.stable == play.mending == play.overruled == ["left_arm"]
    for action in (TakeDamage(1, "left_arm"), HealByMagic("left_arm", 3)):
        play = do(mending(), action).character.play
        assert play.stable == play.mending == play.overruled == []


def test_an_old_or_a_lesser_wound_cannot_glance():
    stable = do(hurt("head", 10), SetCondition("stable", "head"))
    other = do(hurt("left_arm", 8), TakeDamage(1, "head"))
    for sheet in (stable, other):
        with pytest.raises(Refusal, match="only a fresh Major"):
            do(sheet, GlancingBlow("head"))


def test_a_useless_limb_does_not_wear_off():
    sheet = do(do(hurt("left_arm", 5), Endure("left_arm"), 90), PassTime(3600))
    assert conditions(sheet) == ["Useless (left arm)"]


def test_being_stunned_counts_actions():
    sheet = do(alaric(), SetCondition("stunned", actions=5))
    sheet = do(do(sheet, SetCondition("stunned", actions=1)), SetCondition("prone"))
    assert conditions(do(sheet, StandUp())) == ["Stunned (4 actions)"]
    assert conditions(do(again(sheet), PassTime(5))) == ["Stunned (1 action)"]


def test_what_a_gm_sets_must_make_sense():
    for action, why in (
        (SetCondition("stable", "head"), "Only a Major Wound"),
        (SetCondition("dying", "head"), "how long"),
    ):
        with pytest.raises(Refusal, match=why):
            do(alaric(), action)
    sheet = do(alaric(), SetCondition("impaled", "head"))
    sheet = do(sheet, SetCondition("agony", "left_arm"))
    assert (sheet.now["skill_modifier"].value, sheet.helpless) == (-10, "")
    sheet = do(hurt("left_arm", 8), SetCondition("maimed", "left_arm"))
    assert "maimed" not in names(do(sheet, ClearCondition("maimed", "left_arm")))


def test_a_gms_own_condition_replaces_only_its_namesake():
    sheet = alaric()
    for name, modifier in (("Drunk", -10), ("Bold", 0), ("Drunk", -20)):
        sheet = do(sheet, states.AddOwnCondition(name, modifier))
    held = [(effect.name, effect.hostile) for effect in sheet.character.play.effects]
    assert held == [("Bold", False), ("Drunk", True)]


def test_fatigue_stops_at_its_ends_and_before_channel_strength():
    def tired(steps, **play):
        _, who = scene_of(alaric(play=play))
        states.tire(who, steps)
        return who.character.play.fatigue

    assert (tired(9), tired(-1)) == ("Debilitated", "Fresh")
    assert tired(1, effects=["Channel Strength"]) == "Fresh"


def test_bleeding_is_a_danger_only_once_it_could_kill():
    sheet = alaric(play={"conditions": ["bleeding"]})
    assert PassTime(21 * 60).danger(sheet) and not PassTime(21 * 60 - 1).danger(sheet)


def test_twelve_hours_of_work_bring_back_all_magic_points():
    for kind in ("light activity", "hard work"):
        sheet = do(alaric(play={"magic_points_spent": 14}), Rest(12, kind))
        assert sheet.now["magic_points"].value == 14
        assert said(sheet).startswith(f"12 hours of {kind}")


def test_only_ones_own_first_aid_uses_ones_own_spell():
    boon = {"does": "skill", "of": ["First Aid"], "amount": 10}
    play = {
        "damage": {"head": 2},
        "effects": [{"name": "Boon", "once": True, "bonuses": [boon]}],
    }
    assert effects(do(alaric(play=play), FirstAid("head", 60), 90)) == ["Boon"]
    sheet = do(alaric(play=play), FirstAid("head"), 90)
    assert "First Aid 49%" in said(sheet) and effects(sheet) == []


def test_mending_one_major_wound_leaves_another():
    sheet = do(hurt("head", 10), SetCondition("maimed", "head"))
    sheet = do(do(sheet, TakeDamage(8, "left_arm")), HealByMagic("left_arm", 1, True))
    assert conditions(sheet) == ["Unconscious", "Prone", "Maimed (head)"]


def test_another_healers_die_can_be_told_apart():
    scene, who = scene_of(hurt("head", 2), 60, 1)
    FirstAid("head", 60).apply(who)
    assert (scene.events[0][1].die, scene.events[0][1].passed) == (0, True)


def test_a_blow_that_armour_stops_calls_for_nothing():
    sheet = do(do(hurt("chest", 7), Endure("chest"), 1), TakeDamage(2, "chest"))
    assert sheet.character.play.untested == {}
    assert sheet.character.play.ordeals == ["Serious Wound"]


def test_a_wound_heals_in_its_hours_and_no_sooner():
    assert do(hurt("head", 2), Rest(23)).body["head"].damage == 2
