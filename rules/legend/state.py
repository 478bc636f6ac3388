"""How things stand for an adventurer in play: wounds, conditions, spells and gear."""

from typing import Annotated

from attrs import Factory, define, frozen

from rules.durations import Seconds, span
from rules.identity import Identity
from rules.legend import terms
from rules.legend.entries.powers import LASTING
from rules.legend.money import Money, Price
from rules.legend.terms import DiceRoll, Location, Modifier, SkillName
from rules.names import counted, join, labelled, listed, split
from rules.values import Count, Flag, Line, OneOf, Ref, Signed


@define
class Armour:
    piece: Annotated[str, Ref("piece of armour", ("pieces",))]
    material: terms.MaterialName
    gift: Flag = False
    id: Identity = 0
    price: Price = ""  # when it was bought, for a wearer of ordinary SIZ

    @property
    def name(self) -> str:
        return f"{self.material} {self.piece}"


# For these, the time is to the next day's damage.
WASTING = ("exposed", "starving", "parched")
BLOOD_LOSS = "Blood loss"  # the source of what comes of bleeding too long


@define
class Condition:
    shorthand = "name"
    name: terms.ConditionName
    location: Location = ""
    seconds: Seconds = 0  # left; 0 is until something ends it
    actions: Count = 0  # the Combat Actions left of being stunned
    modifier: Modifier = 0  # to every skill
    source: Line = ""  # the poison, disease or spell that it ends with

    def described(self) -> str:
        details = []
        if self.location and self.name not in ("incapacitated", "unconscious", "dead"):
            details.append(labelled(self.location).lower())
        if self.actions:
            details.append(counted(self.actions, "action"))
        if self.seconds and self.name not in WASTING:
            details.append(f"{span(self.seconds)} left")
        return join(labelled(self.name), "; ".join(details))


@frozen
class Bonus:
    """One of a spell's lasting changes, with its Magnitude counted in."""

    does: Annotated[str, OneOf("effect", LASTING)]
    of: tuple[Line, ...] = ()
    amount: Signed = 0
    percent: Modifier = 0
    dice: DiceRoll = ""

    def __str__(self) -> str:
        if self.does == "forbid":
            return f"Cannot {listed(self.of, 'or')}"
        what = (
            listed(self.of) if self.does in ("skill", "characteristic") else self.does
        )
        sizes = [
            f"{self.percent:+}% of it" if self.percent else "",
            f"{self.amount:+}" if self.amount else "",
            f"+{self.dice}" if self.dice else "",
        ]
        return " ".join(filter(None, [labelled(what), *sizes]))


@define
class Effect:
    """A spell or ability at work, or a GM's own condition. It carries its numbers, so
    that it needs nothing of its caster's rulebook."""

    shorthand = "name"
    name: Line
    magnitude: Count = 0  # 0 for what is not a spell
    strength: Count = 0  # what its numbers go by: Magnitude, or tens of Sorcery skill
    seconds: Seconds = 0  # left; 0 is until something ends it
    weapon: Line = ""
    bonuses: list[Bonus] = Factory(list)
    once: Flag = False
    sole: Flag = False
    excludes: list[Line] = Factory(list)
    afterwards: Count = 0
    hostile: Flag = False  # so not for its bearer to end
    missile: Flag = False  # it helps its weapon only when that is thrown or shot

    @property
    def label(self) -> str:
        return f"{self.name} {self.magnitude}" if self.magnitude else self.name

    @property
    def tag(self) -> str:
        return f"{self.label}, on {self.weapon}" if self.weapon else self.label

    def described(self) -> str:
        return join(self.tag, f"{span(self.seconds)} left" if self.seconds else "")


@define
class Due:
    """A stage of a poison or disease, and how long until it comes."""

    stage: Count
    seconds: Seconds


@define
class Infection:
    name: Annotated[str, Ref("poison or disease", ("afflictions",))]
    potency: Count
    seconds: Seconds  # until it has run its course
    due: list[Due] = Factory(list)
    location: Location = ""


@define
class Play:
    """How things stand. Points, coins and gear are changes since creation."""

    damage: dict[Location, Count] = Factory(dict)
    untested: dict[Location, Count] = Factory(dict)  # the blow that awaits Resilience
    first_aid: list[Location] = Factory(list)
    stable: list[Location] = Factory(list)
    mending: list[Location] = Factory(list)
    maimed: list[Location] = Factory(list)
    # Major Wounds that the GM says do not stop one.
    overruled: list[Location] = Factory(list)
    conditions: list[Condition] = Factory(list)
    effects: list[Effect] = Factory(list)
    infections: list[Infection] = Factory(list)
    # Rest not yet adding up to a Hit Point, a level of fatigue or a Magic Point.
    healing_hours: dict[Location, Count] = Factory(dict)
    fatigue_quarters: Count = 0
    magic_twelfths: Count = 0
    fatigue: Annotated[str, Ref("level of fatigue", ("fatigue_levels",))] = "Fresh"
    ordeals: list[Annotated[str, Ref("ordeal", ("ordeals",))]] = Factory(list)
    magic_points_spent: Count = 0
    spent: dict[SkillName, list[terms.DivineSpellName]] = Factory(dict)  # by Pact
    spent_spells: list[terms.DivineSpellName] = Factory(list)  # from whichever Pact
    hero_points: Signed = 0
    improvement_rolls: Count = 0
    coins: Annotated[str, Money(signed=True)] = "0 SP"
    gear: dict[terms.ItemName, Signed] = Factory(dict)
    other_gear: dict[Line, Signed] = Factory(dict)
    other_gear_enc: dict[Line, Count] = Factory(dict)
    armour: list[Armour] = Factory(list)
    # These two take a thing's name, or one piece of armour's tag.
    armour_lost: dict[Line, Count] = Factory(dict)
    stowed: list[Line] = Factory(list)
    # Until they are mended: Hit Points off each weapon, and AP off each location.
    weapon_damage: dict[Line, Count] = Factory(dict)
    sundered: dict[Location, Count] = Factory(dict)

    def has(self, condition: str) -> bool:
        for held in self.conditions:
            if held.name == condition:
                return True
        return False

    def under(self, spell: str) -> Effect | None:
        for effect in self.effects:
            if split(effect.name)[0] == spell:
                return effect
        return None
