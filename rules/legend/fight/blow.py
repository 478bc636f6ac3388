"""One attack, as it goes from the dice to the wound."""

from typing import Protocol

from rules.legend.d100 import FAILURE
from rules.legend.fight.fighter import Fighter
from rules.legend.fight.records import Move
from rules.legend.figures import Arms
from rules.legend.play.rolls import Strike


class Blow:
    # Most blows keep most of these, so a new one sets only the few that it must.
    chance = roll = 0
    level = FAILURE
    defence = "none"  # or parry, evade, brace, or slip when closing or disengaging
    guard: Arms | None = None
    their_chance = their_roll = 0
    their_level = FAILURE
    hits = False
    chosen: tuple[str, ...] = ()  # manoeuvres
    modifier: str | None = None  # a Damage Modifier in place of the weapon's

    def __init__(self, who: Fighter, foe: Fighter, arms: Arms, move: Move) -> None:
        self.who, self.foe, self.arms, self.move = who, foe, arms, move

    def strike_of(self, winner: Fighter) -> Strike:
        """What the loser's tests are opposed to."""
        if winner is self.who:
            return "the attack", self.chance, self.roll
        return "the defence", self.their_chance, self.their_roll

    def other(self, fighter: Fighter) -> Fighter:
        return self.foe if fighter is self.who else self.who

    def arms_of(self, fighter: Fighter) -> Arms | None:
        return self.arms if fighter is self.who else self.guard


class Answers(Protocol):
    """Whoever makes the choices within a blow: people, a file or tactics."""

    def defend(self, blow: Blow) -> None:
        """Sets the blow's `defence` and `guard`."""

    def parries_miss(self, blow: Blow) -> bool:
        ...

    def manoeuvres(self, blow: Blow, winner: Fighter, count: int) -> tuple[str, ...]:
        ...

    def location(self, blow: Blow, chooser: Fighter) -> str:
        ...

    def counter(self, who: Fighter, foe: Fighter) -> str:
        """How `foe` meets closing or disengaging: evade, strike or none."""
