"""The things that a Legend sheet lists: skills, spells, belongings and wounds."""

from attrs import define, frozen

from rules.identity import tag
from rules.legend.character import Armour
from rules.legend.entries.creatures import CreatureAttack
from rules.legend.entries.equipment import Use, Weapon
from rules.legend.entries.origins import Choice, Faction
from rules.legend.entries.skills import Skill, Style
from rules.legend.entries.spells import Spell
from rules.legend.state import Effect
from rules.legend.terms import SIZES
from rules.names import key, split
from rules.sheet import Figure


class HeldSkill(Figure):
    __slots__ = ("entry",)
    entry: Skill | Style

    def matches(self, pattern: str) -> bool:
        """Whether a name, a bare `Lore` or a `spear style` stands for this skill."""
        if pattern.endswith(" style") and isinstance(self.entry, Style):
            return self.entry.belongs_to(pattern.removesuffix(" style"))
        return key(pattern) in (key(self.name), key(split(self.name)[0]))


@define
class Ask:
    """A roll that creation calls for."""

    name: str
    label: str
    dice: str
    total: int | None
    optional: bool
    outcome: str = ""


@frozen
class Offer:
    """One choice of a culture or profession, with the picks that fill it."""

    source: str
    choice: Choice
    options: tuple[str, ...]
    picks: list[str]


@define
class KnownSpell:
    name: str
    entry: Spell
    tradition: str
    magnitude: int
    skill: str  # the skill that casts it; empty if the adventurer lacks it
    source: str = ""  # the Pact or grimoire that holds it
    spent: bool = False

    def particulars(self) -> str:
        facts = [text for _, text in self.entry.facts() if text]
        return "; ".join([str(self), *facts])

    def __str__(self) -> str:
        strength = "" if self.tradition == "sorcery" else f" {self.magnitude}"
        return f"{self.name}{strength}{' (spent)' if self.spent else ''}"


@define
class Membership:
    faction: Faction
    name: str
    rank: int
    years: int

    def __str__(self) -> str:
        return f"{self.faction.titles[self.rank]}, {self.name}"


@define
class Possession:
    name: str
    count: int
    enc: int  # of them all
    carried: bool = True

    def __str__(self) -> str:
        return f"{self.name} × {self.count}" if self.count != 1 else self.name


@define
class OwnedArmour:
    name: str
    id: int
    material: str
    covers: tuple[str, ...]
    armour: Armour | None = None  # None for a Noble's suit
    enc: int = 0
    carried: bool = True
    lost: bool = False

    @property
    def tag(self) -> str:
        return tag(self.name, self.id)

    def __str__(self) -> str:
        return self.name


@frozen
class Attack:
    name: str
    weapon: Weapon | None
    use: Use
    skill: Figure
    damage: str
    parry: Figure
    style: str = ""  # the skill that it goes by, if one is held
    spells: tuple[Effect, ...] = ()  # those on this weapon
    extra_armour: int = 0
    pierces: int = 0  # Armour Points that it ignores
    dice: str = ""  # the weapon's own part of `damage`
    added: str = ""  # and that of spells
    harm: int = 0  # Hit Points that the weapon has lost
    own: CreatureAttack | None = None  # what a creature's file says of it

    @property
    def item(self) -> str:
        return self.weapon.name if self.weapon else self.name

    def under(self, spell: str) -> Effect | None:
        return next((e for e in self.spells if split(e.name)[0] == spell), None)

    def size(self, parrying: bool = False) -> str:
        steps = (
            2 if self.under("Deflecting Parry" if parrying else "Mighty Blow") else 0
        )
        return SIZES[min(SIZES.index(self.use.size or "S") + steps, len(SIZES) - 1)]

    @property
    def ammunition(self) -> tuple[str, ...]:
        """The kinds that it can use. Empty if it needs none."""
        return self.weapon.ammunition if self.weapon and self.use.ranged else ()

    @property
    def sturdiness(self) -> str:
        if not self.weapon:
            return ""
        return f"{self.weapon.ap + self.extra_armour}/{self.weapon.hp - self.harm}"


@frozen
class Spot:
    """A hit location, apart from any harm done to it."""

    name: str
    part: str
    vital: bool
    hit_points: int
    major_at: int  # the damage that is a Major Wound
    armour: int = 0
    natural: int = 0  # of `armour`
    magical: int = 0

    def wound(self, damage: int) -> str:
        if damage < self.hit_points:
            return "minor" if damage else ""
        return "major" if damage >= self.major_at else "serious"


@define
class Place:
    """A hit location as it is now."""

    spot: Spot
    hit_points: Figure
    armour: Figure
    d20: str
    damage: int = 0

    @property
    def part(self) -> str:
        return self.spot.part

    @property
    def vital(self) -> bool:
        return self.spot.vital

    @property
    def name(self) -> str:
        return self.spot.name

    @property
    def now(self) -> int:
        return self.spot.hit_points - self.damage

    @property
    def wound(self) -> str:
        return self.spot.wound(self.damage)
