"""One attack, as it goes from the dice to the wound."""

from typing import Protocol

from rules.legend.d100 import FAILURE
from rules.legend.fight.fighter import Fighter
from rules.legend.fight.records import Move
from rules.legend.figures import Arms
from rules.legend.play.rolls import Strike


class Blow:
    __slots__ = (
        *("who", "foe", "arms", "move", "chance", "roll", "level", "defence", "guard"),
        *("their_chance", "their_roll", "their_level", "hits", "chosen", "modifier"),
    )

    def __init__(
        self, who: Fighter, foe: Fighter, arms: Arms, move: Move, chance: int
    ) -> None:
        self.who = who
        self.foe = foe
        self.arms = arms
        self.move = move
        self.chance = chance
        self.roll = self.their_chance = self.their_roll = 0
        self.level = self.their_level = FAILURE
        self.defence = "none"  # or parry, evade, brace, or slip when closing
        self.guard: Arms | None = None
        self.hits = False
        self.chosen: tuple[str, ...] = ()  # manoeuvres
        self.modifier = arms.modifier  # the Damage Modifier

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
