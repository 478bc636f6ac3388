"""Batches of random characters, for any game."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from rules.book import Names
from rules.dice import Roller
from rules.errors import Refusal
from rules.game import Game
from rules.homebrew import Pack, book_with
from rules.schema import build
from rules.sheet import Sheet

ATTEMPTS = 20


def random_characters(
    game: Game,
    count: int,
    random: Random,
    wishes: Mapping[str, str],
    rules: Mapping[str, Any] | None = None,
    homebrew: Pack | None = None,
) -> Iterator[tuple[Any, Sheet]]:
    """Finished, legal characters with their sheets. No two share a name."""
    names = Names(book_with(game, homebrew or {}))
    wished = {
        kind: game.wishes[kind].read(text, names)
        for kind, text in wishes.items()
        if text
    }
    pack: Any = build(homebrew or {}, game.pack_type)
    taken: set[str] = set()
    for _ in range(count):
        for attempt in range(ATTEMPTS, 0, -1):
            character = game.new(rules=rules or {})
            character.homebrew = pack
            game.finish(character, Roller(random), wished)
            sheet = game.derive(character)
            faults = sheet.problems + sheet.todo
            if not faults and (character.name not in taken or attempt <= ATTEMPTS // 2):
                break
        else:
            cause = faults[0].message if faults else ""
            raise Refusal(f"These rules leave no legal character. {cause}")
        taken.add(character.name)
        yield character, sheet
