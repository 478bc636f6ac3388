"""Wounds to a creature with one total of Hit Points: General Hit Points with their
Critical Wounds, and underlings."""

from typing import NamedTuple

from rules.durations import ROUND
from rules.legend.anatomy import POOL
from rules.legend.play import events, rolls, states
from rules.legend.play.actor import Who
from rules.legend.state import Condition
from rules.legend.terms import share


class Row(NamedTuple):
    to: int
    result: str
    stuns: bool = False  # Its actions are lost. Otherwise it only cannot attack.
    prone: bool = False
    risk: str = ""  # what a failed test of Resilience brings
    disables: str = ""


CRITICAL_WOUNDS = (
    Row(2, "dazed"),
    Row(4, "dazed, and knocked back 1 m"),
    Row(6, "dazed, and knocked down", prone=True),
    Row(7, "dazed, and may pass out", risk="unconscious"),
    Row(9, "stunned", stuns=True),
    Row(11, "stunned, and knocked back 1 m", stuns=True),
    Row(13, "stunned, and knocked down", stuns=True, prone=True),
    Row(14, "stunned, and may pass out", stuns=True, risk="unconscious"),
    Row(15, "an arm is disabled", disables="arm"),
    Row(16, "a leg is disabled", prone=True, disables="leg"),
    Row(17, "a wound to the belly", stuns=True, risk="dead"),
    Row(18, "a wound to the chest", stuns=True, risk="dead"),
    Row(19, "a wound to the head", stuns=True, risk="dead"),
)


def critical_rating(who: Who) -> int:
    return share(who.figures.body[POOL].hit_points, 2)


def left(who: Who) -> int:
    return who.figures.body[POOL].hit_points - who.play.damage.get(POOL, 0)


def suffer(who: Who, injury: int, critical: bool) -> None:
    """What follows from damage that has just come off the total."""
    who.scratched()
    traits = who.figures.traits
    if who.play.has("dead"):
        return
    if traits.wounds == "underling" or traits.undead:
        if left(who) <= 0:
            states.begin(who, Condition("dead"))
        elif critical and traits.wounds == "underling":
            states.begin(who, Condition("dead" if traits.undead else "unconscious"))
    elif left(who) <= -critical_rating(who):
        states.begin(who, Condition("dead"))
    elif injury:
        if injury > critical_rating(who):
            _critical_wound(who, injury if critical else 0)
        keep_conscious(who)


def keep_conscious(who: Who) -> None:
    """Tested on each wound and each round, at 0 Hit Points or less."""
    if left(who) > 0 or who.play.has("dead") or who.play.has("dying"):
        return
    if who.play.has("unconscious") or not rolls.passes(who, "Resilience"):
        rounds = share(critical_rating(who), who.figures.actions)
        states.begin(who, Condition("unconscious", POOL))
        states.begin(who, Condition("dying", POOL, rounds * ROUND))


def _critical_wound(who: Who, bonus: int) -> None:
    rolled = who.roller.die(20, "Critical wound") - who.armour(POOL) + bonus
    if rolled < 1:
        return
    row = next((row for row in CRITICAL_WOUNDS if rolled <= row.to), None)
    who.note(events.CriticalWound(rolled, row.result if row else "fatal"))
    if row is None:
        return states.begin(who, Condition("dead"))
    actions = who.roller.die(3, "Stun")
    dazed = who.forfeit(actions) if row.stuns else Condition("stunned", actions=actions)
    if dazed:
        states.begin(who, dazed)
    if row.prone:
        states.begin(who, Condition("prone"))
    for location, spot in who.figures.spots.items():
        if spot.part == row.disables and location not in who.hindrance.disabled:
            states.begin(who, Condition("useless", location))
            break
    if row.risk and not rolls.passes(who, "Resilience"):
        states.begin(who, Condition(row.risk))
