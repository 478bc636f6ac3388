"""All that can happen to a DragonNet character. `words` tells it."""

from attrs import frozen

from rules.dnet.character import Effect
from rules.dnet.tasks import Result
from rules.events import Event


@frozen
class Attempted(Event):
    changes_sheet = False
    name: str
    result: Result
    graded: bool = False


@frozen
class Defended(Event):
    changes_sheet = False
    defence: str
    attack: Result


@frozen
class DamageDealt(Event):
    changes_sheet = False
    damage: int


@frozen
class Injured(Event):
    damage: int
    injury: int
    total: int


@frozen
class Healed(Event):
    amount: int
    left: int


@frozen
class StateChanged(Event):
    state: str


@frozen
class Tired(Event):
    fatigue: int


@frozen
class RoundsPassed(Event):
    rounds: int


@frozen
class Rested(Event):
    pass


@frozen
class EffectBegan(Event):
    effect: Effect


@frozen
class EffectEnded(Event):
    effect: Effect


@frozen
class QualityChecked(Event):
    name: str
    quality: int
    die: int
    result: str
    lost: str  # the figure that went down


@frozen
class Repaired(Event):
    name: str


@frozen
class Awarded(Event):
    points: int


@frozen
class Raised(Event):
    name: str
    level: int
    cost: int


@frozen
class HandedOver(Event):
    what: str
    received: bool


@frozen
class Lodged(Event):
    paid: int
    short: int
