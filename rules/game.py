"""What a game must provide. All other code reaches a game through this."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Annotated, Any, ClassVar

from attrs import define

from rules.book import FIXTURES, Book, load_book
from rules.dice import Roller
from rules.schema import build, plain
from rules.sheet import Sheet
from rules.values import Line, OneOf, Prose, Ref, Text

FORMAT = "muster/1"
MOST_GAINS = 10_000  # steps of advancement


@define(kw_only=True)
class Document:
    """The keys that every game's character has. Each adds `rules`, `homebrew`,
    `play` and `advancement`, in types of its own."""

    format: Annotated[str, OneOf("format", (FORMAT,))]
    system: Line
    name: Line = ""
    notes: Prose = ""
    portrait: Annotated[str, Text(1_000_000)] = ""


# The keys that play changes. All the rest is creation.
PLAY_KEYS = ("play", "advancement")


class Game:
    key: ClassVar[str]
    title: ClassVar[str]
    character_type: ClassVar[type]
    rules_type: ClassVar[type]
    pack_type: ClassVar[type]  # the lists that homebrew may add to
    fixtures_type: ClassVar[type]  # those, and the ones that it may not
    book_type: ClassVar[type[Book]]
    # What a random character can be asked to be: top-level key -> kind of name.
    wishes: ClassVar[Mapping[str, Ref]]

    def derive(self, character: Any) -> Sheet:
        raise NotImplementedError

    def finish(self, character: Any, roller: Roller, wishes: Mapping[str, str]) -> None:
        """Decides, at random but sensibly, all that is still undecided."""
        raise NotImplementedError

    def begin(self, character: Any) -> None:
        """Gives a new character the choices that its house rules leave no doubt of."""

    def refresh(self, character: Any) -> None:
        """Takes away wounds and weariness, for a sheet that prints fresh."""
        raise NotImplementedError

    def add_odds_arguments(self, parser: ArgumentParser) -> None:
        raise NotImplementedError

    def odds(self, arguments: Namespace) -> Mapping[str, Fraction]:
        raise NotImplementedError

    def new(self, **data: Any) -> Any:
        return build(
            {"format": FORMAT, "system": self.key, **data}, self.character_type
        )

    @cached_property
    def base_book(self) -> Any:
        return load_book(FIXTURES / self.key, self.fixtures_type, self.book_type)

    def book(self, homebrew: Any) -> Any:
        """The rulebook with a pack of homebrew laid over it."""
        data = plain(homebrew)
        return self._extended_book(json.dumps(data)) if data else self.base_book

    @lru_cache(maxsize=32)
    def _extended_book(self, homebrew: str) -> Book:
        pack: Any = build(json.loads(homebrew), self.pack_type)
        book = self.book_type(*self.base_book.packs, pack)
        book.spellings = self.base_book.spellings
        return book
