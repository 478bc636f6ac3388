import pytest

from rules.errors import Refusal
from tests.helpers import sample_data
from tests.rules.fights.arena import fight_of, move, said, state


def beast(name, kind="melee", **changes):
    creature = {
        "talents": {"BOD": 3, "WIL": 1},
        "resistance": 2,
        "defences": {"parry": 3, "dodge": 2, "catch": -1},
        "attacks": [{"name": "Spear", "kind": kind, "total": 4, "damage": 8}],
    }
    return {"name": name, "creature": creature | changes}


def round_of(ann=2, bo=2, left=None, right=None, **keys):
    fight = fight_of(left or beast("Ann"), right or beast("Bo"), "dnet", **keys)
    return move(fight, declare={"Ann": ann, "Bo": bo})


def strike(fight, roll, checks=(0, 0), **keys):
    dice = {"attack": roll} | dict(zip(("unconscious", "death"), checks))
    return move(fight, dice, **{"by": "Ann", "attack": "Bo"} | keys)


@pytest.mark.parametrize(
    "ann, bo, defence, td",
    [
        (2, 2, "parry", 3),
        (1, 2, "dodge", 2),
        (3, 1, "catch", 4),
        (2, 4, "parry", -7),
        (2, 1, "none", -5),
    ],
)
def test_declared_actions_bear_on_attack_and_defence(ann, bo, defence, td):
    total = 4 - 5 * (ann - 2)
    assert state(strike(round_of(ann, bo), td - total, defence=defence))["injury"] == 6
    assert (
        state(strike(round_of(ann, bo), td - total - 1, (), defence=defence))["injury"]
        == 0
    )


def test_the_margin_adds_to_damage_unless_that_is_turned_off():
    assert state(strike(round_of(), 4, defence="parry"))["injury"] == 11
    assert (
        state(strike(round_of(options=["no margin"]), 4, defence="parry"))["injury"]
        == 6
    )


def test_one_dodge_meets_two_attacks():
    fight = round_of(3, 1)
    for _ in range(2):
        strike(fight, -9, (), defence="dodge")
    with pytest.raises(Refusal, match="no declared action"):
        strike(fight, -9, (), defence="dodge")


@pytest.mark.parametrize(
    "metres, td", [(10, 0), (11, 5), (50, 5), (100, 10), (101, 15)]
)
def test_range_and_size(metres, td):
    fight = round_of(
        left=beast("Ann", "archery"), right=beast("Bo", size=-2), range=metres
    )
    assert f"TD {-5 + td - 2}" in said(strike(fight, -30, ()))


@pytest.mark.parametrize(
    "checks, result",
    [((1, -13), "fighting"), ((0, -13), "unconscious"), ((1, -14), "dead")],
)
def test_both_checks(checks, result):
    """30 injury, against 25 + 3 + 1 and 40 + 3."""
    assert state(strike(round_of(), 15, checks))["state"] == result


def test_the_fallen_use_what_they_declared():
    fight = strike(round_of(1, 1), 15, (-20, -30))
    assert not fight.is_over
    strike(fight, 15, (-20, -30), by="Bo", attack="Ann")
    assert fight.is_over and fight.winner is None


def test_quality_checks_are_an_option():
    def soldier(name, quality):
        weapons = [{"name": "Sword", "impact": 8, "quality": quality}]
        armour = [{"name": "Mail", "resistance": 2}]
        return {
            "name": name,
            "creature": {"kind": "Human"},
            "weapons": weapons,
            "armour": armour,
        }

    def fight(**keys):
        return round_of(left=soldier("Ann", 4), right=soldier("Bo", 2), **keys)

    parry = {"by": "Ann", "attack": "Bo", "defence": "parry"}
    move(fight(), {"attack": -1}, **parry)
    broken = move(fight(options=["quality"]), {"attack": -1, "quality": 5}, **parry)
    assert broken.fighters["Bo"].play.broken == ["Sword #1"]
    dice = {"attack": 0, "unconscious": 0, "death": 0, "quality": 4}
    assert "Mail, Quality 3: rolled 4, damaged" in said(
        move(fight(options=["quality"]), dice, **parry)
    )


def test_a_spell_leaves_a_modifier_that_runs_out():
    fight = round_of(left=sample_data("scout", name="Ann"))
    spell = {"modifier": -3, "rounds": 1}
    move(fight, {"cast": 30}, by="Ann", cast="Hex", target="Bo", spell=spell)
    assert "Spear +1" in said(strike(fight, -30, (), by="Bo", attack="Ann"))
    move(fight, declare={})
    assert (fight.round, state(fight)["effects"]) == (2, [])
