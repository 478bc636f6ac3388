"""Packs of homebrew: checking them, and keeping each character's share."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from rules.book import Book, Names, check_entries
from rules.errors import Refusal, Unreadable
from rules.game import Game
from rules.names import key, listed
from rules.schema import build, plain, record_of

Pack = dict[str, list[dict[str, Any]]]


def read_pack(game: Game, raw: Any) -> Pack:
    """Validates homebrew exactly as the book's own data is validated."""
    shape = record_of(game.pack_type)
    draft = shape.tidy(raw)
    for kind, entries in draft.items():
        for entry in entries:
            # An entry that replaces one of the book's must answer to its exact name.
            original = game.base_book.shelves[kind].find(entry["name"])
            if original and key(original.name) == key(entry["name"]):
                entry["name"] = original.name
    names = Names(book_with(game, draft))
    pack: Any = build(shape.tidy(draft, names), game.pack_type)
    check_entries(pack, game.book(pack))
    return plain(pack)


def book_with(game: Game, pack: Pack) -> Book:
    return game.book(build(pack, game.pack_type))


def merged(older: Pack, newer: Pack) -> Pack:
    """Both packs. Of two entries with one name the newer holds, under the old
    spelling, which is the one that characters refer to."""
    result: Pack = {}
    for kind in older | newer:
        entries = {key(entry["name"]): entry for entry in older.get(kind, [])}
        for entry in newer.get(kind, []):
            name = entries.get(key(entry["name"]), entry)["name"]
            entries[key(name)] = entry | {"name": name}
        result[kind] = list(entries.values())
    return result


def adopted(game: Game, own: Pack, rules: dict[str, Any], pack: Pack) -> dict[str, Any]:
    """A campaign's rules and pack, laid over a character's own homebrew."""
    both = merged(own, pack)
    if not names_in(pack) <= names_in(both):
        # The character's spelling of a name holds, so what refers to it must follow.
        names = Names(book_with(game, both))
        both = record_of(game.pack_type).tidy(both, names)
        rules = record_of(game.rules_type).tidy(rules, names)
    return {"rules": rules, "homebrew": both}


def names_in(pack: Pack) -> set[tuple[str, str]]:
    return {
        (kind, entry["name"]) for kind, entries in pack.items() for entry in entries
    }


def without(pack: Pack, names: Collection[tuple[str, str]]) -> Pack:
    return {
        kind: [e for e in entries if (kind, e["name"]) not in names]
        for kind, entries in pack.items()
    }


def refuse_repeats(pack: Pack) -> None:
    """For a pack about to be merged, which would hide them."""
    for kind, entries in pack.items():
        counts = Counter(key(entry["name"]) for entry in entries)
        for entry in entries:
            if counts[key(entry["name"])] > 1:
                raise Unreadable("Two entries have this name.", (kind, entry["name"]))


def clashes(older: Pack, newer: Pack) -> list[str]:
    """The names of the older entries that are not in the newer pack as they were."""
    return [
        e["name"]
        for kind, entries in older.items()
        for e in entries
        if e not in newer.get(kind, [])
    ]


def rules_within(
    game: Game, rules: dict[str, Any], pack: Pack, renamed: dict[str, str]
) -> dict[str, Any]:
    """House rules that follow the pack's changes of name, less what it has lost."""
    shape, names = record_of(game.rules_type), Names(book_with(game, pack))

    def present(rule: str, name: str, value: Any) -> str:
        for candidate in (name, renamed.get(name, name)):
            with suppress(Unreadable):
                shape.tidy(
                    {rule: [candidate] if value is None else {candidate: value}}, names
                )
                return candidate
        return ""

    kept = dict(rules)
    for rule, value in rules.items():
        if isinstance(value, list):
            kept[rule] = [now for name in value if (now := present(rule, name, None))]
            if value and not kept[rule]:  # An empty list would allow everything.
                raise Refusal(
                    f"The house rules allow only {listed(value)}. Change them first."
                )
        elif isinstance(value, dict):
            kept[rule] = {
                now: n for name, n in value.items() if (now := present(rule, name, n))
            }
    return plain(build(shape.tidy(kept, names), game.rules_type))


def used_share(game: Game, data: dict[str, Any]) -> Pack:
    """The entries of a character's homebrew that it needs in order to derive."""
    pack: Pack = data.get("homebrew", {})
    if not pack:
        return {}
    names = Names(book_with(game, pack))
    record_of(game.character_type).tidy(data | {"homebrew": None}, names)
    # A replaced book entry can count without being named, as Athletics does.
    names.used |= {
        (kind, entry["name"])
        for kind, entries in pack.items()
        for entry in entries
        if entry["name"] in game.base_book.shelves[kind]
        or names.book.shelves[kind][entry["name"]].universal
    }
    share: Pack = {}
    while True:
        wanted = {
            kind: kept
            for kind, entries in pack.items()
            if (kept := [e for e in entries if (kind, e["name"]) in names.used])
        }
        if wanted == share:
            return share
        share = wanted
        record_of(game.pack_type).tidy(share, names)
