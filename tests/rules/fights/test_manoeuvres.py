"""Each of the 25 manoeuvres, and each result of the three fumble tables."""

import pytest

from rules.errors import Refusal
from tests.helpers import LEGEND
from tests.rules.fights.arena import (
    SHIELD,
    blow,
    duel,
    idle,
    move,
    person,
    said,
    state,
    sword,
)

HIT = {"attack": 30, "damage": 5, "location": 11}
CRITICAL = HIT | {"attack": 6}
PARRIED_MISS = {"attack": 70, "defence": 30}
FIST = {"name": "Claw", "skill": 60, "damage": "1D6", "size": "M", "natural": True}


def armed(*manoeuvres, **changes):
    return duel(person("Ann", sword(*manoeuvres, **changes), SHIELD))


def defend(fight, dice, *manoeuvres, **keys):
    return blow(fight, dice, *manoeuvres, **{"defence": "parry"} | keys)


def marks(fight, name="Bo"):
    return state(fight, name)["conditions"]


def test_bash_opponent():
    fight = blow(
        duel(), HIT | {"damage": 6, "resist": 21}, "Bash Opponent", obstacle=True
    )
    assert "driven back 2 m" in said(fight) and marks(fight) == ["prone"]
    assert not marks(blow(duel(), HIT | {"resist": 20}, "Bash Opponent", obstacle=True))


def test_bleed():
    fight = blow(armed("Bleed"), HIT | {"resist": 25}, "Bleed")
    assert marks(fight) == ["bleeding"]
    assert state(idle(fight, "Bo", "Ann", "Bo", "Ann", "Bo"))["fatigue"] == "Winded"
    assert not marks(blow(armed("Bleed"), HIT | {"resist": 35}, "Bleed"))
    assert not marks(blow(armed("Bleed"), HIT | {"damage": 2}, "Bleed"))


def test_blind_opponent():
    dice = {"attack": 70, "defence": 6, "resist": 55, "stun": 2}
    fight = defend(duel(), dice, "Blind Opponent")
    assert (
        "Shield 60%" in said(fight)
        and fight.fighters["Ann"].play.conditions[0].actions == 2
    )


def test_bypass_armour_takes_the_greater_of_worn_and_natural():
    assert state(blow(duel(), CRITICAL, "Bypass Armour"))["damage"] == {"chest": 5}
    fight = blow(duel(b=person("Bo", armour=3)), CRITICAL, "Bypass Armour")
    assert state(fight)["damage"] == {"chest": 3}


def test_bypass_parry():
    dice = {"attack": 6, "defence": 30, "damage": 7, "location": 11}
    fight = defend(duel(), dice, "Bypass Parry", defend_with="Sword")
    assert state(fight)["damage"] == {"chest": 2}


def test_change_range():
    fight = defend(duel(), PARRIED_MISS, "Change Range")
    assert state(move(fight, by="Bo", do="flee"))["state"] == "fled"
    fight = defend(duel(), PARRIED_MISS)
    move(fight, {"evade": 70, "Ann's Evade": 30}, by="Bo", do="flee")
    assert state(fight)["state"] == "fighting"


def test_choose_location():
    fight = blow(
        duel(), {"attack": 30, "damage": 5}, "Choose Location", location="HEAD"
    )
    assert state(fight)["damage"] == {"head": 3}


def test_damage_weapon():
    dice = {"attack": 30, "defence": 70, "damage": 7}
    fight = defend(duel(), dice, "Damage Weapon", defend_with="Sword")
    assert (fight.fighters["Bo"].play.weapon_damage, state(fight)["damage"]) == (
        {"Sword": 3},
        {},
    )
    defend(idle(fight, "Bo"), dice, "Damage Weapon", defend_with="Sword")
    assert state(fight)["holding"] == ["Shield"]
    fight = defend(
        duel(), PARRIED_MISS | {"damage": 5}, "Damage Weapon", defend_with="Sword"
    )
    assert fight.fighters["Ann"].play.weapon_damage == {"Sword": 1}


@pytest.mark.parametrize(
    "hands, roll, kept", [(1, 35, True), (1, 61, False), (2, 80, True)]
)
def test_disarm_opponent(hands, roll, kept):
    fight = duel(person("Ann", sword(hands=hands)))
    defend(fight, PARRIED_MISS | {"resist": roll}, "Disarm Opponent")
    assert state(fight, "Ann")["holding"] == (["Sword"] if kept else [])


def test_a_dropped_weapon_takes_two_actions_to_get_back():
    fight = idle(defend(duel(), PARRIED_MISS | {"resist": 90}, "Disarm Opponent"), "Bo")
    with pytest.raises(Refusal, match="dropped"):
        blow(fight, {}, with_="Sword")
    ann = state(move(fight, by="Ann", do="pick up", with_="Sword"), "Ann")
    assert (ann["actions_left"], sorted(ann["holding"])) == (0, ["Shield", "Sword"])


def test_enhance_parry():
    dice = {"attack": 30, "defence": 6, "damage": 8}
    assert not state(defend(armed(size="H"), dice, "Enhance Parry"))["damage"]


def test_entangle():
    fight = blow(armed("Entangle"), HIT | {"location": 13}, "Tangle")
    with pytest.raises(Refusal, match="arm that cannot be used"):
        move(fight, by="Bo", attack="Ann", with_="Sword")
    move(idle(fight, "Bo"), {"resist": 70}, by="Ann", do="trip")
    assert marks(fight) == ["prone", "entangled"]


def test_grip():
    fight = blow(duel(person("Ann", FIST)), HIT, "Grip")
    for keys, text in (
        ({"do": "flee"}, "cannot run"),
        ({"attack": "Ann", "with_": "Sword"}, "gripped"),
    ):
        with pytest.raises(Refusal, match=text):
            move(fight, by="Bo", **keys)
    assert not marks(
        move(fight, {"escape": 30, "the hold": 70}, by="Bo", do="break free")
    )


def test_impale():
    fight = blow(armed("Impale"), HIT | {"damage": [3, 5]}, "Impale")
    assert state(fight)["damage"] == {"chest": 3}
    with pytest.raises(Refusal, match="stuck"):
        move(fight, {"attack": 30}, by="Bo", attack="Ann", defend_with="Sword")
    fight = blow(armed("Impale"), HIT | {"damage": [3, 5]}, "Impale")
    assert "Sword 40%" in said(move(fight, {"attack": 90}, by="Bo", attack="Ann"))
    move(fight, {"brawn": 40, "damage": 2}, by="Ann", do="pull out")
    assert (state(fight)["damage"], marks(fight), marks(fight, "Ann")) == (
        {"chest": 5},
        [],
        [],
    )


def test_maximise_damage():
    dice = {"attack": 6, "damage": 1, "location": 11}
    assert state(blow(armed(damage="2D4"), dice, "Maximise Damage"))["damage"] == {
        "chest": 3
    }
    fight = blow(
        armed(damage="2D4"), {"attack": 6, "location": 11}, *["Maximise Damage"] * 2
    )
    assert state(fight)["damage"] == {"chest": 6}


def test_overextend_opponent_stacks():
    fight = defend(duel(), {"attack": 70, "defence": 6}, *["Overextend Opponent"] * 2)
    for _ in range(2):
        idle(fight, "Bo")
        with pytest.raises(Refusal, match="off balance"):
            blow(fight, {})
        idle(fight, "Ann")
    blow(fight, {"attack": 90})


def test_pin_weapon_and_slip_free():
    fight = defend(duel(), {"attack": 70, "defence": 6}, "Pin Weapon")
    assert marks(fight, "Ann") == ["pinned"]
    move(
        fight,
        PARRIED_MISS,
        by="Bo",
        attack="Ann",
        defend_with="Shield",
        manoeuvres=["Slip Free"],
    )
    assert marks(fight, "Ann") == []


def test_redirect_blow():
    dice = {"attack": 30, "defence": 6, "damage": 8}
    fight = defend(armed(size="H"), dice, "Redirect Blow", location="left leg")
    assert state(fight)["damage"] == {"left_leg": 2}


def test_regain_footing():
    fight = move(duel(), by="Bo", set={"conditions": ["prone"]})
    assert not marks(defend(fight, {"attack": 90, "defence": 30}, "Regain Footing"))


def test_riposte_cuts_in_and_the_turn_stays():
    fight = duel(b=[person("Cy", strike_rank=11), person("Bo", strike_rank=1)])
    move(fight, by="Ann", set={"turn": "Ann"})
    defend(fight, PARRIED_MISS, "Riposte")
    assert fight.as_json()["turn"] == "Bo"
    move(fight, {"attack": 90}, by="Bo", attack="Ann")
    assert (fight.as_json()["turn"], state(fight)["actions_left"]) == ("Cy", 1)


def test_stand_fast():
    dice = {"attack": 30, "defence": 6, "damage": 20}
    assert "knocked" not in said(defend(armed(damage="1D20"), dice, "Stand Fast"))


@pytest.mark.parametrize(
    "location, mark", [(11, "stunned"), (19, "unconscious"), (2, "useless")]
)
def test_stun_location(location, mark):
    dice = HIT | {"location": location, "resist": 70}
    fight = blow(armed("Stun Location"), dice, "Stun Location")
    [condition] = fight.fighters["Bo"].play.conditions
    assert (condition.name, condition.actions) == (mark, 3)


@pytest.mark.parametrize("damage, lost, taken", [(2, 0, 0), (3, 1, 0), (7, 2, 3)])
def test_sunder(damage, lost, taken):
    fight = blow(armed("Sunder"), HIT | {"damage": damage}, "Sunder")
    bo = fight.fighters["Bo"]
    assert (bo.sheet.body["chest"].armour.value, bo.play.damage.get("chest", 0)) == (
        2 - lost,
        taken,
    )


def test_take_weapon():
    fight = duel(person("Ann", {"weapon": "Mace", "skill": 60}), person("Bo", SHIELD))
    defend(fight, PARRIED_MISS | {"resist": 90}, "Take Weapon", defend_with="Unarmed")
    assert "Mace" in state(fight)["holding"] and not state(fight, "Ann")["holding"]


@pytest.mark.parametrize(
    "body, roll, prone",
    [("Humanoid", 46, True), ("Humanoid", 35, False), ("Quadruped", 60, False)],
)
def test_trip_opponent(body, roll, prone):
    fight = blow(
        duel(b=person("Bo", body=body)), HIT | {"resist": roll}, "Trip Opponent"
    )
    assert marks(fight) == (["prone"] if prone else [])


def test_every_manoeuvre_has_a_test():
    tested = " ".join(globals())
    for name in LEGEND.base_book.manoeuvres:
        assert name.lower().replace(" ", "_") in tested


@pytest.mark.parametrize(
    "name, dice, foe, cause",
    [
        ("Bypass Armour", HIT, {}, "needs a critical"),
        ("Maximise Damage", HIT, {}, "needs a critical"),
        ("Impale", HIT, {}, "weapon that lists it"),
        ("Riposte", HIT, {}, "not for an attacker"),
        ("Grip", HIT, {}, "unarmed"),
        ("Bash Opponent", HIT, {"scores": {"SIZ": 25}}, "twice one's SIZ"),
        ("Disarm Opponent", HIT, {"scores": {"STR": 25}}, "twice one's STR"),
        ("Disarm Opponent", HIT, {"attacks": [FIST]}, "needs a weapon"),
        ("Pin Weapon", PARRIED_MISS, {}, "needs a critical"),
        ("Choose Location", PARRIED_MISS, {}, "not for a defender"),
        ("Regain Footing", PARRIED_MISS, {}, "prone"),
        ("Slip Free", PARRIED_MISS, {}, "entangled"),
        ("Take Weapon", PARRIED_MISS, {}, "unarmed"),
        ("Riposte", PARRIED_MISS, {"combat_actions": 1}, "needs a Combat Action"),
    ],
)
def test_what_is_not_legal_is_refused_with_the_rule(name, dice, foe, cause):
    with pytest.raises(Refusal, match=cause):
        defence = "parry" if "defence" in dice else "none"
        blow(duel(b=person("Bo", **foe)), dice, name, defence=defence)


def fumbled(weapon, face, dice, friend=False):
    left = [person("Ann", weapon), *([person("Cy")] if friend else [])]
    fight = duel(left, range=20 if weapon.get("ranged") else 0)
    blow(fight, {"attack": 100, "fumble": face} | dice, with_=weapon["name"])
    ann, play = state(fight, "Ann"), fight.fighters["Ann"].play
    return ann | {
        "harm": play.weapon_damage,
        "bare": fight.fighters["Ann"].stance.bare,
        "friend": state(fight, "Cy")["damage"] if friend else None,
    }


BLADE = sword()
SLING = sword(ranged=True, range=50, hands=2)
STRAY = {"damage": 5, "location": 11}


@pytest.mark.parametrize(
    "weapon, faces, dice, expected",
    [
        (BLADE, (1, 3), {}, {"conditions": ["off balance"]}),
        (BLADE, (4, 6), {}, {"holding": []}),
        (BLADE, (7, 9), {"lost": 2}, {"actions_left": 0, "conditions": []}),
        (BLADE, (10, 12), {"damage": 5}, {"harm": {"Sword": 5}}),
        (BLADE, (13, 14), {"lost": 1}, {"actions_left": 1, "conditions": ["prone"]}),
        (BLADE, (15, 16), {"location": 19}, {"bare": ("head",)}),
        (BLADE, (17, 18), STRAY, {"damage": {"chest": 3}}),
        (BLADE, (17, 18), STRAY, {"damage": {}, "friend": {"chest": 3}}),
        (FIST, (1, 3), {}, {"conditions": ["off balance"]}),
        (FIST, (4, 6), {}, {"conditions": ["numb"]}),
        (FIST, (7, 9), {"lost": 1}, {"actions_left": 1}),
        (FIST, (10, 12), {"damage": 3}, {"damage": {"right_arm": 3}}),
        (FIST, (13, 14), {"lost": 1}, {"conditions": ["prone"]}),
        (FIST, (15, 16), {"stun": 1, "resilience": 30}, {"damage": {"right_arm": 4}}),
        (FIST, (17, 18), STRAY, {"friend": {"chest": 3}}),
        (SLING, (1, 3), {}, {"actions_left": 1}),
        (SLING, (4, 6), {}, {"holding": []}),
        (SLING, (7, 9), {"lost": 2}, {"actions_left": 0}),
        (SLING, (10, 12), {}, {"holding": []}),
        (SLING, (13, 14), {"damage": 2}, {"harm": {"Sword": 2}}),
        (SLING, (15, 16), STRAY, {"friend": {"chest": 3}}),
        (SLING, (17, 18), STRAY, {"damage": {"chest": 3}}),
        (BLADE, ([19, 20, 1, 4],), {}, {"conditions": ["off balance"], "holding": []}),
        (BLADE, ([20, 1, 4, 7],), {"lost": 1}, {"actions_left": 1, "holding": []}),
    ],
)
def test_fumbles(weapon, faces, dice, expected):
    for face in faces:
        found = fumbled(weapon, face, dice, "friend" in expected)
        assert {name: found[name] for name in expected} == expected


def test_lost_actions_carry_into_the_next_round():
    fight = blow(duel(), {"attack": 100, "fumble": 7, "lost": 3})
    assert state(idle(fight, "Bo", "Bo", "Bo"), "Ann")["actions_left"] == 2


def test_an_impaling_weapons_penalty_is_gone_before_it_tears_the_wound():
    fight = blow(armed("Impale"), HIT | {"damage": [5, 5]}, "Impale")
    idle(fight, "Bo")
    # 40% with no penalty: 35 is a success, and beats the attack's 30.
    dice = {"brawn": 10, "damage": 5, "stun": 1, "resilience": 35}
    move(fight, dice, by="Ann", do="pull out")
    assert state(fight)["state"] == "fighting"


def test_a_riposte_that_is_not_made_is_no_extra_turn():
    fight = defend(duel(), PARRIED_MISS, "Riposte")
    assert idle(fight, "Bo").as_json()["turn"] == "Ann"


def test_a_stun_to_the_head_counts_on_into_the_next_round():
    fight = duel(person("Ann", sword("Stun Location")), [person("Bo"), person("Cy")])
    move(fight, by="Bo", set={"actions": 1})
    blow(fight, HIT | {"location": 20, "resist": 90}, "Stun Location")
    states = {}
    while fight.round < 3:
        states[fight.round] = state(fight)["state"]
        idle(fight, fight.actor.name)
    # 3 damage: the one action that Bo had left, and two of the next round's.
    assert (states[2], state(fight)["state"]) == ("unconscious", "fighting")


def test_a_useless_tail_cannot_strike():
    lizard = person("Bo", FIST, FIST | {"name": "Tail"}, body="Tailed Humanoid")
    fight = idle(duel(b=lizard), "Ann")
    useless = {"name": "useless", "location": "Tail"}
    move(fight, by="Bo", set={"conditions": [useless]})
    with pytest.raises(Refusal, match="Tail cannot be used"):
        move(fight, {"attack": 90}, by="Bo", attack="Ann", with_="Tail")
