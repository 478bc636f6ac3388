"""Spending and regaining Magic Points."""

from attrs import frozen

from rules.actions import Action
from rules.durations import MINUTE
from rules.errors import Refusal
from rules.legend import d100
from rules.legend.play import events, rolls, states
from rules.legend.play.states import Who, play_of
from rules.legend.sheet import LegendSheet
from rules.legend.state import Condition
from rules.legend.terms import Modifier
from rules.names import counted

FAINT = 21  # minutes, less CON


def afford(sheet: LegendSheet, points: int) -> int:
    have = sheet.now["magic_points"].value
    if points > have:
        raise Refusal(
            f"That takes {counted(points, 'Magic Point')}, and you have {have}."
        )
    return have


def spent(sheet: LegendSheet) -> int:
    return sheet.attributes["magic_points"].value - sheet.now["magic_points"].value


def _change(who: Who, change: int) -> int:
    left = who.sheet.now["magic_points"].value + change
    play_of(who).magic_points_spent = spent(who.sheet) - change
    who.note(events.PointsChanged("Magic Point", change, left))
    return left


def spend(who: Who, points: int) -> None:
    """Spending the last one tires, or makes one faint."""
    afford(who.sheet, points)
    if not points or _change(who, -points):
        return
    resilience = rolls.chance(who.sheet, "Resilience")
    if (
        rolls.shrugs_off(who, "Resilience", "Fainting")
        or rolls.roll(who, resilience).level <= d100.SUCCESS
    ):
        states.tire(who, 1)
    else:
        minutes = max(1, FAINT - who.sheet.scores["CON"])
        states.begin(who, Condition("unconscious", seconds=minutes * MINUTE))


def spend_up_to(who: Who, points: int) -> None:
    """For a cost that falls due after something may have changed POW."""
    spend(who, min(points, who.sheet.now["magic_points"].value))


def regain(who: Who, points: int) -> None:
    """As many of them as there is room for."""
    if points := min(points, spent(who.sheet)):
        _change(who, points)


@frozen
class ChangeMagicPoints(Action):
    change: Modifier

    def apply(self, who: Who) -> None:
        if self.change < 0:
            spend(who, -self.change)
        elif self.change > spent(who.sheet):
            raise Refusal(
                f"You have spent only {counted(spent(who.sheet), 'Magic Point')}."
            )
        else:
            regain(who, self.change)
