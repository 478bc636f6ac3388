"""A campaign's terms, its house rules and homebrew, laid over its characters."""

import json
import threading
from collections.abc import Mapping
from typing import Any

from attrs import frozen

from characters.models import Campaign, Character
from rules import homebrew
from rules.book import Book, Label
from rules.game import Game
from rules.homebrew import Pack
from rules.names import key
from rules.schema import build

Data = dict[str, Any]


@frozen(eq=False)
class Library:
    """A campaign's homebrew, read once for all its requests."""

    pack: Pack
    book: Book
    open_book: Book  # without the secret entries
    keys: frozenset[Label]  # each entry's shelf, and the key of its name

    @classmethod
    def of(cls, game: Game, pack: Pack) -> "Library":
        book, open_part = game.book_of(pack), homebrew.open_part(pack)
        return cls(
            pack,
            book,
            book if open_part == pack else game.book_of(open_part),
            frozenset((kind, key(name)) for kind, name in homebrew.names_in(pack)),
        )


MOST_KEPT = 16
# By campaign, the latest version that has been read.
_kept: dict[str, tuple[str, Library]] = {}
_reading = threading.Lock()  # so that a table's requests do not all read one pack


def keep(campaign: Campaign, read: Library) -> None:
    _kept.pop(campaign.pk, None)
    _kept[campaign.pk] = (campaign.homebrew_version, read)
    for id in list(_kept)[:-MOST_KEPT]:
        _kept.pop(id, None)


def _recalled(campaign: Campaign) -> Library | None:
    version, found = _kept.get(campaign.pk, (None, None))
    return found if version == campaign.homebrew_version else None


def library(campaign: Campaign) -> Library:
    if found := _recalled(campaign):
        return found
    rows = Campaign.objects.filter(pk=campaign.pk)
    latest = (
        rows.only("system", "homebrew_json", "homebrew_version").first() or campaign
    )
    with _reading:
        found = _recalled(latest) or Library.of(latest.game, latest.homebrew)
        keep(latest, found)
    return found


@frozen
class Terms:
    game: Game
    rules: Data
    library: Library
    # The book's entries that homebrew has just stopped replacing.
    restored: frozenset[Label] = frozenset()

    @classmethod
    def of(cls, campaign: Campaign) -> "Terms":
        restored = (campaign.unspread or {}).get("restored", ())
        return cls(
            campaign.game,
            campaign.rules,
            library(campaign),
            frozenset((kind, name) for kind, name in restored),
        )

    def book(self, npc: bool) -> Book:
        return self.library.book if npc else self.library.open_book

    def lay_over(self, character: Any, own: Pack, npc: bool) -> None:
        """`own` is the data of the homebrew that the character carries."""
        game, book, rules = self.game, self.book(npc), self.rules
        if homebrew.names_in(own) - self.restored - book.homebrew_entries.keys():
            pack = self.library.pack if npc else homebrew.open_part(self.library.pack)
            both = homebrew.adopted(
                game, homebrew.without(own, self.restored), rules, pack
            )
            book, rules = game.book_of(both["homebrew"]), both["rules"]
        character.rules = build(rules, game.rules_type)
        character.homebrew = game.pack_in(book)

    def lacks(self, data: Mapping[str, Any]) -> list[Data]:
        """The homebrew that a character uses and the campaign does not offer."""
        return [
            entry
            for kind, entries in data.get("homebrew", {}).items()
            for entry in entries
            if (kind, key(entry["name"])) not in self.library.keys
        ]


def terms_of(record: Character) -> Terms | None:
    return Terms.of(record.campaign) if record.campaign else None


def own_terms(data: Data) -> str:
    return json.dumps({name: data.get(name, {}) for name in ("rules", "homebrew")})


def with_own_terms(record: Character, data: Data) -> Data:
    """A document with the terms that it was brought in with. It keeps the campaign's
    new entries that it uses, but not the ones that replace the book's."""
    if not record.own_terms:
        return data
    own, game = json.loads(record.own_terms), record.game
    carried = data.get("homebrew", {})
    replacements = [
        (kind, name)
        for kind, name in homebrew.names_in(carried)
        if name in game.base_book.shelves[kind]
    ]
    kept = homebrew.without(carried, replacements)
    return data | homebrew.adopted(game, kept, own["rules"], own["homebrew"])
