"""The DragonNet character file."""

from typing import Annotated, Any, Optional

from attrs import Factory, define, frozen

from rules.dnet import book
from rules.dnet.book import Armour, Item, Level, Modifier, TalentName, Weapon
from rules.game import MOST_GAINS, Document, refuse_choices
from rules.names import counted, join
from rules.values import ALL_IF_NONE, Brief, Count, Line, Most, OneOf, Whole, described

UNITS = {"rounds": 1, "minutes": 10, "hours": 600, "days": 14_400}
STATES = ("awake", "unconscious", "dead")
WEARABLE = ("quality", "impact", "resistance")


@define
class SkillLevels:
    """The levels wanted. EP from a culture or career count towards them."""

    shorthand = "level"

    level: Level = 0
    specialties: dict[Line, Level] = Factory(dict)


@define
class HouseRules:
    talent_points: Annotated[int, Whole(-50, 100)] = described(10, "Talent Points")
    experience_points: Annotated[int, Whole(0, 5000)] = described(
        100, "Experience Points"
    )
    lowest_talent: Annotated[int, Whole(-10, 0)] = described(-5, "Lowest talent bought")
    highest_talent: Annotated[int, Whole(0, 10)] = described(5, "Highest talent bought")
    species: list[Annotated[str, book.SPECIES]] = described(
        list, "Allowed species", ALL_IF_NONE
    )


@define
class Gain:
    """One level bought in play, in a talent, a skill or `Skill (Specialty)`."""

    talent: TalentName = ""
    skill: book.AbilityName = ""


@frozen
class Effect:
    """A spell's modifier, or a GM's own condition."""

    shorthand = "name"
    name: Line
    modifier: Modifier = 0
    to: Line = ""  # a talent, a skill or Resistance; blank is every task
    rounds: Annotated[int, Whole(0, 10**9)] = 0  # left; 0 is until it is ended

    def described(self) -> str:
        change = (
            f"{self.modifier:+} to {self.to or 'every task'}" if self.modifier else ""
        )
        time = f"{span(self.rounds)} left" if self.rounds else ""
        return join(self.name, "; ".join(filter(None, [change, time])))


def span(rounds: int) -> str:
    for unit, size in reversed(UNITS.items()):
        if rounds >= size and (rounds % size == 0 or rounds > 10 * size):
            return counted(rounds // size, unit.removesuffix("s"))
    return counted(rounds, "round")


@define
class Play:
    injury: Count = 0
    fatigue: Count = 0
    state: Annotated[str, OneOf("state", STATES)] = "awake"
    experience: Annotated[int, Whole(0, 999_999)] = 0
    coins: Annotated[int, Whole(0, 999_999_999)] = 0
    # By a thing's name or tag: how far each of its figures has worn down.
    wear: dict[Line, dict[Annotated[str, OneOf("figure", WEARABLE)], Level]] = Factory(
        dict
    )
    broken: list[Line] = Factory(list)
    effects: list[Effect] = Factory(list)

    def forget_wear(self, tag: str) -> None:
        self.wear.pop(tag, None)
        self.broken = [other for other in self.broken if other != tag]


@define(kw_only=True)
class Character(Document):
    creature: Optional[book.Creature] = None  # in place of the choices that follow
    concept: Brief = ""
    talents: dict[TalentName, Modifier] = Factory(dict)
    species: Annotated[str, book.SPECIES] = ""
    culture: Annotated[str, book.CULTURE] = ""
    careers: list[Annotated[str, book.CAREER]] = Factory(list)
    skills: dict[book.SkillName, SkillLevels] = Factory(dict)
    weapons: list[Weapon] = Factory(list)
    armour: list[Armour] = Factory(list)
    items: list[Item] = Factory(list)
    rules: HouseRules = Factory(HouseRules)
    homebrew: book.Pack = Factory(book.Pack)
    play: Play = Factory(Play)
    advancement: Annotated[list[Gain], Most(MOST_GAINS)] = Factory(list)

    @staticmethod
    def check_data(data: dict[str, Any]) -> None:
        refuse_choices(data, ("concept", "weapons", "armour", "items"))

    def list_for(self, thing: Item) -> list[Any]:
        if isinstance(thing, Weapon):
            return self.weapons
        if isinstance(thing, Armour):
            return self.armour
        return self.items

    def things(self) -> list[Item]:
        return [*self.weapons, *self.armour, *self.items]
