"""All that can happen to a Legend adventurer. `words` tells it."""

from attrs import frozen

from rules.events import Event, Rolled
from rules.legend.state import Condition, Effect


@frozen
class Attempt:
    """One D100 against one skill."""

    skill: str
    chance: int
    roll: int
    level: int


@frozen
class Tested(Rolled):
    attempt: Attempt
    purpose: str = ""  # such as “Attack with”


@frozen
class Opposed(Rolled):
    mine: Attempt
    theirs: Attempt
    result: str  # win, lose or stalemate
    resisting: bool = False  # the other side's figures are not this one's to know


@frozen
class RolledAgain(Event):
    changes_sheet = False
    die: str


@frozen
class Fumbled(Event):
    changes_sheet = False
    name: str
    effect: str


@frozen
class CriticalWound(Event):
    changes_sheet = False
    roll: int
    result: str


@frozen
class HandedOver(Event):
    what: str
    received: bool


@frozen
class Lodged(Event):
    paid: int
    short: int


@frozen
class Mended(Event):
    thing: str


@frozen
class FoeRolled(Event):
    changes_sheet = False
    attempt: Attempt


@frozen
class Exchanged(Event):
    changes_sheet = False
    won: int  # manoeuvres; negative if the foe won them
    options: tuple[str, ...]
    parried_by: str  # the Size of a successful parry
    share: str  # of the damage that the parry lets through: all, half or none


@frozen
class DamageRolled(Event):
    changes_sheet = False
    weapon: str
    damage: int
    location: str
    past_parry: int | None
    pierces: int


@frozen
class InitiativeRolled(Event):
    changes_sheet = False
    roll: int
    strike_rank: int


@frozen
class Wounded(Event):
    location: str
    damage: int
    stopped: int
    now: int
    most: int
    wound: str  # empty if it was all stopped


@frozen
class ResilienceAwaited(Event):
    pass


@frozen
class Healed(Event):
    location: str
    amount: int
    now: int
    most: int


@frozen
class Treated(Event):
    location: str
    result: str  # stable, mending or maimed


@frozen
class ConditionBegan(Event):
    condition: Condition


@frozen
class ConditionEnded(Event):
    condition: Condition


@frozen
class EffectBegan(Event):
    effect: Effect


@frozen
class EffectEnded(Event):
    effect: Effect


@frozen
class FatigueChanged(Event):
    level: str
    steps: int


@frozen
class PointsChanged(Event):
    kind: str  # Magic Point, Hero Point or Improvement Roll
    change: int
    left: int
    modifier: int = 0  # the part of an award that is for CHA


@frozen
class Cast(Event):
    changes_sheet = False
    name: str
    target: str  # empty for oneself
    magnitude: int  # 0 for a Heroic Ability


@frozen
class SpellSpent(Event):
    name: str
    spent: bool


@frozen
class Foiled(Event):
    """A spell, poison or blow came to nothing."""

    changes_sheet = False
    name: str
    by: str


@frozen
class Imperilled(Event):
    """A hazard is met."""

    hazard: str
    size: int = 0  # metres fallen


@frozen
class Infected(Event):
    name: str
    cured: bool = False


@frozen
class MoneyChanged(Event):
    amount: int


@frozen
class GearChanged(Event):
    name: str
    change: int
    left: int


@frozen
class Acquired(Event):
    name: str
    price: int | None  # None if it was found


@frozen
class ArmourGivenUp(Event):
    name: str


@frozen
class Raised(Event):
    """A skill or characteristic, which may also fall."""

    name: str
    points: int
    now: int
    how: str


@frozen
class Learnt(Event):
    name: str
    days: int = 0
    at: int | None = None  # a skill's percentage


@frozen
class Forgotten(Event):
    name: str


@frozen
class Dedicated(Event):
    pact: str
    points: int


@frozen
class RankChanged(Event):
    faction: str
    title: str  # empty on leaving


@frozen
class Aged(Event):
    age: int


@frozen
class Missile(Event):
    """One more, made by magic."""

    changes_sheet = False

    attempt: Attempt
