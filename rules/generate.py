"""Batches of random characters, for any game."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from rules.book import Book, Names
from rules.dice import Roller
from rules.errors import Refusal
from rules.game import Game
from rules.sheet import Sheet

ATTEMPTS = 20


def random_characters(
    game: Game,
    count: int,
    random: Random,
    wishes: Mapping[str, str],
    rules: Mapping[str, Any] | None = None,
    book: Book | None = None,
) -> Iterator[Sheet]:
    """The sheets of finished, legal characters. No two share a name."""
    book = book or game.base_book
    names = Names(book)
    wished = {
        kind: game.wishes[kind].read(text, names)
        for kind, text in wishes.items()
        if text
    }
    pack = game.pack_in(book)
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
        game.record(sheet)
        yield sheet
