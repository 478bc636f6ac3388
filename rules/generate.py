"""Batches of random characters, for any game."""

from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Any

from rules.book import Book, Names
from rules.dice import Roller
from rules.errors import Refusal
from rules.game import Game
from rules.schema import build, plain, record_of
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
            if faults:
                continue
            # Dice can leave an archetype too poor or too frail for its part.
            is_lacking = "archetype" in wished and game.advice(sheet)
            if attempt <= ATTEMPTS // 2 or not (is_lacking or character.name in taken):
                break
        else:
            cause = faults[0].message if faults else ""
            raise Refusal(f"These rules leave no legal character. {cause}")
        taken.add(character.name)
        game.record(sheet)
        yield sheet


def suggest(
    game: Game, character: Any, roller: Roller, is_wanted: Callable[[str], bool]
) -> bool:
    """Finishes a copy, and takes only the keys and rolls that are wanted from it.
    False if that changes nothing."""
    before = plain(character)
    copy = build(before, type(character))
    game.finish(copy, Roller(roller.random), {})
    for name in record_of(type(character)).members:
        if name == "rolls":
            made = copy.rolls.items()
            character.rolls |= {n: roll for n, roll in made if is_wanted(f"rolls.{n}")}
        elif is_wanted(name):
            setattr(character, name, getattr(copy, name))
    return bool(plain(character) != before)
