"""Weapons, armour and gear."""

from typing import Annotated, Any

from attrs import NOTHING, frozen

from rules.book import Entry, Facts
from rules.errors import Unreadable
from rules.legend.entries.shelves import Shelves
from rules.legend.money import Price
from rules.legend.terms import (
    REACHES,
    SIZES,
    CultureName,
    DiceRoll,
    GearName,
    Location,
    MaterialName,
    StyleName,
)
from rules.names import labelled
from rules.values import Count, Flag, OneOf, Ref, Resolver, Spec, Whole, described

GRIPS = ("one-handed", "two-handed", "thrown", "fired")
MOUNTS, VEHICLES, TACK = (
    "Mounts and Beasts",
    "Transportation",
    "Riding and Animal Supplies",
)
CATEGORIES = (
    "Ammunition",
    "General Items",
    "Clothing",
    "Food and Lodging",
    MOUNTS,
    TACK,
    VEHICLES,
)


@frozen
class Metres(Spec):
    """A whole number of metres, or a whole number and a half."""

    def read(self, text: str, names: Resolver | None = None) -> Any:
        number = text.strip().lower().removesuffix("m").strip()
        whole = Whole(0, 99_999).read(number.removesuffix(".5"))
        return f"{whole}.5" if number.endswith(".5") else str(whole)


@frozen(kw_only=True)
class Use:
    grip: Annotated[str, OneOf("grip", GRIPS)] = "one-handed"
    damage: DiceRoll = described("", "Damage", "Such as 1D8+1.")
    strength: Count = described(0, "Least STR")
    dexterity: Count = described(0, "Least DEX")
    size: Annotated[str, OneOf("size", SIZES)] = ""
    reach: Annotated[str, OneOf("reach", REACHES)] = ""
    range: Annotated[str, Metres()] = described("", "Range in metres")
    load: Count = described(0, "Actions to load")
    no_damage_modifier: Flag = False
    manoeuvres: tuple[Annotated[str, Ref("manoeuvre", ("manoeuvres",))], ...] = ()
    styles: tuple[StyleName, ...] = described((), "Combat styles that wield it")

    @property
    def ranged(self) -> bool:
        return self.grip in ("thrown", "fired")

    @property
    def distance(self) -> str:
        return f"{self.range} m" if self.range else self.reach

    def __str__(self) -> str:
        figures = [
            self.damage or "no damage",
            self.size and f"Size {self.size}",
            self.distance and f"{'Range' if self.range else 'Reach'} {self.distance}",
            self.load and f"Load {self.load}",
            self.strength and f"STR {self.strength}",
            self.dexterity and f"DEX {self.dexterity}",
            *self.manoeuvres,
        ]
        return ", ".join(str(figure) for figure in figures if figure)


@frozen(kw_only=True)
class Item(Entry):
    cost: Price = described(NOTHING, "Cost", "Such as 12 SP 5 CP.")
    enc: Count = described(0, "ENC")
    ap: Count = described(0, "Armour Points")
    hp: Count = described(0, "Hit Points")

    def facts(self) -> Facts:
        return [
            ("Cost", self.cost),
            ("ENC", str(self.enc or "")),
            ("AP/HP", f"{self.ap}/{self.hp}" if self.hp else ""),
        ]


@frozen(kw_only=True)
class Weapon(Item):
    kind: Annotated[str, OneOf("kind", ("close", "shield", "ranged"))] = "close"
    uses: tuple[Use, ...] = described(NOTHING, "Ways to wield it", "One for each grip.")
    ammunition: tuple[GearName, ...] = ()

    bundle = 1
    service = False

    @property
    def category(self) -> str:
        return "Shields" if self.kind == "shield" else f"{labelled(self.kind)} Weapons"

    def facts(self) -> Facts:
        return [*super().facts(), *((labelled(u.grip), str(u)) for u in self.uses)]

    def caution(self, book: Shelves) -> str:
        if any(use.damage and not use.size for use in self.uses):
            return f"{self.name} has a use with no Size, so it is parried as Size S."
        if any(use.grip == "fired" and not use.range for use in self.uses):
            return f"{self.name} has no Range, so every shot is at half skill."
        if all(book.styles_for(self.name, use.grip) for use in self.uses):
            return ""
        return (
            f"{self.name} has a use with no combat style, so anyone is untrained in it."
        )

    def check(self, book: Shelves) -> None:
        if not self.uses:
            raise Unreadable("Fill in at least one way to wield it.", ("uses",))
        if len({use.grip for use in self.uses}) < len(self.uses):
            raise Unreadable("Give each way to wield it another grip.", ("uses",))
        if self.name in book.gear:
            raise Unreadable("An item of gear already has this name.")


@frozen(kw_only=True)
class Gear(Item):
    category: Annotated[str, OneOf("category", CATEGORIES)] = "General Items"
    bundle: Annotated[int, Whole(1, 1000)] = described(1, "Sold in lots of")
    carries: Count = described(0, "ENC that it can carry")
    ridden: Flag = False
    cultures: tuple[CultureName, ...] = described((), "Usual among")
    service: Flag = described(False, "A service, used up when bought")

    def facts(self) -> Facts:
        return [
            *super().facts(),
            ("Sold in", f"{self.bundle}s" if self.bundle > 1 else ""),
            ("Carries", f"{self.carries} ENC" if self.carries else ""),
            ("Usual among", ", ".join(self.cultures)),
        ]

    def check(self, book: Shelves) -> None:
        if self.name in book.weapons:
            raise Unreadable("A weapon already has this name.")


@frozen(kw_only=True)
class Material(Entry):
    ap: Annotated[int, Whole(0, 99)] = described(NOTHING, "Armour Points")
    enc: Count = described(0, "ENC for each location")
    cost: Price = described(NOTHING, "Cost for each location", "Such as 100 SP.")

    def facts(self) -> Facts:
        return [("Each location", f"{self.ap} AP, {self.enc} ENC, {self.cost}")]


@frozen(kw_only=True)
class Piece(Entry):
    locations: tuple[Location, ...]
    materials: tuple[MaterialName, ...] = described(
        (), "Made of", "Tick none for any material."
    )

    def made_of(self, material: str, book: Shelves) -> bool:
        """The book's lists know only the book's materials; homebrew ones fit all."""
        listed_in_book = any(m.name == material for m in book.packs[0].materials)
        return not self.materials or material in self.materials or not listed_in_book

    def facts(self) -> Facts:
        return [
            ("Covers", ", ".join(labelled(place).lower() for place in self.locations)),
            ("Made of", ", ".join(self.materials) or "Anything"),
        ]
