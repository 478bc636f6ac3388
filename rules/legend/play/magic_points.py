"""Spending and regaining Magic Points."""

from attrs import frozen

from rules.actions import Action
from rules.durations import MINUTE
from rules.errors import Refusal
from rules.legend.play import events, rolls, states
from rules.legend.play.actor import Who
from rules.legend.state import Condition
from rules.legend.terms import Modifier
from rules.names import counted

FAINT = 21  # minutes, less CON


def afford(who: Who, points: int) -> None:
    if points > who.magic_points:
        cost = counted(points, "Magic Point")
        raise Refusal(f"That takes {cost}, and you have {who.magic_points}.")


def spent(who: Who) -> int:
    return who.figures.magic_points - who.magic_points


def _change(who: Who, change: int) -> int:
    left = who.magic_points + change
    who.play.magic_points_spent = spent(who) - change
    who.note(events.PointsChanged("Magic Point", change, left))
    return left


def spend(who: Who, points: int) -> None:
    """Spending the last one tires, or makes one faint."""
    afford(who, points)
    if not points or _change(who, -points):
        return
    if rolls.shrugs_off(who, "Resilience", "Fainting") or rolls.passes(
        who, "Resilience"
    ):
        states.tire(who, 1)
    else:
        minutes = max(1, FAINT - who.figures.scores["CON"])
        states.begin(who, Condition("unconscious", seconds=minutes * MINUTE))


def spend_up_to(who: Who, points: int) -> None:
    """For a cost that falls due after something may have changed POW."""
    spend(who, min(points, who.magic_points))


def regain(who: Who, points: int) -> None:
    """As many of them as there is room for."""
    if points := min(points, spent(who)):
        _change(who, points)


@frozen
class ChangeMagicPoints(Action):
    change: Modifier

    def apply(self, who: Who) -> None:
        if self.change < 0:
            spend(who, -self.change)
        elif self.change > spent(who):
            raise Refusal(f"You have spent only {counted(spent(who), 'Magic Point')}.")
        else:
            regain(who, self.change)
