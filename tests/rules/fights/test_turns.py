"""Initiative, turns, rounds, hands, spells, Hero Points and the GM's rulings."""

import pytest

from rules.errors import Refusal
from tests.helpers import sample_data
from tests.rules.fights.arena import (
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


def turns(fight, count):
    names = []
    for _ in range(count):
        names.append(fight.turn.name)
        idle(fight, fight.turn.name)
    return " ".join(names)


def alaric(**changes):
    return sample_data("alaric", name="Ann", **changes)


def test_initiative_adds_strike_rank_and_ties_go_to_dex():
    left = [
        person("A", strike_rank=13),
        person("B", strike_rank=10, scores={"DEX": 13}),
    ]
    fight = fight_of(left, [person("C", strike_rank=10), person("D", strike_rank=12)])
    move(fight, initiative={"A": 6, "B": 1, "C": 1, "D": 10})
    assert fight.as_json()["order"] == ["D", "A", "B", "C"]


def test_turns_go_round_until_nobody_has_an_action():
    fight = duel(b=person("Bo", combat_actions=1))
    assert (turns(fight, 4), fight.round) == ("Ann Bo Ann Ann", 2)
    with pytest.raises(Refusal, match="Ann's turn, not Bo's"):
        idle(fight, "Bo")


def test_the_extra_action_goes_by_the_hands_as_the_round_starts():
    kit = [{"weapon": "Mace"}, {"weapon": "Buckler"}]
    fight = duel(person("Ann", *kit, combat_actions=None))
    assert state(fight, "Ann")["actions_left"] == 3  # (12 + 10) / 2 gives 2
    move(fight, by="Ann", do="drop", with_="Buckler")
    assert state(fight, "Ann")["actions_left"] == 3
    turns(fight, 6)
    assert state(fight, "Ann")["actions_left"] == 2


def test_a_weapon_that_is_not_in_hand_takes_an_action_to_ready():
    kit = [{"weapon": "Mace", "skill": 60}, {"weapon": "Great Axe", "skill": 20}]
    fight = duel(person("Ann", *kit))
    with pytest.raises(Refusal, match="not in hand"):
        blow(fight, {}, with_="Great Axe")
    move(fight, by="Ann", do="ready", with_="great axe")
    blow(idle(fight, "Bo"), {"attack": 90}, with_="Great Axe")
    assert state(fight, "Ann")["holding"] == ["Great Axe"]


def test_arrows_come_off_the_sheet_and_run_out():
    archer = alaric(
        play={"gear": {"Short Bow": 1, "Arrow, Bodkin": 1}}, holding=["Short Bow"]
    )
    fight = blow(duel(archer | {"tactics": {}}, range=40), {"attack": 90})
    assert "Arrow, Bodkin" not in fight.fighters["Ann"].sheet.possessions
    with pytest.raises(Refusal, match="no ammunition"):
        move(idle(fight, "Bo"), by="Ann", do="load")


def test_the_surprised_only_defend_after_their_strike_rank_and_only_for_a_round():
    fight = duel(b=person("Bo", strike_rank=20), surprised=["Right"])
    assert fight.as_json()["order"] == ["Ann", "Bo"]
    with pytest.raises(Refusal, match="surprised"):
        blow(fight, {"attack": 90}, defence="parry")
    fight = duel(b=person("Bo", strike_rank=20), surprised=["Right"])
    assert "Sword 80%" in said(blow(fight, {"attack": 90}))
    blow(fight, {"attack": 90, "defence": 90}, defence="parry")
    assert (turns(fight, 2), fight.round) == ("Ann Bo", 2)


def test_a_delayer_cuts_in_or_loses_the_action():
    fight = move(duel(b=[person("Bo"), person("Cy")]), by="Ann", do="delay")
    idle(fight, "Bo", "Ann")
    assert (fight.turn.name, state(fight, "Ann")["actions_left"]) == ("Cy", 2)
    assert fight.as_json()["order"][0] == "Bo"
    fight = idle(move(duel(), by="Ann", do="delay"), "Bo")
    assert (fight.turn.name, state(fight, "Ann")["actions_left"]) == ("Ann", 2)


def test_a_guard_pays_for_one_parry_until_the_next_turn():
    fight = move(idle(duel(), "Ann"), by="Bo", do="guard")
    blow(fight, {"attack": 90, "defence": 90}, defence="parry")
    assert state(fight)["actions_left"] == 2


def test_outmanoeuvring_leaves_at_least_one_foe():
    fight = duel(b=[person("Bo"), person("Cy"), person("Di")])
    move(fight, {"evade": 30, "resist": [70, 35, 20]}, by="Ann", do="outmanoeuvre")
    with pytest.raises(Refusal, match="outmanoeuvred"):
        move(fight, by="Bo", attack="Ann")
    move(idle(fight, "Bo"), {"attack": 90}, by="Cy", attack="Ann")
    fight = duel(b=[person("Bo"), person("Cy")])
    move(fight, {"evade": 30, "resist": [70, 70]}, by="Ann", do="outmanoeuvre")
    move(fight, {"attack": 90}, by="Bo", attack="Ann")


def test_movement_is_shared_over_the_round():
    fight = duel(range=12)
    with pytest.raises(Refusal, match="must move first"):
        blow(fight, {})
    idle(move(fight, by="Ann", do="move", target="Bo", metres=5), "Bo")
    with pytest.raises(Refusal, match="must move first"):
        blow(fight, {})
    turns(fight, 4)
    blow(fight, {"attack": 90})


def caster(**spells):
    return person(
        "Ann", sword("Bleed"), common_magic=spells, skills={"Common Magic": 60}
    )


def test_a_spell_takes_half_its_magnitude_in_actions():
    fight = move(duel(caster(Bladesharp=3)), by="Ann", cast="Bladesharp")
    assert state(fight, "Ann")["effects"] == []
    move(idle(fight, "Bo"), {"cast": 30}, by="Ann", cast="Bladesharp")
    assert state(fight, "Ann")["magic_points"] == 7
    blow(idle(fight, "Bo"), {"attack": 75, "damage": 1, "location": 11})
    assert state(fight)["damage"] == {"chest": 2}


def test_a_serious_wound_tests_a_casters_concentration():
    fight = move(duel(caster(Bladesharp=3)), by="Ann", cast="Bladesharp")
    dice = {"attack": 30, "damage": 7, "location": 19, "stun": 1, "resilience": 35}
    move(fight, dice | {"concentration": 41}, by="Bo", attack="Ann")
    assert state(fight, "Ann")["conditions"] == ["stunned"]


def test_disruption_wounds_through_armour():
    dice = {"cast": 30, "resist": 70, "disruption": [2, 3], "location": 11}
    fight = move(
        duel(caster(Disruption=2)), dice, by="Ann", cast="Disruption", target="Bo"
    )
    assert state(fight)["damage"] == {"chest": 5}


def test_first_aid_steadies_a_dying_friend():
    fight = duel([person("Ann"), person("Cy")], seed=1)
    move(
        fight,
        {"resilience": 1},
        by="Cy",
        set={"wound": {"damage": 12, "location": "head"}},
    )
    move(fight, {"first aid": 20}, by="Ann", do="first aid", target="Cy")
    assert "stable" in state(fight, "Cy")["conditions"]
    assert "dying" not in state(fight, "Cy")["conditions"]
    assert "First Aid 20%" in said(fight) and state(fight, "Ann")["actions_left"] == 0


def heroic(name, *attacks, **changes):
    return person(name, *attacks, extra={"play": {"hero_points": 1}}, **changes)


def test_a_hero_point_buys_a_second_roll_an_action_or_a_lesser_wound():
    dice = {"attack": [90, 30], "damage": 3, "location": 11}
    fight = blow(duel(heroic("Ann")), dice, second_chance={"Ann": ["attack"]})
    assert state(fight)["damage"] and not fight.fighters["Ann"].hero_points
    fight = move(duel(b=heroic("Bo")), by="Bo", set={"actions": 0})
    blow(fight, {"attack": 30, "defence": 30}, defence="parry", last_chance=True)
    assert not state(fight)["damage"] and not fight.fighters["Bo"].hero_points
    fight = duel(person("Ann", sword(damage="1D12")), heroic("Bo"))
    blow(fight, {"attack": 30, "damage": 12, "location": 19, "resilience": 70})
    move(fight, {"stun": 1, "resilience": 35}, by="Bo", do="glancing blow")
    assert (state(fight)["state"], state(fight)["damage"]) == ("fighting", {"head": 9})
    assert fight.winner is None and fight.turn


def test_a_heroic_last_action():
    fight = duel(person("Ann", sword(damage="1D12")), heroic("Bo"))
    blow(fight, {"attack": 30, "damage": 12, "location": 2, "resilience": 35})
    move(
        fight,
        {"attack": 30, "damage": 5, "location": 11},
        by="Bo",
        do="last action",
        target="Ann",
    )
    assert (state(fight, "Ann")["damage"], state(fight)["state"]) == (
        {"chest": 3},
        "unconscious",
    )


def test_mighty_blow_takes_no_action_and_two_sizes():
    fight = move(
        duel(person("Ann", abilities=["Mighty Blow"])),
        by="Ann",
        invoke="mighty blow",
        with_="Sword",
    )
    blow(
        fight,
        {"attack": 30, "defence": 30, "damage": 8, "location": 11},
        defence="parry",
    )
    assert (state(fight)["damage"], state(fight, "Ann")["effects"]) == (
        {"chest": 2},
        [],
    )


def test_the_gm_sets_any_figure_condition_or_turn_and_the_log_says_so():
    ruling = {
        "damage": {"Head": 3},
        "figures": {"Sword": 90},
        "fatigue": "winded",
        "turn": "Bo",
    }
    fight = move(duel(), by="Bo", set=ruling)
    assert said(fight).count("By the GM's ruling") == 4
    assert "Sword 80%" in said(move(fight, {"attack": 95}, by="Bo", attack="Ann"))
    assert "(typed)" in fight.roller.log() and state(fight)["damage"] == {"head": 3}
    move(fight, by="Bo", set={"state": "dead"})
    assert fight.winner == "Left"
    assert state(move(fight, by="Bo", set={"state": "fighting"}))["state"] == "fighting"


def test_a_round_starts_with_the_first_who_is_standing():
    fight = duel([person("Ann"), person("Cy")])
    move(fight, by="Ann", set={"state": "dead"})
    assert (turns(fight, 7), fight.round) == ("Bo Cy Bo Cy Bo Cy Bo", 2)


def test_new_initiative_between_rounds_gives_the_turn_to_the_highest():
    fight = duel()
    turns(fight, 6)
    assert move(fight, initiative={"Ann": 1, "Bo": 9}).turn.name == "Bo"


def test_new_initiative_in_mid_round_moves_no_turn_and_ticks_nothing():
    fight = idle(duel(), "Ann")
    move(fight, by="Ann", set={"conditions": [{"name": "blind", "rounds": 1}]})
    move(fight, initiative={"Ann": 1, "Bo": 9})
    move(fight, by="Ann", set={"initiative": 99})
    assert (fight.turn.name, fight.round, state(fight, "Ann")["conditions"]) == (
        "Bo",
        1,
        ["blind"],
    )


def test_someone_hidden_has_no_turn_and_shows_on_attacking():
    fight = duel(b=[person("Bo"), person("Cy", extra={"hidden": True})])
    assert turns(fight, 3) == "Ann Bo Ann"
    move(fight, {"attack": 90}, by="Cy", attack="Ann")
    assert turns(fight, 2) == "Bo Cy"
