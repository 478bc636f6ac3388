"""An adventurer or creature that the rules of play are at work on."""

from functools import cached_property

from rules.actions import Actor, Scene
from rules.legend.character import Adventurer
from rules.legend.figures import Figures
from rules.legend.hindrance import Hindrance
from rules.legend.sheet import LegendSheet
from rules.legend.state import Condition


class Who(Actor[LegendSheet]):
    character: Adventurer
    figures: Figures
    hindrance: Hindrance

    def __init__(
        self, scene: Scene, id: str, character: Adventurer, sheet: LegendSheet | None
    ) -> None:
        super().__init__(scene, id, character, sheet)
        self.play = character.play

    def scratched(self) -> None:
        """Only the damage has changed, and not enough to hinder."""
        self._sheet = None

    def chance(self, skill: str) -> int:
        """The number that `LegendSheet.chance` explains."""
        figures, hindrance = self.figures, self.hindrance
        value = figures.skills[skill]
        if hindrance.halved:
            value -= value // 2
        if figures.burden and figures.sheet.skills[skill].entry.physical:
            value += figures.burden
        if skill == "Evade":
            value += hindrance.fighting
        return value + figures.weariness + hindrance.skills

    def armour(self, location: str) -> int:
        points = self.figures.body[location].armour
        if self.play.sundered:
            return max(0, points - self.play.sundered.get(location, 0))
        return points

    def owns(self, item: str) -> int:
        """How many of something from the shop."""
        return self.figures.sheet.at_creation.get(item, 0) + self.play.gear.get(item, 0)

    @property
    def magic_points(self) -> int:
        return max(0, self.figures.magic_points - self.play.magic_points_spent)

    @property
    def hero_points(self) -> int:
        return self.figures.hero_points + self.play.hero_points

    def shaken(self) -> None:
        """A Serious Wound has just been taken."""

    def forfeit(self, actions: int) -> Condition | None:
        """Outside a fight nobody counts actions, so the loss shows as a condition."""
        return Condition("stunned", actions=actions)


class OnSheet(Who):
    """Outside a fight, figures are worked out anew when they are next wanted."""

    @cached_property
    def figures(self) -> Figures:  # type: ignore[override]
        return Figures(self.sheet)

    @cached_property
    def hindrance(self) -> Hindrance:  # type: ignore[override]
        return Hindrance(self.play, self.figures.spots, self.figures.book.conditions)

    def changed(self) -> None:
        self.hurt()
        vars(self).pop("figures", None)

    def hurt(self) -> None:
        self._sheet = None
        vars(self).pop("hindrance", None)
