"""What a game must provide. All other code reaches a game through this."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Mapping, MutableSequence
from fractions import Fraction
from functools import cached_property, lru_cache
from importlib import import_module
from typing import Annotated, Any, ClassVar, Protocol
from weakref import WeakValueDictionary

from attrs import define, fields_dict

from rules.actions import Action, Actor, Scene
from rules.book import FIXTURES, Book, load_book
from rules.dice import Roller
from rules.errors import Refusal, Unreadable
from rules.events import Event, Rolled, Told
from rules.goods import Goods
from rules.schema import build, plain
from rules.sheet import Issue, Sheet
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


def refuse_choices(data: Mapping[str, Any], allowed: tuple[str, ...]) -> None:
    """A creature has none of the choices that make a character."""
    common = (*fields_dict(Document), "creature", "rules", "homebrew", *PLAY_KEYS)
    for name in data if "creature" in data else ():
        if name not in common and name not in allowed:
            raise Unreadable(
                "This is for a character. A creature's figures go under “creature”.",
                (name,),
            )


# The keys that play changes. All the rest is creation.
PLAY_KEYS = ("play", "advancement")


class Link(Protocol):
    """One character's side of something shared with another."""

    with_: str  # the other's name
    partner: str  # their id, if it was made in a campaign


class Links(Protocol):
    """A game's way of joining two characters by a shared event."""

    key: str  # where a document keeps them
    explanation: str

    def held(self, character: Any) -> MutableSequence[Any]:
        """The character's own list of `Link`s."""

    def describe(self, link: Any) -> str:
        ...

    def choices(self, sheet: Any) -> list[str]:
        """What one may raise."""

    def check(self, sheet: Any, other: str, partner: str) -> None:
        ...

    def connect(
        self, sheet: Any, other: str, partner: str, choice: str, event: str
    ) -> str:
        ...


# Writing out a large pack to find its book would cost more than the rest of a request.
# A book holds its pack, so the id stays good for as long as the entry does.
_BOOKS_BY_PACK: WeakValueDictionary[int, Book] = WeakValueDictionary()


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
    recorded_keys: ClassVar[tuple[str, ...]]  # those that `record` may change
    links: ClassVar[Links | None] = None
    goods: ClassVar[Goods]
    creature_type: ClassVar[type]
    outfit_type: ClassVar[type]  # what can be changed at once in a batch of foes
    extra_armour: ClassVar[str]
    foreign: ClassVar[str] = ""  # the name of another program's format

    @cached_property
    def fight_type(self) -> Any:
        """Its subclass of `rules.fights.fight.Fight`, which a sheet does not need."""
        return import_module(f"rules.{self.key}.fight.fight").FIGHT

    def derive(self, character: Any) -> Sheet:
        raise NotImplementedError

    def actor(self, scene: Scene, id: str, sheet: Any) -> Actor[Any]:
        raise NotImplementedError

    def specimen(
        self, beast: Any, roller: Roller | None = None, book: Any = None
    ) -> dict[str, Any]:
        """The `creature` of one copy of a bestiary entry: with no roller, an average
        one."""
        raise NotImplementedError

    def outfitted(self, beast: Any, outfit: Any, book: Any) -> Any:
        """A bestiary entry with the changes that an `outfit_type` asks for."""
        raise NotImplementedError

    def as_creature(self, sheet: Any) -> dict[str, Any]:
        """The keys of a creature's file that has a sheet's figures and wounds."""
        raise NotImplementedError

    def play_for(self, character: Any) -> Any:
        """A creature's state of play, less what its body no longer has a place for."""
        return character.play

    def encounter_tables(self) -> list[str]:
        return []

    def roll_encounter(
        self, table: str, roller: Roller
    ) -> tuple[list[str], dict[str, int]]:
        """What is met, in words, and how many of each entry of the bestiary."""
        raise NotImplementedError

    def better_armoured(self, character: Any) -> None:
        """Gives a character the `extra_armour`, for a forecast to try."""
        raise NotImplementedError

    def read_foreign(self, raw: Any) -> Iterable[tuple[dict[str, Any], str]] | None:
        """If the data is in this game's `foreign` format: each creature's keys, with a
        remark on what did not fit."""
        return None

    def write_foreign(self, sheet: Any) -> dict[str, Any]:
        raise Refusal(f"{sheet.title} is for {self.title}, which has no such format.")

    def finish(self, character: Any, roller: Roller, wishes: Mapping[str, str]) -> None:
        """Decides, at random but sensibly, all that is still undecided."""
        raise NotImplementedError

    def advice(self, sheet: Any) -> list[Issue]:
        """What is legal, but likely to be regretted."""
        raise NotImplementedError

    def begin(self, character: Any) -> None:
        """Gives a new character the choices that its house rules leave no doubt of."""

    def record(self, sheet: Any) -> None:
        """Writes into the character what must not be worked out again later, such as
        prices paid and each thing's identity. It changes no figure."""
        raise NotImplementedError

    def is_recorded(self, character: Any) -> bool:
        """False for a character from a file or from format 1 that needs `record`."""
        raise NotImplementedError

    def refresh(self, character: Any) -> None:
        """Takes away wounds and weariness, for a sheet that prints fresh."""
        raise NotImplementedError

    def tell(self, event: Event) -> Told:
        """An event in words, for whoever may see the character's sheet."""
        raise NotImplementedError

    def glimpse(self, event: Event) -> Told | None:
        """What an onlooker sees of it, with none of the character's figures."""
        raise NotImplementedError

    def second_chance(self, sheet: Any, event: Rolled) -> tuple[str, Action] | None:
        """If a test may be rolled again: what to call that, and the price."""
        return None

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
        return _BOOKS_BY_PACK.get(id(homebrew)) or self.book_of(plain(homebrew))

    def book_of(self, homebrew: Mapping[str, Any]) -> Any:
        """The same, from the pack's data."""
        return self._extended_book(json.dumps(homebrew)) if homebrew else self.base_book

    def pack_in(self, book: Book) -> Any:
        """A book's homebrew. A character who has this very object shares the book."""
        return self.pack_type() if book is self.base_book else book.packs[-1]

    @lru_cache(maxsize=4)
    def _extended_book(self, homebrew: str) -> Book:
        pack: Any = build(json.loads(homebrew), self.pack_type)
        book = _BOOKS_BY_PACK[id(pack)] = self.book_type(*self.base_book.packs, pack)
        book.spellings = self.base_book.spellings
        return book
