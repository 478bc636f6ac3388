"""Attacks, defences and damage in Legend. Figures are worked from chapter 6."""

import pytest

from rules.errors import Refusal
from tests.rules.fights.arena import (
    SHIELD,
    SWORD,
    blow,
    duel,
    fight_of,
    idle,
    move,
    person,
    said,
    state,
    sword,
)

BOW = {"weapon": "Short Bow", "skill": 46}


def test_the_goblin_fights_impale_leaves_an_arm_useless_and_the_sword_dropped():
    fight = duel(
        person("Ann", sword("Impale", damage="1D6")),
        person("Bo", wears="Soft Leather", scores={"CON": 10, "SIZ": 10}),
    )
    dice = {"attack": 39, "defence": 69, "damage": [5, 4], "location": 13}
    blow(fight, dice | {"stun": 2, "resilience": 53}, "Impale", defence="parry")
    bo = state(fight)
    assert (bo["damage"], bo["actions_left"]) == ({"right_arm": 4}, 2)
    assert bo["conditions"] == ["stunned", "useless", "impaled"]
    assert bo["holding"] == ["Shield"]


@pytest.mark.parametrize("size, taken", [("H", 0), ("L", 2), ("M", 5), ("S", 5)])
def test_a_parry_stops_all_half_or_none_by_size(size, taken):
    axe = sword(size="H", damage="1D12")
    fight = duel(
        person("Ann", axe), person("Bo", SHIELD | {"size": size}, scores={"SIZ": 11})
    )
    dice = {"attack": 30, "defence": 30, "damage": 7} | (
        {"location": 11} if taken else {}
    )
    blow(fight, dice, defence="parry")
    assert sum(state(fight)["damage"].values()) == taken  # 7, or 4, less 2 AP


@pytest.mark.parametrize(
    "attack, defence, winner, count",
    [
        (6, 6, "", 0), (6, 30, "Ann", 1), (6, 70, "Ann", 2), (6, 100, "Ann", 3),
        (30, 6, "Bo", 1), (30, 30, "", 0), (30, 70, "Ann", 1), (30, 100, "Ann", 2),
        (70, 6, "Bo", 2), (70, 30, "Bo", 1), (70, 70, "", 0), (70, 100, "", 0),
        (100, 6, "Bo", 3), (100, 30, "Bo", 2), (100, 70, "", 0),
    ],
)  # fmt: skip
def test_levels_of_success_give_manoeuvres(attack, defence, winner, count):
    too_many = ["Bypass Parry"] * (count + 1)
    text = f"{winner} won {count} manoeuvre" if count else "Nobody won"
    with pytest.raises(Refusal, match=text):
        dice = {"attack": attack, "defence": defence}
        blow(duel(seed=1), dice, *too_many, defence="parry")


def test_a_parry_against_a_miss_may_be_kept():
    fight = blow(duel(), {"attack": 70}, defence="parry", on_miss="keep")
    assert state(fight)["actions_left"] == 3
    fight = blow(duel(), {"attack": 70, "defence": 70}, defence="parry")
    assert state(fight)["actions_left"] == 2


@pytest.mark.parametrize(
    "attack, evade, hit", [(35, 30, True), (25, 30, False), (70, 70, False)]
)
def test_evade_is_opposed_and_costs_the_next_attack(attack, evade, hit):
    dice = {"attack": attack, "defence": evade} | (
        {"damage": 4, "location": 11} if hit else {}
    )
    fight = blow(duel(), dice, defence="evade")
    assert state(fight)["damage"] == ({"chest": 2} if hit else {})
    with pytest.raises(Refusal, match="off balance"):
        move(fight, by="Bo", attack="Ann")
    idle(fight, "Bo", "Ann")
    move(fight, {"attack": 70}, by="Bo", attack="Ann")


def test_the_prone_cannot_evade_and_are_easier_to_hit():
    fight = move(duel(), by="Bo", set={"conditions": ["prone"]})
    blow(
        fight,
        {"attack": 80, "defence": 41, "damage": 3, "location": 11},
        defence="parry",
    )
    assert "Sword 80%" in said(fight) and "Shield 40%" in said(fight)
    idle(fight, "Bo")
    with pytest.raises(Refusal, match="prone, and cannot evade"):
        blow(fight, {"attack": 80}, defence="evade")


@pytest.mark.parametrize(
    "damage, roll, prone", [(12, 0, False), (13, 40, False), (13, 41, True)]
)
def test_knockback_is_for_damage_over_siz_before_the_parry(damage, roll, prone):
    fight = duel(person("Ann", sword(damage="1D20")))
    dice = {"attack": 30, "defence": 30, "damage": damage} | (
        {"knockback": roll} if roll else {}
    )
    blow(fight, dice, defence="parry")
    assert (state(fight)["damage"], "prone" in state(fight)["conditions"]) == (
        {},
        prone,
    )


@pytest.mark.parametrize(
    "location, damage, test, result, marks",
    [
        (19, 7, 35, "fighting", ["stunned"]),
        (19, 7, 25, "unconscious", ["stunned", "unconscious"]),
        (2, 7, 70, "fighting", ["stunned", "useless", "prone"]),
        (19, 12, 35, "unconscious", ["dying", "unconscious", "incapacitated"]),
        (19, 12, 70, "dead", ["dead"]),
        (2, 12, 35, "incapacitated", ["dying", "prone", "incapacitated"]),
        (2, 12, 70, "unconscious", ["dying", "prone", "unconscious", "incapacitated"]),
    ],
)
def test_wounds_and_their_tests(location, damage, test, result, marks):
    fight = duel(person("Ann", sword(damage="1D12")), [person("Bo"), person("Cy")])
    dice = {"attack": 30, "damage": damage, "location": location, "resilience": test}
    blow(fight, dice | ({"stun": 1} if damage == 7 else {}))
    assert (state(fight)["state"], state(fight)["conditions"]) == (result, marks)


def test_a_stun_counts_parries_and_carries_into_the_next_round():
    fight = idle(duel(), "Ann", "Bo")
    blow(
        fight, {"attack": 30, "damage": 7, "location": 19, "stun": 3, "resilience": 35}
    )
    idle(fight, "Bo")
    blow(fight, {"attack": 70, "defence": 70}, defence="parry")
    assert fight.round == 2
    idle(fight, "Ann")
    with pytest.raises(Refusal, match="stunned"):
        move(fight, by="Bo", attack="Ann")
    idle(fight, "Bo", "Ann")
    move(fight, {"attack": 70}, by="Bo", attack="Ann")


def test_the_dying_die_by_the_round():
    fight = duel(person("Ann", sword(damage="1D12")), [person("Bo"), person("Cy")])
    blow(fight, {"attack": 30, "damage": 12, "location": 19, "resilience": 35})
    while fight.round < 12:  # (CON 12 + POW 10) / 2 rounds
        assert state(fight)["state"] == "unconscious"
        idle(fight, fight.turn.name)
    assert state(fight)["state"] == "dead"


def test_the_helpless_take_an_automatic_critical():
    fight = duel(b=[person("Bo"), person("Cy")])
    move(fight, by="Bo", set={"state": "unconscious"})
    blow(fight, {"location": 11}, "Maximise Damage", "Bypass Parry")
    assert (state(fight)["damage"], fight.attacks) == ({"chest": 6}, 0)


def test_a_pulled_blow_is_halved_and_rounded_up():
    fight = blow(duel(), {"attack": 30, "damage": 7, "location": 11}, pulled=True)
    assert state(fight)["damage"] == {"chest": 2}


def test_situations_add_up():
    fight = duel(situation=["partial darkness"])
    dice = {"attack": 90, "defence": 90}
    blow(
        fight,
        dice,
        defence="parry",
        situation=["behind", "confined"],
        defender_situation="lower ground",
        modifier=5,
    )
    assert "Sword 55%" in said(fight) and "Shield 20%" in said(fight)


def test_aiming_loading_and_range():
    fight = duel(person("Ann", BOW), range=80)
    move(fight, by="Ann", do="aim", target="Bo")
    move(idle(fight, "Bo"), by="Ann", do="aim", target="Bo")
    assert "Short Bow 56%" in said(blow(idle(fight, "Bo"), {"attack": 90}))
    idle(fight, "Bo")
    with pytest.raises(Refusal, match="loaded first"):
        blow(fight, {"attack": 90})
    move(fight, by="Ann", do="load")
    move(idle(fight, "Bo"), by="Ann", set={"range": 81})
    assert "Short Bow 23%" in said(blow(fight, {"attack": 90}))
    with pytest.raises(Refusal, match="twice the Range"):
        blow(duel(person("Ann", BOW), range=161), {"attack": 90})


@pytest.mark.parametrize(
    "size, chance", [(3, 26), (5, 46), (20, 46), (21, 56), (31, 66)]
)
def test_the_size_of_a_missiles_target(size, chance):
    fight = duel(person("Ann", BOW), person("Bo", scores={"SIZ": size}), range=30)
    assert f"Bow {chance}%" in said(blow(fight, {"attack": 95}))


def test_only_a_shield_parries_a_missile():
    with pytest.raises(Refusal, match="Only a shield"):
        blow(duel(person("Ann", BOW), range=30), {"attack": 30}, defend_with="Sword")
    fight = duel(person("Ann", BOW), range=30)
    assert "Stops the blow" in said(
        blow(fight, {"attack": 30, "defence": 30}, defence="parry")
    )


def test_cover_takes_the_blow():
    fight = move(duel(), by="Bo", set={"cover": ["right leg"]})
    assert not state(blow(fight, {"attack": 30, "damage": 8, "location": 2}))["damage"]


def test_a_charge_takes_the_round_and_a_step_of_damage_modifier():
    fight = duel(person("Ann", damage_modifier="+1D2"), range=24)
    blow(fight, {"attack": 30, "damage": 1, "modifier": 4, "location": 11}, charge=True)
    assert (state(fight)["damage"], state(fight, "Ann")["actions_left"]) == (
        {"chest": 3},
        0,
    )
    with pytest.raises(Refusal, match="too far for a charge"):
        blow(duel(range=25), {}, charge=True)


def test_a_set_spear_strikes_first_with_the_chargers_modifier():
    spear = {"weapon": "Long Spear", "skill": 60}
    fight = duel(
        person("Ann", damage_modifier="+1D6"),
        person("Bo", spear, extra={"tactics": {"manoeuvres": "none"}}),
        range=20,
    )
    dice = {"attack": [30, 90], "damage": 1, "modifier": 6, "location": 11}
    blow(fight, dice, charge=True, defence="brace")
    assert state(fight, "Ann")["damage"] == {"chest": 6}


def test_a_rider_is_held_to_ride_strikes_high_and_is_hard_to_parry():
    fight = move(duel(person("Ann", skills={"Ride": 45})), by="Ann", do="mount")
    dice = {"attack": 45, "defence": 41, "damage": 3, "location": 1}
    blow(idle(fight, "Bo"), dice, defence="parry")
    assert "Sword 45%" in said(fight) and "Shield 40%" in said(fight)
    assert state(fight)["damage"] == {"chest": 1}


def test_a_grapple_holds_the_trunk_at_minus_20_until_it_is_broken():
    fight = blow(duel(), {"attack": 30, "location": 11}, with_="Unarmed", grapple=True)
    assert "Sword 40%" in said(move(fight, {"attack": 90}, by="Bo", attack="Ann"))
    blow(fight, {"attack": 30, "damage": 3}, with_="Unarmed")
    assert state(fight)["damage"] == {"chest": 1}
    move(fight, {"escape": 30, "the hold": 20}, by="Bo", do="break free")
    assert state(fight)["conditions"] == []


def test_a_leap_floors_its_target_for_1d3_actions():
    fight = duel(person("Ann", leaps=True))
    move(
        fight,
        {"attack": 30, "defence": 70, "lost": 1},
        by="Ann",
        do="leap",
        target="Bo",
    )
    with pytest.raises(Refusal, match="floored"):
        move(fight, by="Bo", do="stand")
    move(idle(fight, "Bo", "Ann"), by="Bo", do="stand")
    with pytest.raises(Refusal, match="too big"):
        big = person("Bo", scores={"SIZ": 24})
        move(duel(person("Ann", leaps=True), big), by="Ann", do="leap", target="Bo")


def test_reach_keeps_a_short_weapon_out_until_it_closes():
    long, short = person("Bo", SWORD | {"reach": "L"}), person(
        "Ann", SWORD | {"reach": "S"}
    )
    blow(duel(short, long), {"attack": 90})
    fight = duel(short, long, options=["reach"])
    with pytest.raises(Refusal, match="must close"):
        blow(fight, {"attack": 90})
    move(
        fight,
        {"evade": 30, "Bo's Evade": 20},
        by="Ann",
        do="close",
        target="Bo",
        defence="evade",
    )
    idle(fight, "Bo")
    with pytest.raises(Refusal, match="inside the reach"):
        blow(fight, {"attack": 30}, defend_with="Sword")


def general(damage, dice, **changes):
    broo = person("Bo", wounds="general", scores={"CON": 12, "SIZ": 16}, **changes)
    fight = duel(person("Ann", sword(damage="1D30")), broo)
    knock = {"knockback": 1} if damage > 16 else {}
    return state(blow(fight, {"attack": 30, "damage": damage} | dice | knock))


def test_general_hit_points():
    """14 Hit Points and a Critical Wound rating of 7, behind 2 AP."""
    assert general(9, {})["conditions"] == []
    assert general(10, {"critical wound": 3, "stun": 2})["conditions"] == ["stunned"]
    assert general(10, {"critical wound": 12, "stun": 2})["actions_left"] == 1
    assert (
        general(10, {"critical wound": 19, "stun": 1, "resilience": 41})["state"]
        == "dead"
    )
    assert general(22, {"critical wound": 1, "resilience": 40})["state"] == "fighting"
    assert (
        general(22, {"critical wound": 1, "resilience": 41})["state"] == "unconscious"
    )
    assert general(23, {})["state"] == "dead"


def test_underlings_die_at_zero_drop_to_a_critical_and_flee_at_half():
    mob = [person(name, wounds="underling") for name in ("Bo", "Cy", "Di", "Ed")]
    fight = blow(duel(b=mob), {"attack": 30, "damage": 8})
    assert [state(fight, n)["state"] for n in ("Bo", "Cy")] == ["dead", "fighting"]
    blow(idle(fight, "Cy", "Di", "Ed"), {"attack": 1, "damage": 1}, attack="Cy")
    assert [state(fight, n)["state"] for n in ("Cy", "Di")] == ["unconscious", "fled"]
    assert fight.winner == "Left"


def test_venom_regeneration_and_the_undead():
    fangs = sword(natural=True, venom="Blade Venom")
    fight = duel(person("Ann", fangs), person("Bo", regeneration=1), seed=1)
    blow(fight, {"attack": 30, "damage": 5, "location": 11})
    assert fight.fighters["Bo"].play.infections[0].name == "Blade Venom"
    assert state(idle(fight, "Bo", "Ann", "Bo", "Ann", "Bo"))["damage"] == {"chest": 2}
    fight = duel(person("Ann", fangs | {"damage": "1D12"}), person("Bo", undead=True))
    blow(fight, {"attack": 30, "damage": 12, "location": 17})
    assert (
        state(fight)["state"] == "fighting" and not fight.fighters["Bo"].play.infections
    )
    assert (
        state(blow(idle(fight, "Bo"), {"attack": 30, "damage": 12, "location": 19}))[
            "state"
        ]
        == "dead"
    )


def test_breath_reaches_several_and_must_recharge():
    fire = {"name": "Fire", "skill": 60, "damage": "1D6", "breath": 2, "recharge": 1}
    calm = {"tactics": {"defence": "none", "manoeuvres": "none"}}
    fight = duel(
        person("Ann", fire, extra=calm),
        [person(n, extra=calm) for n in ("Bo", "Cy", "Di")],
    )
    blow(
        fight,
        {"attack": [30, 30], "damage": [5, 6], "location": [11, 11]},
        with_="Fire",
    )
    assert [state(fight, n)["damage"] for n in ("Bo", "Cy", "Di")] == [
        {"chest": 3},
        {"chest": 4},
        {},
    ]
    with pytest.raises(Refusal, match="not ready again"):
        blow(idle(fight, "Bo", "Cy", "Di"), {}, with_="Fire")


def test_fear_and_flight_each_take_20_off():
    fight = duel(b=person("Bo", flies=20))
    assert "Sword 40%" in said(blow(fight, {"attack": 90}))

    fight = fight_of(person("Ann"), person("Bo", fear=60))
    move(fight, {"persistence": 70, "dread": 30}, initiative={"Ann": 9, "Bo": 1})
    assert "Sword 40%" in said(blow(fight, {"attack": 90}))
