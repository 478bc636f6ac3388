"""DragonNet's rule data, and the gear that a character file shares with it."""

from typing import Annotated, Any

from attrs import NOTHING, Factory, define, frozen

from rules.bestiary import BeastEntry
from rules.book import Book, Entry, Facts, Shelf
from rules.dice import DiceText
from rules.errors import Unreadable
from rules.identity import Identity, tag
from rules.names import key, split
from rules.values import Brief, Count, Flag, Line, Most, OneOf, Ref, Whole, described

TALENTS = ("AUR", "INT", "PER", "PSY", "WIL", "AGI", "BOD", "FIT", "DEX", "STR")
WEAPON_KINDS = ("melee", "thrown", "archery")
SPECIES = Ref("species", ("species",))
CULTURE = Ref("culture", ("cultures",))
CAREER = Ref("career", ("careers",))
GEAR = Ref("item", ("gear",))

TalentName = Annotated[str, OneOf("talent", TALENTS)]
SkillName = Annotated[str, Ref("skill", ("skills",))]
AbilityName = Annotated[str, Ref("skill", ("skills",), any_subject=True)]
Modifier = Annotated[int, Whole(-99, 99)]
Level = Annotated[int, Whole(0, 99)]
Cost = Annotated[int, Whole(-999, 999)]


@define(kw_only=True)
class Item:
    shorthand = "name"

    name: Line
    quality: Level = 3
    id: Identity = 0

    @property
    def tag(self) -> str:
        return tag(self.name, self.id)


@define(kw_only=True)
class Weapon(Item):
    kind: Annotated[str, OneOf("kind of weapon", WEAPON_KINDS)] = "melee"
    impact: Level = 0
    minimum_strength: Modifier = described(0, "Minimum STR")
    specialty: Line = described("", "Specialty that it uses")


@define(kw_only=True)
class Armour(Item):
    resistance: Level = 0


@frozen(kw_only=True)
class Talent(Entry):
    title: Line
    mental: Flag = False

    def facts(self) -> Facts:
        return [("Mental" if self.mental else "Physical", self.title)]


@frozen(kw_only=True)
class Skill(Entry):
    talent: TalentName = described("INT", "Usual talent")
    specialties: tuple[Line, ...] = ()

    def facts(self) -> Facts:
        return [
            ("Usual talent", self.talent),
            ("Specialties", ", ".join(self.specialties)),
        ]

    def check(self, book: Book) -> None:
        if "(" in self.name:
            raise Unreadable("Brackets are for specialties, not for a skill's name.")


@frozen(kw_only=True)
class Difficulty(Entry):
    td: Cost

    def facts(self) -> Facts:
        return [("TD", str(self.td))]


@frozen(kw_only=True)
class Species(Entry):
    cost: Cost = described(0, "Cost in EP")
    talents: dict[TalentName, Modifier] = described(dict, "Talent modifiers")
    cultures: tuple[Annotated[str, CULTURE], ...] = described(
        (), "Cultures", "Tick none to offer them all."
    )

    def facts(self) -> Facts:
        return [
            ("Costs", f"{self.cost} EP"),
            ("Talents", ", ".join(f"{t} {n:+}" for t, n in self.talents.items())),
            ("Cultures", ", ".join(self.cultures) or "All"),
        ]


@frozen(kw_only=True)
class Training(Entry):
    cost: Cost = described(
        NOTHING, "Cost in EP", "Usually the sum of the EP that it gives."
    )
    skills: dict[AbilityName, Count] = described(
        dict, "EP put into skills", "Write a specialty as Stealth (Hiding)."
    )

    def facts(self) -> Facts:
        gives = " · ".join(f"{name} {points}" for name, points in self.skills.items())
        return [("Costs", f"{self.cost} EP"), ("Gives EP", gives)]

    def caution(self, book: "DragonBook") -> str:
        given = sum(self.skills.values())
        return (
            ""
            if given == self.cost
            else f"{self.name} gives {given} EP, and costs {self.cost}."
        )

    def check(self, book: Book) -> None:
        for name, points in self.skills.items():
            if points and not self.skills.get(split(name)[0]):
                raise Unreadable(f"{name} needs at least 1 EP in {split(name)[0]}.")


@frozen(kw_only=True)
class Culture(Training):
    careers: tuple[Annotated[str, CAREER], ...] = described(
        (), "Careers", "Tick none to offer them all."
    )
    species: tuple[Annotated[str, SPECIES], ...] = described(
        (), "Also open to", "Beside the species that list it."
    )
    given: tuple[Line, ...] = described((), "Given names", "For random characters.")
    bynames: tuple[Line, ...] = ()

    def facts(self) -> Facts:
        return [*super().facts(), ("Careers", ", ".join(self.careers) or "All")]

    def caution(self, book: "DragonBook") -> str:
        offered = any(
            self.name in book.cultures_of(species) for species in book.species
        )
        return (
            super().caution(book)
            if offered
            else f"No species is open to {self.name} yet."
        )


@frozen(kw_only=True)
class Career(Training):
    cultures: tuple[Annotated[str, CULTURE], ...] = described(
        (), "Also open to", "Beside the cultures that list it."
    )
    favours: tuple[TalentName, ...] = described(
        (), "Best talents", "For random characters."
    )
    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Armour, ...] = ()
    items: tuple[Line, ...] = ()

    def caution(self, book: "DragonBook") -> str:
        offered = any(
            self.name in book.careers_of(culture) for culture in book.cultures
        )
        return (
            super().caution(book)
            if offered
            else f"No culture is open to {self.name} yet."
        )


@define(kw_only=True)
class CreatureAttack:
    name: Line
    kind: Annotated[str, OneOf("kind of attack", WEAPON_KINDS)] = "melee"
    total: Modifier | None = described(None, "Total", "Blank is the talent alone.")
    damage: Modifier | None = described(None, "Damage", "Blank is STR alone.")


@define(kw_only=True)
class Creature:
    """A figure that is given stands. One that is left out is derived."""

    kind: Line = described("", "What it is", "Such as Beast, or Human bandit.")
    talents: dict[TalentName, Modifier] = Factory(dict)
    resistance: Level = 0
    size: Modifier = described(0, "Added to the TD of missiles", "Large is below 0.")
    defences: dict[
        Annotated[str, OneOf("defence", ("parry", "dodge", "catch"))], Modifier
    ] = Factory(dict)
    attacks: Annotated[list[CreatureAttack], Most(40)] = Factory(list)
    skills: dict[AbilityName, Level] = Factory(dict)
    regeneration: Count = described(0, "Injury healed each round")
    undead: Flag = described(False, "Undead: it is never unconscious")
    traits: dict[Line, Brief] = described(
        dict, "Other traits", row=("trait", "What it does")
    )

    @staticmethod
    def check_data(data: dict[str, Any]) -> None:
        names = [key(attack["name"]) for attack in data.get("attacks", [])]
        if len(set(names)) < len(names):
            raise Unreadable("Two attacks have one name.", ("attacks",))


@frozen(kw_only=True)
class Beast(BeastEntry):
    dice: dict[TalentName, Annotated[str, DiceText()]] = described(
        dict,
        "Dice for each copy",
        "Such as 1D3+1. Totals are an average specimen's, and each copy's differ.",
    )
    creature: Creature = described(Creature, "Its figures")


@frozen(kw_only=True)
class Kit(Entry):
    """A weapon, a suit of armour or another thing to pick from a list."""

    kind: Annotated[str, OneOf("kind", (*WEAPON_KINDS, "armour", "item"))] = "item"
    impact: Level = 0
    minimum_strength: Modifier = described(0, "Minimum STR")
    specialty: Line = described("", "Specialty that it uses")
    resistance: Level = 0
    quality: Level = 3

    def thing(self) -> Item:
        if self.kind == "item":
            return Item(name=self.name, quality=self.quality)
        if self.kind == "armour":
            return Armour(
                name=self.name, quality=self.quality, resistance=self.resistance
            )
        return Weapon(
            name=self.name,
            quality=self.quality,
            kind=self.kind,
            impact=self.impact,
            minimum_strength=self.minimum_strength,
            specialty=self.specialty,
        )

    def facts(self) -> Facts:
        is_weapon = self.kind in WEAPON_KINDS
        return [
            ("Kind", self.kind.capitalize()),
            ("Impact", str(self.impact) if is_weapon else ""),
            ("Minimum STR", f"{self.minimum_strength:+}" if is_weapon else ""),
            ("Resistance", str(self.resistance or "")),
            ("Quality", str(self.quality)),
        ]


@frozen(kw_only=True)
class Archetype(Entry):
    """An idea for a character, which steers the random generator."""

    career: Annotated[str, CAREER]
    favours: tuple[TalentName, ...]
    gear: tuple[Annotated[str, GEAR], ...]  # The first is the weapon to train with.
    skills: tuple[AbilityName, ...]

    def facts(self) -> Facts:
        return [("Career", self.career), ("Gear", ", ".join(self.gear))]


@frozen(kw_only=True)
class Pack:
    species: tuple[Species, ...] = ()
    cultures: tuple[Culture, ...] = ()
    careers: tuple[Career, ...] = ()
    skills: tuple[Skill, ...] = ()
    gear: tuple[Kit, ...] = ()
    bestiary: tuple[Beast, ...] = ()


@frozen(kw_only=True)
class Fixtures(Pack):
    talents: tuple[Talent, ...] = ()
    difficulties: tuple[Difficulty, ...] = ()
    archetypes: tuple[Archetype, ...] = ()


class DragonBook(Book):
    species: Shelf[Species]
    cultures: Shelf[Culture]
    careers: Shelf[Career]
    skills: Shelf[Skill]
    gear: Shelf[Kit]
    bestiary: Shelf[Beast]
    talents: Shelf[Talent]
    difficulties: Shelf[Difficulty]
    archetypes: Shelf[Archetype]

    def cultures_of(self, species: str) -> list[str]:
        own = self.species[species].cultures if species else ()
        return [
            n
            for n, c in self.cultures.items()
            if not own or n in own or species in c.species
        ]

    def careers_of(self, culture: str) -> list[str]:
        own = self.cultures[culture].careers if culture else ()
        return [
            n
            for n, c in self.careers.items()
            if not own or n in own or culture in c.cultures
        ]
