"""Plays the moves of an encounter file."""

from collections.abc import Iterator
from random import Random
from typing import Any

from rules.errors import Refusal
from rules.fights.dice import NamedDice
from rules.fights.encounter import Encounter
from rules.fights.fight import Fight
from rules.schema import plain


class IllegalMove(Refusal):
    def __init__(self, number: int, move: Any, cause: Refusal) -> None:
        keys = plain(move)
        what = [f"{n}: {keys[n]}" for n in ("by", "do", "attack", "cast") if n in keys]
        named = ", ".join(what) or next(iter(keys), "empty")
        super().__init__(f"move {number} ({named}): {cause}")


def start(encounter: Encounter, random: Random | None, telling: bool) -> Fight[Any]:
    """Changes the encounter's characters as the fight goes on."""
    fight: Fight[Any] = encounter.game.fight_type(encounter, NamedDice(random), telling)
    return fight


def play(fight: Fight[Any], moves: list[Any]) -> Iterator[str]:
    """Makes each move, and gives its lines of the log."""
    for number, move in enumerate(moves, 1):
        try:
            fight.play(move)
        except Refusal as refusal:
            raise IllegalMove(number, move, refusal)
        yield from map(str, fight.log())
        if fight.scene.telling and fight.roller.throws:
            yield f"  Dice: {fight.roller.log()}"
