"""The events of a blow, and their words."""

from attrs import frozen

from rules.events import Event, Told
from rules.fights.events import FightEvent
from rules.legend import d100
from rules.legend.play.events import Attempt

RESULTS = ("a critical hit", "a hit", "a miss", "a fumble")


@frozen
class Attacked(FightEvent):
    verb: str
    target: str
    attempt: Attempt  # A roll of 0 is an automatic critical.


@frozen
class Defended(FightEvent):
    deed: str  # such as “parries with Buckler”
    attempt: Attempt


@frozen
class Landed(FightEvent):
    damage: int
    passed: int


def _figures(made: Attempt) -> str:
    return f"{made.chance}%: rolled {made.roll:02}" if made.roll else "as it lies"


def tell(event: Event) -> Told | None:
    match event:
        case Attacked(attempt=made):
            text = f"{event.verb.capitalize()} {event.target} with {made.skill}"
            result = RESULTS[made.level]
            return Told(f"{text} {_figures(made)}, {result}", d100.LEVELS[made.level])
        case Defended(attempt=made):
            level = d100.LEVELS[made.level]
            text = event.deed[0].upper() + event.deed[1:]
            return Told(f"{text} {_figures(made)}, {level}", level)
        case Landed():
            text = f"Rolls {event.damage} damage"
            if event.passed != event.damage:
                text += f", and {event.passed or 'none'} gets past the parry"
            return Told(text)
    return None


def glimpse(event: Event) -> Told | None:
    match event:
        case Attacked(attempt=made):
            text = f"{event.verb} {event.target} with {made.skill}"
            return Told(f"{text}: {RESULTS[made.level]}")
        case Defended():
            return Told(f"{event.deed}: {d100.LEVELS[event.attempt.level]}")
    return None
