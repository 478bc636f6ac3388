"""Moves, and the offers and questions from which people put them together."""

from typing import Annotated, Any, Optional

from attrs import Factory, define, frozen

from rules.values import Count, Flag, Line, OneOf, Whole

STATES = ("fighting", "incapacitated", "unconscious", "dead", "fled")
Face = Annotated[int, Whole(-999, 999)]
Metres = Annotated[int, Whole(0, 9999)]


@define(kw_only=True)
class Fiat:
    """What the GM sets, whatever the rules say. Each game adds its own figures."""

    round: Annotated[int, Whole(1, 99_999)] | None = None
    turn: Line = ""
    # The rest are for the fighter that the move is `by`.
    state: Annotated[str, OneOf("state", STATES)] = ""
    actions: Annotated[int, Whole(0, 99)] | None = None
    initiative: Face | None = None
    range: Metres | None = None  # from the move's target, or from the first foe
    hidden: Flag | None = None
    automatic: Flag | None = None


@define(kw_only=True)
class Move:
    """The keys that moves have in every game."""

    by: Line = ""
    do: Line = ""
    attack: Line = ""
    cast: Line = ""
    target: Line = ""
    with_: Line = ""
    defence: Line = ""
    modifier: Face = 0
    defence_modifier: Face = 0
    metres: Count | None = None
    initiative: Optional[dict[Line, Annotated[int, Whole(0, 10)]]] = None
    dice: dict[Line, list[Face]] = Factory(dict)


@frozen
class Ask:
    """Something to fill in. Its `key` is a move's, with dots for keys within keys."""

    key: str
    label: str
    options: tuple[str, ...] = ()  # With none, it is typed.
    number: bool = False


@frozen
class Offer:
    """A legal move, or a legal answer, as the keys that it adds to the move."""

    label: str
    keys: dict[str, Any]
    note: str = ""
    group: str = ""
    best: bool = False
    asks: tuple[Ask, ...] = ()
    gm_note: str = ""  # in place of `note`, if it tells of a foe's figures


@frozen
class Question:
    who: str
    text: str
    offers: list[Offer]
    # If the answer is a place on a body: each offer's outline and middle, by its label.
    shapes: dict[str, tuple[str, int, int]] = Factory(dict)


class Unanswered(Exception):
    """A move cannot go on until someone chooses. It is then made again from the start,
    with the answer added and the same dice."""

    def __init__(self, question: Question) -> None:
        self.question = question


@frozen
class Track:
    label: str
    left: int
    most: int
    wound: str  # empty, minor, serious or major


@frozen
class Glance:
    """How a fighter is, for a row of the fight screen."""

    look: str  # all that an onlooker can tell of the wounds
    tracks: list[Track]
    marks: list[str]  # conditions and effects, with the time left
    seen_marks: list[str]
    most_actions: int
    holding: str = ""
