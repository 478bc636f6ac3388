"""Alaric has Common Magic 34%, Resilience 59% and 14 Magic Points."""
import pytest

from rules.errors import Refusal
from rules.legend.play import sorcery
from rules.legend.play.casting import (
    CastCommon,
    CastDivine,
    CastSorcery,
    Invoke,
    RegainDivine,
)
from rules.legend.play.clock import PassTime
from rules.legend.play.combat import Exchange, RollDamage
from rules.legend.play.events import Opposed
from rules.legend.play.magic_points import ChangeMagicPoints
from rules.legend.play.rolls import RollSkill
from rules.legend.play.sorcery import Manipulation
from rules.legend.play.states import EndEffect
from rules.legend.play.working import Aim
from rules.legend.play.wounds import TakeDamage
from tests.helpers import (
    again,
    alaric,
    conditions,
    derive,
    do,
    effects,
    said,
    sample,
    scene_of,
)
from tests.rules.legend.test_learning import BOOK, PACT, initiate

AT_FOE = Aim(targets=("foe",))


def points(sheet):
    return sheet.now["magic_points"].value


def mage(*spells, **play):
    known = [{"common_spell": name, "points": size} for name, size in spells]
    return alaric(advancement=known, play={"gear": {"Longsword": 1}} | play)


def priest(*spells, **play):
    """With Lore (The Thunderer) 52%, and spells of Magnitude 2."""
    gains = [{"skill": PACT, "dedicated": 4}]
    gains += [{"skill": PACT, "divine_spell": name} for name in spells]
    return alaric(advancement=gains, play=play)


def witch(*spells, **play):
    """With Sorcery 64%, which is seven steps, and 16 Magic Points."""
    return derive(sample("witch", grimoires={BOOK: list(spells)}, play=play))


def under(name, strength, **play):
    ward = {"name": name, "magnitude": strength, "strength": strength}
    return alaric(play={"effects": [ward]} | play)


@pytest.mark.parametrize(
    "roll, cost, works", [(4, 1, True), (34, 2, True), (35, 1, False), (100, 2, False)]
)
def test_common_magic_costs(roll, cost, works):
    sheet = do(mage(), CastCommon("Bladesharp", 2), roll)
    assert (points(sheet), bool(effects(sheet))) == (14 - cost, works)


def test_no_casting_without_the_points_or_the_knowledge():
    with pytest.raises(Refusal, match="you have 1"):
        do(mage(magic_points_spent=13), CastCommon("Bladesharp", 2), 1)
    with pytest.raises(Refusal, match="Magnitude 3"):
        do(mage(), CastCommon("Bladesharp", 3), 1)
    with pytest.raises(Refusal, match="no weapon"):
        do(alaric(), CastCommon("Bladesharp", 2), 1)
    with pytest.raises(Refusal, match="reaches 1 target"):
        do(mage(), CastCommon("Heal", 2, aim=Aim(targets=("", "foe"))), 1)


def test_the_last_magic_point():
    spend = ChangeMagicPoints(-14)
    assert do(alaric(), spend, 59).character.play.fatigue == "Winded"
    sheet = do(alaric(), spend, 60)
    assert conditions(sheet) == ["Unconscious (14 minutes left)"]
    assert points(do(sheet, ChangeMagicPoints(14))) == 14
    with pytest.raises(Refusal, match="spent only 0"):
        do(alaric(), ChangeMagicPoints(1))


def test_bladesharp_is_a_named_part_for_five_minutes():
    sheet = do(mage(), CastCommon("Bladesharp", 2), 30)
    sword, plain = sheet.attacks[0], mage().attacks[0]
    assert sword.skill.value == plain.skill.value + 10
    assert ("Bladesharp 2", 10) in sword.skill.parts
    assert sword.parry.value == plain.parry.value
    assert "8 damage" in said(do(sheet, RollDamage(sword.name), 5, 1, 19))
    sheet = do(sheet, PassTime(299))
    assert effects(sheet) and not effects(do(sheet, PassTime(1)))


def test_spells_of_one_name_do_not_stack():
    sheet = do(mage(("Protection", 3)), CastCommon("Protection", 2), 30)
    assert [sheet.body[place].armour.value for place in ("head", "chest")] == [2, 4]
    for magnitude, armour in ((1, 2), (3, 3)):
        sheet = do(sheet, CastCommon("Protection", magnitude), 30)
        assert sheet.body["head"].armour.value == armour
    assert do(sheet, EndEffect("Protection 3")).body["head"].armour.value == 0


def test_fireblade_and_bladesharp_exclude_each_other():
    sheet = do(mage(("Fireblade", 3)), CastCommon("Bladesharp", 2), 30)
    sheet = do(sheet, CastCommon("Fireblade", 3), 30)
    assert [effect.name for effect in sheet.character.play.effects] == ["Bladesharp"]


def test_amplify_adds_magnitude_and_no_cost():
    amplify = [{"name": "Amplify", "magnitude": 5}]
    sheet = do(
        mage(("Bladesharp", 3), effects=amplify), CastCommon("Bladesharp", 3), 30
    )
    assert (sheet.character.play.effects[1].magnitude, points(sheet)) == (8, 11)


def test_a_trigger_is_used_up_by_its_test():
    sheet = do(mage(("Bandit's Cloak", 2)), CastCommon("Bandit's Cloak", 2), 30)
    sheet = do(do(sheet, RollSkill(skill="Swim"), 50), RollSkill(skill="Stealth"), 50)
    assert "Stealth 54%" in said(sheet) and effects(sheet) == []


def test_heal_heals_the_chosen_location_or_the_worst():
    wounds = {"head": 3, "left_arm": 4}
    heal = CastCommon("Heal", 2, aim=Aim(location="head"))
    assert do(mage(damage=wounds), heal, 30).body["head"].now == 4
    assert do(mage(damage=wounds), CastCommon("Heal", 2), 30).body["left_arm"].now == 2
    foe = alaric(play={"damage": {"head": 10}})
    do(mage(), CastCommon("Heal", 2, aim=AT_FOE), 30, foe=foe)
    assert again(foe).body["head"].now == -5


@pytest.mark.parametrize(
    "faces, taken",
    [((31,), {}), ((29, 2, 10), {"chest": 2}), ((60, 3, 19), {"head": 3})],
)
def test_disruption_is_resisted_or_wounds_through_armour(faces, taken):
    foe, cast = alaric(), CastCommon("Disruption", 1, aim=AT_FOE)
    do(mage(("Disruption", 1)), cast, 30, *faces, foe=foe)
    assert foe.character.play.damage == taken


def test_harm_waits_for_whoever_must_agree():
    foe = alaric()
    scene, who = scene_of(mage(("Disruption", 1)), 30, 90, 2, 10, foe=foe)
    scene.may_harm = lambda id: False
    CastCommon("Disruption", 1, aim=AT_FOE).apply(who)
    [(target, action, _)] = scene.offers
    assert (target, foe.character.play.damage) == ("foe", {})
    action.from_data(action.as_data()).apply(who.fellow("foe"))
    assert foe.character.play.damage == {"chest": 2}


@pytest.mark.parametrize(
    "ward, strength, stopped, stays",
    [("Countermagic Shield", 3, True, True), ("Countermagic Shield", 2, True, False)]
    + [("Countermagic Shield", 1, False, False), ("Absorption", 2, True, True)]
    + [("Absorption", 1, False, False), ("Spell Resistance", 1, False, True)],
)
def test_wards(ward, strength, stopped, stays):
    foe = under(ward, strength, magic_points_spent=5)
    cast = CastCommon("Slow", 2, aim=AT_FOE)
    do(mage(("Slow", 2)), cast, 30, *([] if stopped else [90]), foe=foe)
    assert again(foe).now["movement"].value == (8 if stopped else 6)
    assert bool(foe.character.play.under(ward)) == stays
    assert points(again(foe)) == (11 if stopped and ward == "Absorption" else 9)


def test_reflection_sends_a_spell_back():
    cast = CastCommon("Slow", 2, aim=AT_FOE)
    sheet = do(mage(("Slow", 2)), cast, 30, 90, foe=under("Reflection", 2))
    assert sheet.now["movement"].value == 6


def test_neutralise_magic_removes_the_strongest_that_it_can():
    spells = [{"name": f"Spell {size}", "magnitude": size} for size in (2, 6, 8)]
    sheet = do(
        witch("Neutralise Magic", effects=spells),
        CastSorcery(("Neutralise Magic",)),
        30,
    )
    assert [e.magnitude for e in sheet.character.play.effects] == [2, 8]


@pytest.mark.parametrize(
    "roll, spent, works",
    [(6, False, True), (52, True, True), (53, False, False), (100, True, False)],
)
def test_casting_divine_magic(roll, spent, works):
    sheet = do(priest("Shield"), CastDivine("Shield", PACT), roll)
    assert (sheet.spells[-1].spent, points(sheet)) == (spent, 10)
    assert sheet.body["head"].armour.value == (2 if works else 0)


@pytest.mark.parametrize("roll, still_spent", [(1, 0), (14, 1), (15, 2)])
def test_regaining_divine_spells(roll, still_spent):
    sheet = do(initiate(), CastDivine("Shield", PACT), 40)
    sheet = do(sheet, CastDivine("Lightning Strike", PACT), 40, 1, 2, 3)
    assert "Lightning Strike: 6 damage" in said(sheet)
    with pytest.raises(Refusal, match="Regain it first"):
        do(sheet, CastDivine("Shield", PACT), 40)
    sheet = do(sheet, RegainDivine("Shield", PACT), roll)
    assert sum(known.spent for known in sheet.spells) == still_spent


def test_each_pact_spends_its_own_spell():
    gains = []
    for god in ("Sun", "Moon"):
        pact = {"skill": f"Pact ({god})"}
        gains += [pact | {"dedicated": 2}, pact | {"divine_spell": "Shield"}]
        gains += [{"skill": f"Lore ({god})"}]
    sheet = do(alaric(advancement=gains), CastDivine("Shield", "Pact (Moon)"), 30)
    assert [spell.source for spell in sheet.spells if spell.spent] == ["Pact (Moon)"]


def test_speedart_hampers_the_parry_of_a_throw_alone():
    sheet = mage(("Speedart", 2), gear={"Short Spear": 1})
    sheet = do(sheet, CastCommon("Speedart", 2), 30)
    stab, throw = (Exchange(weapon=a.name, against=50) for a in sheet.attacks[:2])
    assert "Opponent 50%" in said(do(sheet, stab, 90, 45))
    assert "Opponent 40%" in said(do(sheet, throw, 30, 45))
    assert [attack.damage[-2:] for attack in sheet.attacks[:2]] == ["D2", "+2"]


def test_each_magical_missile_is_rolled():
    sheet = mage(("Multimissile", 2), gear={"Short Spear": 1})
    sheet = do(sheet, CastCommon("Multimissile", 2), 30)
    after = do(sheet, Exchange(weapon="Short Spear, thrown"), 90, 30, 90)
    assert said(after).count("A magical missile") == 2 and effects(after) == []


def test_sureshot_turns_a_miss_into_a_hit():
    sheet = priest("Sureshot", gear={"Short Spear": 1})
    sheet = do(sheet, CastDivine("Sureshot", PACT), 30)
    assert "You win 1" in said(do(sheet, Exchange(weapon="Short Spear, thrown"), 90))


def test_manipulation():
    sheet, raised = witch("Smother", "Telepathy"), Manipulation(1, 1, 1, 1)
    plain, one, two = (
        sorcery.plan(sheet, ["Smother"], Manipulation()),
        sorcery.plan(sheet, ["Smother"], raised),
        sorcery.plan(sheet, ["Smother", "Telepathy"], raised),
    )
    assert [(p.cost, p.skill.value, p.actions) for p in (plain, one, two)] == [
        (1, 64, 1),
        (5, 64, 4),
        (6, 54, 5),
    ]
    assert (one.magnitude, one.minutes, one.targets, one.strength) == (2, 32, 2, 7)
    plans = [sorcery.plan(sheet, ["Smother"], Manipulation(range=n)) for n in range(12)]
    assert [plan.metres // 16 for plan in plans] == [
        *(0, 1, 5, 10, 50, 100, 500, 1000, 5000, 10_000, 15_000, 20_000)
    ]
    with pytest.raises(Refusal, match="you have 7"):
        do(sheet, CastSorcery(("Smother",), Manipulation(range=8)), 30)


@pytest.mark.parametrize(
    "roll, cost, works", [(7, 0, True), (64, 3, True), (65, 1, False), (100, 3, False)]
)
def test_sorcery_costs(roll, cost, works):
    cast = CastSorcery(("Enhance (STR)",), Manipulation(magnitude=5, duration=2))
    sheet = do(witch("Enhance (STR)"), cast, roll)
    assert points(sheet) == 16 - cost and "Enhance (STR)" in said(sheet)
    assert effects(sheet) == (["Enhance (STR) 6 (48 minutes left)"] if works else [])


def test_damage_resistance_stops_a_small_blow_and_none_of_a_large():
    sheet = do(witch("Damage Resistance"), CastSorcery(("Damage Resistance",)), 30)
    assert do(sheet, TakeDamage(7, "chest")).character.play.damage == {}
    assert do(sheet, TakeDamage(8, "chest"), 1).character.play.damage == {"chest": 8}


def test_a_heroic_ability_costs_a_magic_point():
    sheet = do(alaric(advancement=[{"ability": "Duellist"}]), Invoke("Duellist"))
    assert (sheet.now["combat_actions"].value, points(sheet)) == (4, 13)
    with pytest.raises(Refusal, match="do not have"):
        do(sheet, Invoke("Tireless"))


@pytest.mark.parametrize(
    "spell, skill",
    [("Disruption", "Resilience"), ("Befuddle", "Persistence"), ("Skybolt", "Evade")],
)
def test_each_spell_is_resisted_by_its_own_skill(spell, skill):
    size = alaric().book.common_spells[spell].magnitude
    scene, who = scene_of(mage((spell, size)), 30, 1, foe=alaric())
    CastCommon(spell, size, aim=AT_FOE).apply(who)
    opposed = [event for _, event in scene.events if isinstance(event, Opposed)]
    assert opposed[0].mine.skill == skill


def test_diminish_is_resisted_by_body_or_mind():
    for subject, skill in (("STR", "Resilience"), ("INT", "Persistence")):
        name = f"Diminish ({subject})"
        after = do(witch(name), CastSorcery((name,), aim=AT_FOE), 30, 40, foe=alaric())
        assert f"against {skill}" in said(after)


@pytest.mark.parametrize("state", ["prone", "unconscious"])
def test_one_who_cannot_evade_is_simply_struck(state):
    foe, bolt = alaric(play={"conditions": [state]}), CastCommon(
        "Skybolt", 3, aim=AT_FOE
    )
    do(mage(("Skybolt", 3)), bolt, 30, 2, 3, 10, foe=foe)
    assert foe.character.play.damage == {"chest": 5}


def test_fate_can_go_either_way():
    for hinders, faces, evade in ((False, (), 66), (True, (90,), 26)):
        foe, aim = alaric(), Aim(targets=("foe",), hinders=hinders)
        do(mage(("Fate", 2)), CastCommon("Fate", 2, aim=aim), 30, *faces, foe=foe)
        assert again(foe).skills["Evade"].value == evade
        assert foe.character.play.effects[0].hostile == hinders


def test_castback_returns_a_spell_that_is_resisted():
    cast = CastCommon("Slow", 2, aim=AT_FOE)
    sheet = do(mage(("Slow", 2)), cast, 30, 40, 90, foe=under("Castback", 2))
    assert sheet.now["movement"].value == 6


def test_a_target_with_no_sheet_gets_the_dice_and_a_timer():
    sheet = do(
        mage(("Disruption", 2), ("Slow", 1)), CastCommon("Disruption", 2), 30, 1, 3, 19
    )
    assert "Disruption: 4 damage to the head" in said(sheet)
    sheet = do(sheet, CastCommon("Slow", 1), 30)
    assert effects(sheet) == ["Slow 1 on another (5 minutes left)"]
    assert sheet.now["movement"].value == 8


def test_a_critical_saves_one_point_and_a_trigger_waits_five_minutes():
    sheet = do(mage(("Bandit's Cloak", 4)), CastCommon("Bandit's Cloak", 4), 1)
    assert points(sheet) == 11
    assert effects(sheet) == ["Bandit's Cloak 4 (5 minutes left)"]


def test_a_spell_goes_on_the_chosen_weapon():
    sheet = mage(gear={"Longsword": 1, "Dagger": 1, "Club": 1})
    with pytest.raises(Refusal, match="on a Club"):
        do(sheet, CastCommon("Bladesharp", 2, aim=Aim(weapon="Club")), 30)
    for _ in range(2):
        sheet = do(sheet, CastCommon("Bladesharp", 2, aim=Aim(weapon="Longsword")), 30)
        assert effects(sheet) == ["Bladesharp 2, on Longsword (5 minutes left)"]
        sheet = do(sheet, PassTime(60))


def test_two_of_one_divine_spell_are_spent_and_regained_singly():
    sheet = priest("Heal Wound", "Heal Wound")
    for spent in (1, 2):
        sheet = do(sheet, CastDivine("Heal Wound", PACT), 30)
        assert sum(spell.spent for spell in sheet.spells) == spent
        assert "Heal Wound is spent" in said(sheet)
    sheet = do(
        do(sheet, RegainDivine("Heal Wound", PACT), 10),
        RegainDivine("Heal Wound", PACT),
        1,
    )
    assert not any(spell.spent for spell in sheet.spells)


@pytest.mark.parametrize(
    "name, seconds", [("Battle Fury", 35), ("Duellist", 5), ("Mighty Blow", 0)]
)
def test_how_long_an_ability_lasts(name, seconds):
    hero = alaric(advancement=[{"ability": name}], play={"magic_points_spent": 13})
    assert do(hero, Invoke(name), 30).character.play.effects[0].seconds == seconds


def test_a_heroic_aura_adds_cha():
    foe, hero = alaric(), alaric(advancement=[{"ability": "Heroic Aura"}])
    do(hero, Invoke("Heroic Aura", AT_FOE), foe=foe)
    assert again(foe).skills["Persistence"].value == 58 + 10


def test_reincarnation_works_once_and_only_on_the_dead():
    hero = alaric(
        advancement=[{"ability": "Reincarnation"}], play={"conditions": ["dead"]}
    )
    with pytest.raises(Refusal, match="new shape"):
        do(hero, Invoke("Reincarnation"))
    reborn = Invoke("Reincarnation", Aim(scores=(9, 9, 9, 9)))
    hero = do(hero, reborn)
    assert (hero.helpless, hero.scores["STR"], points(hero)) == ("", 9, 14)
    with pytest.raises(Refusal, match="only once"):
        do(hero, reborn)


def test_combining_spells_takes_a_point_each_and_one_action():
    names = ["Smother", "Telepathy", "Fly"]
    plan = sorcery.plan(witch(*names), names, Manipulation(range=6))
    assert (plan.points, plan.actions, plan.reach) == (8, 2, "8 km")


def test_amplify_stops_at_ten():
    amplify = [{"name": "Amplify", "magnitude": 9}]
    sheet = do(mage(effects=amplify), CastCommon("Bladesharp", 2), 30)
    assert sheet.character.play.effects[1].magnitude == 10


def test_a_divine_spell_reaches_one_target_unless_it_says_more():
    both = Aim(targets=("foe", "other"))
    with pytest.raises(Refusal, match="1 target"):
        do(priest("Heal Wound"), CastDivine("Heal Wound", PACT, aim=both), 30)
    link = CastDivine("Mindlink", PACT, aim=both)
    other = alaric()
    do(priest("Mindlink"), link, 30, foe=alaric(), other=other)
    assert effects(other) == ["Mindlink 2 (15 minutes left)"]


def test_tireless_leaves_no_timer_and_concentration_has_no_end():
    hero = alaric(advancement=[{"ability": "Tireless"}], play={"fatigue": "Tired"})
    hero = do(hero, Invoke("Tireless"))
    assert (effects(hero), hero.character.play.fatigue) == ([], "Winded")
    sheet = do(mage(("Detect (Gold)", 1)), CastCommon("Detect (Gold)", 1), 30)
    assert effects(sheet) == ["Detect (Gold) 1"]


def test_a_spell_in_two_grimoires_takes_the_better_skill():
    other = [{"skill": "Sorcery (Scraps)"}]
    other += [{"skill": "Sorcery (Scraps)", "sorcery_spell": "Smother"}]
    sheet = derive(sample("witch", advancement=other))
    assert sorcery.plan(sheet, ["Smother"], Manipulation()).skill.value == 64


def test_a_berserk_resists_whatever_resilience_can():
    foe = alaric(play={"effects": ["Berserk"]})
    do(mage(("Disruption", 1)), CastCommon("Disruption", 1, aim=AT_FOE), 30, foe=foe)
    assert foe.character.play.damage == {}


def test_a_heroic_aura_can_help_in_a_fight_instead():
    foe, hero = alaric(), alaric(advancement=[{"ability": "Heroic Aura"}])
    do(hero, Invoke("Heroic Aura", Aim(targets=("foe",), to_styles=True)), foe=foe)
    foe = again(foe)
    assert (foe.attacks[0].parry.value, foe.skills["Persistence"].value) == (35, 58)


def test_a_linguist_picks_up_a_language_at_int_plus_cha():
    hero = alaric(advancement=[{"ability": "Linguist"}])
    hero = do(hero, Invoke("Linguist", Aim(language="Elvish")))
    assert (hero.skills["Language (Elvish)"].value, points(hero)) == (26, 13)
    with pytest.raises(Refusal, match="already"):
        do(hero, Invoke("Linguist", Aim(language="elvish")))
