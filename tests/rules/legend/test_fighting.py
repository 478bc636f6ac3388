import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.legend import d100, equipment
from rules.legend.attributes import paces
from rules.legend.money import SP
from rules.legend.play import combat, health, tests
from rules.sheet import Figure
from tests.helpers import LEGEND, again, alaric, dice

MEDIC = Figure("First Aid", ("", 60))


def suit(material):
    gift = {"kind": "armour", "item": material}
    return alaric(profession={"name": "Noble", "styles": []}, gift=gift, armour=[])


def test_augmenting():
    sheet = alaric()
    sheet.skills["Influence"].value, sheet.skills["Lore (Regional)"].value = 70, 63
    assert (
        tests.chance(sheet, sheet.skills["Influence"], augment="Lore (Regional)").value
        == 77
    )


def test_movement_in_plate():
    sheet = suit("Plate")
    assert sheet.armour_penalty == 9
    assert [
        paces(sheet)[pace] for pace in ("Sprint", "Swim", "Climb rough ground")
    ] == [31, -5, -3]
    assert [
        equipment.armour_figures(sheet, m, 7)[0] for m in ("Plate", "Hard Leather")
    ] == [8400 * SP, 700 * SP]


@pytest.mark.parametrize(
    "roll, quickness, pieces, total", [(6, 15, 2, 19), (1, 12, 2, 11), (10, 14, 4, 20)]
)
def test_initiative(roll, quickness, pieces, total):
    # The book's fighters wear 8, 8 and 16 AP in all.
    materials = [{"name": "Test", "ap": 2 * pieces, "cost": "1"}]
    armour = [{"piece": "Hauberk", "material": "Test"}]
    sheet = alaric(
        {"DEX": quickness, "INT": quickness},
        homebrew={"materials": materials},
        armour=armour,
    )
    assert combat.initiative(sheet, dice(roll)).startswith(f"Initiative {total}:")


def test_weapons():
    weapons = LEGEND.base_book.weapons
    assert (
        combat.substitution_penalty(weapons["Short Spear"], weapons.find("Longspear"))
        == -30
    )
    assert 46 + combat.aiming_bonus(46, 2) == 56
    axe, *parries = (
        weapons.find(n).uses[0].size
        for n in ("Great Axe", "Great Sword", "Target Shield", "Dagger")
    )
    assert [combat.past_parry(10, axe, size) for size in parries] == [0, 5, 10]


def test_damage_takes_the_modifier_and_a_location():
    spear = alaric(starting_weapon="Short Spear").attacks[0]
    assert (spear.skill.value, spear.damage) == (80, "1D8+1+1D2")
    assert (
        combat.roll_damage(spear, dice(5, 2, 19)) == "Short Spear: 8 damage to the head"
    )


def test_pinning_takes_a_critical():
    sheet = alaric(starting_weapon="Short Spear")
    success, critical = (
        [m.name for m in combat.open_manoeuvres(sheet, sheet.attacks[0], False, level)]
        for level in (d100.SUCCESS, d100.CRITICAL)
    )
    assert "Pin Weapon" in critical and "Pin Weapon" not in success
    assert [combat.manoeuvres_won(0, other) for other in range(4)] == [0, 1, 2, 3]
    assert combat.manoeuvres_won(d100.FAILURE, d100.FUMBLE) == 0


def test_the_goblins_arm():
    sheet = alaric(
        {"CON": 8, "SIZ": 9},
        homebrew={"species": [{"name": "Goblin", "natural_armour": 1}]},
        species="Goblin",
    )
    health.wound(sheet, dice(), 5, "left_arm")
    assert again(sheet).body["left_arm"].now == -1
    health.wound(sheet, dice(), 1, "left_arm", armour=False)
    assert (again(sheet).body["left_arm"].now, again(sheet).body["left_arm"].wound) == (
        -2,
        "serious",
    )


@given(st.integers(1, 30))
def test_wounds_go_by_hit_points(damage):
    wounds = alaric(play={"damage": {"chest": damage}}).as_json()["condition"]["wounds"]
    assert wounds == {
        "chest": "minor" if damage < 7 else "serious" if damage < 14 else "major"
    }


def test_fatigue_changes_the_figures():
    condition = alaric(play={"fatigue": "Wearied"}).as_json()["condition"]
    assert (
        condition["skill_modifier"],
        condition["movement"],
        condition["strike_rank"],
    ) == (-30, 7, 12)


def test_natural_healing_rate():
    assert (health.healing_rate(44), health.healing_rate(44, exerting=True)) == (36, 48)
    assert health.healing_rate(5, exerting=True) is None


@given(
    st.lists(st.integers(1, 9), min_size=1, max_size=12),
    st.sampled_from(list(health.RESTS)),
)
def test_short_rests_add_up_to_a_long_one(hours, kind):
    play = {"damage": {"head": 3}, "fatigue": "Exhausted", "magic_points_spent": 14}
    piecemeal, whole = alaric(play=play), alaric(play=play)
    for span in hours:
        health.rest(again(piecemeal), span, kind)
    health.rest(whole, sum(hours), kind)
    assert again(piecemeal).as_json() == again(whole).as_json()


def test_a_new_wound_has_not_rested():
    sheet = alaric(play={"damage": {"head": 2}})
    health.rest(sheet, 23)
    health.wound(sheet, dice(), 2, "left_leg")
    health.rest(sheet, 1)
    assert sheet.character.play.damage == {"head": 1, "left_leg": 2}


def test_surgery_needs_the_major_wound_itself_made_stable():
    sheet = alaric(play={"damage": {"head": 2}})
    health.first_aid(sheet, dice(30, 1), "head", MEDIC)
    health.wound(sheet, dice(), 10, "head")
    for roll in (99, 70):
        health.first_aid(sheet, dice(roll), "head", MEDIC)
        with pytest.raises(Refusal, match="stable"):
            health.surgery(sheet, dice(30), "head", MEDIC)
    health.first_aid(sheet, dice(30), "head", MEDIC)
    assert "will now heal" in health.surgery(sheet, dice(30), "head", MEDIC)


def test_a_glancing_blow_is_only_a_serious_wound():
    sheet = alaric()
    health.wound(sheet, dice(), 10, "head")
    health.glancing_blow(sheet, "head")
    after = again(sheet)
    assert (after.body["head"].wound, after.attributes["hero_points"].value) == (
        "serious",
        1,
    )
    assert sheet.character.play.ordeals == ["Serious Wound"]
