"""The things that a Legend sheet lists: skills, spells, belongings and wounds."""

from attrs import define, frozen

from rules.identity import tag
from rules.legend.character import Armour
from rules.legend.entries.bodies import VITAL_PARTS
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
        return f"{self.weapon.ap + self.extra_armour}/{self.weapon.hp}"


@define
class Place:
    """A hit location."""

    hit_points: Figure
    armour: Figure
    d20: str
    part: str
    damage: int = 0
    magical_armour: int = 0  # of `armour`

    @property
    def vital(self) -> bool:
        return self.part in VITAL_PARTS

    @property
    def name(self) -> str:
        return self.hit_points.name

    @property
    def now(self) -> int:
        return self.hit_points.value - self.damage

    @property
    def wound(self) -> str:
        if not self.damage:
            return ""
        if self.now > 0:
            return "minor"
        return "major" if self.now <= -self.hit_points.value else "serious"
