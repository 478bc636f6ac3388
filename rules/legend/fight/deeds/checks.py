"""What every deed starts with."""

from collections.abc import Callable

from rules.errors import Refusal
from rules.legend.fight.fighter import Fighter
from rules.legend.fight.records import Move

Doing = Callable[[], object]


def need(holds: object, fault: str) -> None:
    if not holds:
        raise Refusal(fault)


def target_of(who: Fighter, move: Move) -> Fighter:
    target: Fighter = who.fight.named(move.target or who.stance.target, "target")
    return target
