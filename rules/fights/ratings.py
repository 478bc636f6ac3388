"""How each entry of the bestiary fares against four novices.

`python -m benchmarks.ratings` writes them into each game's `ratings.json`.
"""

import json
from functools import cache
from random import Random
from typing import Any, NamedTuple

from rules.book import FIXTURES
from rules.fights.encounter import Encounter, Entrant, Setting
from rules.fights.forecast import Arena, Tally
from rules.game import Game
from rules.generate import random_characters

PARTIES, FIGHTS = 8, 40  # of each party
COUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 30)


class Rating(NamedTuple):
    verdict: str  # on a fight with one
    wins: int  # the party's chance against one, in %
    match: int  # the fewest that beat the party more often than not; 0 if 30 do not

    def __str__(self) -> str:
        if not self.match:
            return f"No match for four novices, even {COUNTS[-1]} strong"
        if self.match == 1:
            return f"Four novices beat one {self.wins}% of the time"
        return f"{self.match} are a match for four novices"


@cache
def published(system: str) -> dict[str, Rating]:
    text = (FIXTURES / system / "ratings.json").read_text("utf-8")
    return {name: Rating(*row) for name, row in json.loads(text).items()}


def novices(game: Game, random: Random) -> list[list[Entrant]]:
    random.seed("four novices")
    sheets = list(random_characters(game, 4 * PARTIES, random, {}))
    tactics = game.fight_type.tactics_type()
    entrants = [
        Entrant(
            name=sheet.name, side="Party", character=sheet.character, tactics=tactics
        )
        for sheet in sheets
    ]
    return [entrants[start : start + 4] for start in range(0, len(entrants), 4)]


def rate(
    game: Game, beast: Any, parties: list[list[Entrant]], random: Random
) -> Rating:
    character = game.new(name=beast.name, creature=game.specimen(beast))
    tactics = game.fight_type.tactics_type()
    known: dict[Any, Any] = {}  # The copies share their figures.

    def against(count: int) -> Tally:
        foes = [
            Entrant(
                name=f"Foe {n}",
                side="Foes",
                character=character,
                tactics=tactics,
                known=known,
            )
            for n in range(count)
        ]
        tally = Tally()
        for seed, party in enumerate(parties):
            arena = Arena(Encounter(game, Setting(), party + foes), random, seed)
            tally.add(arena.count(range(FIGHTS)))
        return tally

    one = against(1)
    tallies = (one if count == 1 else against(count) for count in COUNTS)
    losing = (n for n, t in zip(COUNTS, tallies) if 2 * t.wins["Party"] < t.fights)
    wins = round(100 * one.share(one.wins["Party"]))
    return Rating(one.verdict("Party"), wins, next(losing, 0))
