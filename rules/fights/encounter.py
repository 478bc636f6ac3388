"""An encounter as data: its setting, and who is in it."""

from collections.abc import Hashable
from typing import Annotated, Any

from attrs import Factory, define

from rules.fights.moves import STATES, Face, Metres
from rules.game import Game
from rules.values import Count, Flag, Line, OneOf, Prose, Signed


@define(kw_only=True)
class Stance:
    """What a fight knows of a fighter that their sheet does not."""

    state: Annotated[str, OneOf("state", STATES)] = "fighting"
    actions: Count = 0
    initiative: Face | None = None
    luck: Count = 0  # It settles a tie.
    place: Signed = 0  # metres along a line
    target: Line = ""
    weapon: Line = ""  # the last one used
    hidden: Flag = False
    automatic: Flag = False  # It defends by its tactics, and nobody is asked.


@define(kw_only=True)
class Setting:
    """An encounter's own keys, apart from its fighters and moves."""

    name: Line = ""
    notes: Prose = ""
    loot: list[Line] = Factory(list)
    options: list[Line] = Factory(list)
    range: Metres = 0
    surprised: list[Line] = Factory(list)  # sides or fighters
    situation: list[Line] = Factory(list)
    # How far it has got.
    round: Signed = 0
    lap: Count = 0  # how often the turn has gone round the order
    turn: Line = ""
    fresh: Flag = False  # Nobody has acted yet in this round.


@define(kw_only=True, eq=False)
class Entrant:
    name: str
    side: str
    character: Any
    tactics: Any
    stance: Any = None  # None until it has entered the fight
    hidden: bool = False
    automatic: bool = False
    holding: list[str] = Factory(list)
    preferred: list[str] = Factory(list)  # what a file's moves will want in hand
    # Its figures under each set of spells that it has been seen with.
    known: dict[Hashable, Any] = Factory(dict)


@define
class Encounter:
    game: Game
    setting: Setting
    entrants: list[Entrant]
    moves: list[Any] = Factory(list)
