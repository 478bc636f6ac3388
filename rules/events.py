"""What the rules say has happened, and the form that it takes in words."""

from collections.abc import Sequence
from typing import ClassVar

from attrs import frozen


class Event:
    """A fact, such as a roll or a wound. Each game's `words` module tells them."""

    __slots__ = ()
    changes_sheet: ClassVar[bool] = True


@frozen
class Rolled(Event):
    """A test that its maker might want to roll again."""

    changes_sheet = False
    die: int  # its place among the action's rolls
    passed: bool


@frozen
class Told:
    text: str
    # critical, success, failure, fumble, wound, grave, healing or magic
    tone: str = ""
    dice: Sequence[str] = ()


@frozen
class Offered(Event):
    """Something waits for another character's player."""

    changes_sheet = False
    target: str


@frozen
class TimePassed(Event):
    seconds: int
    spent_in: str = ""
