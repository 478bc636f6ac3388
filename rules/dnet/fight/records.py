"""What is written down in a DragonNet fight, and its events."""

from typing import Annotated, Optional

from attrs import Factory, define, frozen

from rules.dnet import tasks
from rules.dnet.book import Modifier
from rules.dnet.character import Effect
from rules.events import Event, Told
from rules.fights import encounter, moves
from rules.fights.events import FightEvent
from rules.values import Count, Flag, Line, OneOf, Whole, described

Declared = Annotated[int, Whole(1, 20)]
DEFENCES = ("parry", "dodge", "catch")


@define(kw_only=True)
class Fiat(moves.Fiat):
    injury: Count | None = None
    fatigue: Count | None = None
    damage: Count | None = None  # against Resistance, with both checks
    effect: Optional[Effect] = None
    clear: list[Line] = Factory(list)


@frozen(kw_only=True)
class Spell:
    potency: Annotated[str, OneOf("potency", tuple(tasks.POTENCIES))] = "Minor"
    working: Annotated[str, OneOf("working", tuple(tasks.WORKINGS))] = "Manipulating"
    rounds: Annotated[int, Whole(1, 999)] = 1
    modifier: Modifier = 0
    to: Line = ""
    damage: Count = 0


@define(kw_only=True)
class Move(moves.Move):
    declare: Optional[dict[Line, Declared]] = None
    actions: Declared | None = None  # with `do: declare`
    range: Line = ""  # a band or metres, in place of the distance between the two
    size: Modifier | None = None
    spell: Spell = Spell()
    set: Optional[Fiat] = None


@define(kw_only=True)
class Stance(encounter.Stance):
    declared: Count = 0
    dodging: Flag = False  # One dodge is paid for, and meets one more attack.
    attacked: Flag = False  # in this round
    fled: Flag = False
    surprised: Flag = False


@frozen(kw_only=True)
class Tactics:
    target: Annotated[
        str, OneOf("target", ("nearest", "weakest", "strongest"))
    ] = described("nearest", "Target")
    defence: Annotated[str, OneOf("defence", ("best", *DEFENCES, "none"))] = described(
        "best", "Defence"
    )
    actions: Annotated[str, OneOf("number", ("2", "1", "3", "4"))] = described(
        "2", "Actions declared"
    )
    missiles: Annotated[str, OneOf("use", ("sensibly", "always", "never"))] = described(
        "sensibly", "Missiles"
    )
    flees: Annotated[
        str, OneOf("time to flee", ("never", "wounded", "outnumbered"))
    ] = described("never", "Flees")


@frozen
class Attacked(FightEvent):
    """It leaves out the TD, which is the defender's to know."""

    weapon: str
    target: str
    dice: tasks.OpenRoll
    total: int
    hit: bool


@frozen
class Defended(FightEvent):
    defence: str
    td: int


def tell(event: Event) -> Told | None:
    match event:
        case Attacked():
            result = "a hit" if event.hit else "a miss"
            return Told(
                f"Attacks {event.target} with {event.weapon} {event.total:+}: rolled"
                f" {event.dice}, {result}",
                "success" if event.hit else "failure",
            )
        case Defended():
            what = "No defence" if event.defence == "none" else event.defence.title()
            return Told(f"{what}: TD {event.td}")
    return None


def glimpse(event: Event) -> Told | None:
    match event:
        case Attacked():
            result = "a hit" if event.hit else "a miss"
            return Told(f"attacks {event.target} with {event.weapon}: {result}")
        case Defended() if event.defence != "none":
            return Told(f"tries to {event.defence}")
    return None
