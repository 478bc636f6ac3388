"""Alaric has Spear and Shield 80%, Sling 61%, Evade 46% and a 1D2 Damage Modifier."""
import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.legend import d100, equipment
from rules.legend.attributes import paces
from rules.legend.money import SP
from rules.legend.play import combat, rolls
from rules.legend.play.combat import Exchange, RollDamage, RollInitiative
from rules.legend.play.rolls import ChangeHeroPoints, RollSkill
from tests.helpers import LEGEND, alaric, do, said, scene_of


def armed(*names, **play):
    gear = dict.fromkeys(names or ["Short Spear"], 1)
    return alaric(play={"gear": gear | play.pop("gear", {})} | play)


def test_augmenting():
    sheet = alaric()
    sheet.skills["Influence"].value, sheet.skills["Lore (Regional)"].value = 70, 63
    helped = RollSkill(skill="Influence", helper="Lore (Regional)")
    assert helped.chance(sheet).value == 77
    assert RollSkill(skill="Influence", helper="Influence").chance(sheet).value == 70


def test_a_difficult_test():
    after = do(alaric(), RollSkill(skill="Persistence", difficulty="Difficult"), 52)
    assert said(after) == "Persistence 38%: rolled 52, failure"
    assert RollSkill(skill="Evade", modifier=15).chance(after).value == 61


@pytest.mark.parametrize(
    "faces, verdict",
    [((69, 59), "Won"), ((54, 59), "Lost"), ((90, 90), "Stalemate"), ((7, 59), "Won")]
    + [((40, 40, 2), "Won"), ((40, 40, 1), "Lost")],
)
def test_opposed_tests(faces, verdict):
    against = 70 if len(faces) == 3 else 60
    after = do(alaric(), RollSkill(skill="Athletics", against=against), *faces)
    assert said(after).endswith(verdict)


def test_an_opponents_fatigue_counts():
    action = RollSkill(skill="Brawn", opponent="foe", their_skill="Athletics")
    after = do(alaric(), action, 30, 50, foe=alaric(play={"fatigue": "Exhausted"}))
    assert "Athletics 30% (50, failure). Won" in said(after)


def test_hero_points():
    after = do(alaric(), ChangeHeroPoints(-2))
    assert (said(after), rolls.second_chance(after, None)) == (
        "Spent 2 Hero Points, 0 left",
        None,
    )
    with pytest.raises(Refusal, match="the 0 you have"):
        do(after, ChangeHeroPoints(-1))
    after = do(after, ChangeHeroPoints(1))
    assert rolls.second_chance(after, None)[1] == ChangeHeroPoints(-1)


def test_movement_in_plate():
    pieces = ("Helm", "Hauberk", "Vambraces", "Greaves")
    suit = [{"piece": piece, "material": "Plate", "gift": True} for piece in pieces]
    sheet = alaric(armour=suit)
    assert sheet.armour_penalty == 9
    moves = ("Sprint", "Swim", "Climb rough ground")
    assert [paces(sheet)[pace] for pace in moves] == [31, -5, -3]
    assert [
        equipment.armour_figures(sheet, m, 7)[0] for m in ("Plate", "Hard Leather")
    ] == [8400 * SP, 700 * SP]


@pytest.mark.parametrize(
    "roll, quickness, pieces, total", [(6, 15, 2, 19), (1, 12, 2, 11), (10, 14, 4, 20)]
)
def test_initiative(roll, quickness, pieces, total):
    # The book's fighters wear 8, 8 and 16 AP in all.
    sheet = alaric(
        {"DEX": quickness, "INT": quickness},
        homebrew={"materials": [{"name": "Test", "ap": 2 * pieces, "cost": "1"}]},
        armour=[{"piece": "Hauberk", "material": "Test"}],
    )
    assert said(do(sheet, RollInitiative(), roll)).startswith(f"Initiative {total}:")


def test_a_stand_in_takes_the_usual_weapons_style_less_a_penalty():
    sheet = armed("Long Spear", "Great Axe")
    assert Exchange(weapon="Long Spear", usual="Short Spear").chance(sheet).value == 50
    # Two steps of Size, and Alaric is a point short of the axe's STR.
    assert Exchange(weapon="Great Axe", usual="Short Spear").chance(sheet).value == 45
    assert Exchange(weapon="Great Axe", usual="Dagger").chance(sheet).value == 25 - 5
    weapons = LEGEND.base_book.weapons
    short, long = weapons["Short Spear"], weapons.find("Longspear")
    assert combat.substitution_penalty(short, long) == -30
    assert combat.substitution_penalty(short, short) == 0


def test_what_a_parry_lets_through():
    weapons = LEGEND.base_book.weapons
    axe, *parries = (
        weapons.find(n).uses[0].size
        for n in ("Great Axe", "Great Sword", "Target Shield", "Dagger")
    )
    assert [combat.past_parry(9, axe, size) for size in parries] == [0, 5, 9]


def test_damage_takes_the_modifier_and_a_location():
    after = do(armed(), RollDamage("Short Spear", "S"), 5, 2, 19)
    assert said(after) == "Short Spear: 8 damage to the head, 4 past the parry"


def test_pinning_takes_a_critical():
    success, critical = (
        said(do(armed(), Exchange(weapon="Short Spear", parrying=True), roll))
        for roll in (9, 8)
    )
    assert "win 2 manoeuvres" in critical and "Pin Weapon" in critical
    assert "win 1 manoeuvre" in success and "Pin Weapon" not in success


def test_manoeuvres_go_by_the_weapon_and_the_side():
    attack = said(do(armed(), Exchange(weapon="Short Spear"), 50))
    assert "Impale" in attack and "Choose Location" in attack
    assert not {"Bleed", "Grip", "Riposte"} & set(attack.split(", "))
    assert [combat.manoeuvres_won(0, other) for other in range(4)] == [0, 1, 2, 3]
    assert combat.manoeuvres_won(d100.FAILURE, d100.FUMBLE) == 0


@pytest.mark.parametrize(
    "foe, faces, words",
    [
        ({"their_level": d100.CRITICAL}, (50,), "Your foe wins 1 manoeuvre"),
        ({"against": 40}, (50, 40), "No manoeuvres"),
        ({"against": 40}, (50, 100), "You win 2 manoeuvres"),
        ({"against": 40}, (81, 41), "No manoeuvres"),
    ],
)
def test_an_exchange(foe, faces, words):
    assert words in said(do(armed(), Exchange(weapon="Short Spear", **foe), *faces))


def test_a_fellow_parries_with_their_best_style_and_its_size():
    attack = Exchange(weapon="Short Spear", opponent="foe")
    after = do(armed(), attack, 50, 45, foe=armed("Dagger"))
    assert "Dagger 45%" in said(after) and "Size S lets half" in said(after)
    after = do(armed(), attack, 50, foe=armed("Dagger", conditions=["unconscious"]))
    assert "You win 1 manoeuvre" in said(after)
    parry = Exchange(weapon="Dagger", parrying=True, opponent="foe")
    after = do(armed("Dagger"), parry, 45, 80, foe=armed("Dagger", "Short Spear"))
    assert "Short Spear 80%" in said(after) and "Size S lets half" in said(after)


def test_only_a_shield_parries_a_missile():
    shot = Exchange(weapon="Short Spear, thrown", opponent="foe")
    assert "You win 1" in said(do(armed(), shot, 50, foe=armed("Dagger")))
    assert "Size L" in said(do(armed(), shot, 50, 50, foe=armed("Target Shield")))


def test_aiming():
    assert 46 + combat.aiming_bonus(46, 2) == 56
    assert Exchange(weapon="Sling", aiming=2).chance(armed("Sling")).value == 61 + 14
    assert Exchange(weapon="Short Spear", aiming=2).chance(armed()).value == 80


def test_a_shot_takes_the_chosen_arrow_and_needs_one():
    sheet = armed("Short Bow", "Arrow, Bodkin", "Arrow, Broadhead")
    broadhead = Exchange(weapon="Short Bow", ammunition="Arrow, Broadhead")
    sheet = do(sheet, broadhead, 50)
    assert "Arrow, Broadhead" not in sheet.possessions
    with pytest.raises(Refusal, match="no Arrow, Broadhead"):
        do(sheet, broadhead, 50)
    sheet = do(sheet, Exchange(weapon="Short Bow"), 50)
    with pytest.raises(Refusal, match="to shoot"):
        do(sheet, Exchange(weapon="Short Bow"), 50)


@pytest.mark.parametrize("state", ["dead", "unconscious", "incapacitated", "stunned"])
def test_the_helpless_and_the_stunned_cannot_attack(state):
    with pytest.raises(Refusal, match=state):
        do(armed(conditions=[state]), Exchange(weapon="Short Spear"), 50)


def test_the_unconscious_only_resist():
    sheet = alaric(play={"conditions": ["unconscious"]})
    assert "success" in said(do(sheet, RollSkill(skill="Resilience"), 50))
    for action in (RollSkill(skill="Swim"), RollSkill(skill="Evade"), RollInitiative()):
        with pytest.raises(Refusal, match="unconscious"):
            do(sheet, action, 5)


def test_a_stunned_parry_uses_an_action():
    sheet = armed(conditions=[{"name": "stunned", "actions": 2}])
    parry = Exchange(weapon="Short Spear", parrying=True)
    sheet = do(sheet, parry, 50)
    assert sheet.conditions[0].actions == 1
    assert do(sheet, parry, 50).conditions == []


def test_weapons_need_sound_arms_and_missiles_need_eyes():
    lame = [{"name": "useless", "location": "left_arm"}]
    sheet = armed("Great Axe", "Dagger", conditions=lame)
    assert "success" in said(do(sheet, Exchange(weapon="Dagger"), 40))
    with pytest.raises(Refusal, match="sound arms"):
        do(sheet, Exchange(weapon="Great Axe"), 40)
    with pytest.raises(Refusal, match="blind"):
        do(armed(conditions=["blind"]), Exchange(weapon="Short Spear, thrown"), 5)
    with pytest.raises(Refusal, match="Parry with"):
        do(armed(), Exchange(weapon="Short Spear, thrown", parrying=True), 5)


def test_being_prone_hampers_fighting_alone():
    sheet = armed(conditions=["prone"])
    assert Exchange(weapon="Short Spear").chance(sheet).value == 60
    assert RollSkill(skill="Perception").chance(sheet).value == 55


@given(st.integers(0, 3), st.integers(0, 3))
def test_only_one_side_wins_manoeuvres(one, other):
    assert not (combat.manoeuvres_won(one, other) and combat.manoeuvres_won(other, one))


@pytest.mark.parametrize("faces, passed", [((70,), True), ((71,), False)])
def test_a_test_notes_its_die_for_a_second_chance(faces, passed):
    for against, more in ((None, ()), (50, (60,))):
        scene, who = scene_of(alaric(), 1, *faces, *more)
        who.roller.total("1D6", "An earlier die")
        RollSkill(skill="Athletics", against=against).apply(who)
        [(_, event)] = scene.events
        assert (event.die, event.passed) == (1, passed)


@pytest.mark.parametrize("roll, label", [(71, "Lucky"), (100, "Hero Point")])
def test_lucky_gives_a_failure_a_free_second_chance(roll, label):
    scene, who = scene_of(alaric(play={"effects": ["Lucky"]}), roll)
    RollSkill(skill="Athletics").apply(who)
    assert rolls.second_chance(who.sheet, scene.events[0][1])[0].startswith(label)


def test_a_difference_in_enc_costs_five_a_point():
    spear = LEGEND.base_book.weapons["Short Spear"]
    assert combat.substitution_penalty(spear, evolve(spear, enc=spear.enc + 2)) == -20


def test_a_foe_answers_with_what_they_can_use_and_as_they_stand():
    lame = [{"name": "useless", "location": "left_arm"}, "prone"]
    foe = armed("Long Spear", "Dagger", conditions=lame)
    attack = Exchange(weapon="Short Spear", opponent="foe")
    assert "Dagger 25%" in said(do(armed(), attack, 50, 50, foe=foe))
    attack = combat.attack_named(armed(), "Short Spear")
    both = armed("Short Spear", "Target Shield")
    assert combat.best_answer(both, attack, False).name == "Target Shield"
    assert combat.best_answer(both, attack, True).name == "Short Spear"


def test_damage_is_never_below_nothing():
    weakling = alaric({"STR": 3, "SIZ": 8})
    assert "0 damage" in said(do(weakling, RollDamage("Unarmed"), 1, 4, 19))


def test_a_stand_in_takes_the_best_style_and_falls_no_lower_than_untrained():
    styles = [{"skill": "Spear", "points": 5}, {"skill": "Dagger", "points": -12}]
    sheet = alaric(play={"gear": {"Club": 1}}, advancement=styles)
    usual = Exchange(weapon="Club", usual="Short Spear").chance(sheet)
    assert usual.parts[0] == ("Spear and Shield", 80)
    assert Exchange(weapon="Club", usual="Dagger").chance(sheet).value == 12 + 13


def test_a_spells_bonus_is_a_part_of_the_roll():
    bonus = {"does": "skill", "of": ["Swim"], "amount": 10}
    sheet = alaric(play={"effects": [{"name": "Fins", "bonuses": [bonus]}]})
    assert rolls.chance(sheet, "Swim").parts == [("Swim", 19), ("Fins", 10)]


def test_a_deflecting_parry_counts_two_sizes_larger():
    deflecting = [{"name": "Deflecting Parry", "weapon": "Dagger", "once": True}]
    foe, attack = armed("Dagger", effects=deflecting), Exchange(
        weapon="Short Spear", opponent="foe"
    )
    assert "Size L lets none" in said(do(armed(), attack, 50, 40, foe=foe))
    parry = Exchange(weapon="Dagger", parrying=True)
    assert do(foe, parry, 40).character.play.effects == []
