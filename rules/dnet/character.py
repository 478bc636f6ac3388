"""The DragonNet character file."""

from typing import Annotated

from attrs import Factory, define

from rules.dnet import book
from rules.dnet.book import Armour, Item, Level, Modifier, TalentName, Weapon
from rules.game import MOST_GAINS, Document
from rules.values import Brief, Count, Line, Most, OneOf, Whole, described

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
    species: list[Annotated[str, book.SPECIES]] = described(list, "Allowed species")


@define
class Gain:
    """One level bought in play, in a talent, a skill or `Skill (Specialty)`."""

    talent: TalentName = ""
    skill: book.AbilityName = ""


@define
class Play:
    injury: Count = 0
    fatigue: Count = 0
    state: Annotated[str, OneOf("state", ("awake", "unconscious", "dead"))] = "awake"
    experience: Annotated[int, Whole(0, 999_999)] = 0
    # By the thing's name: how far each of its figures has worn down.
    wear: dict[Line, dict[Annotated[str, OneOf("figure", WEARABLE)], Level]] = Factory(
        dict
    )
    broken: list[Line] = Factory(list)

    def forget_wear(self, name: str) -> None:
        self.wear.pop(name, None)
        self.broken = [other for other in self.broken if other != name]


@define(kw_only=True)
class Character(Document):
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
