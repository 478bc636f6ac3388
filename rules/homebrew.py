"""Packs of homebrew: checking them, and keeping each character's share."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from typing import Any

from rules.book import Book, Names, check_entries
from rules.errors import Refusal, Unreadable
from rules.game import Game
from rules.names import key, listed, split
from rules.schema import build, plain, record_of
from rules.values import LINE

Pack = dict[str, list[dict[str, Any]]]


def read_pack(game: Game, raw: Any, pause: Callable[[], None] = lambda: None) -> Pack:
    """Validates homebrew exactly as the book's own data is validated. A large pack
    takes a while, so a server can `pause` between the stages."""
    shape = record_of(game.pack_type)
    draft = shape.tidy(raw)
    for kind, entries in draft.items():
        for entry in entries:
            # An entry that replaces one of the book's must answer to its exact name.
            original = game.base_book.shelves[kind].find(entry["name"])
            if original and key(original.name) == key(entry["name"]):
                entry["name"] = original.name
    pause()
    names = Names(_passing_book(game, draft))
    resolved: Pack = {}
    for kind, entries in draft.items():
        pause()
        resolved |= shape.tidy({kind: entries}, names)
    pause()
    book = _passing_book(game, resolved)
    pause()
    check_entries(book.packs[-1], book)
    return plain(book.packs[-1])


def _passing_book(game: Game, pack: Pack) -> Book:
    """A book that is not kept, lest drafts crowd out the ones in use."""
    book = game.book_type(*game.base_book.packs, build(pack, game.pack_type))
    book.spellings = game.base_book.spellings
    return book


def open_part(pack: Pack) -> Pack:
    """The entries that players may see."""
    return _grouped(
        (kind, entry)
        for kind, entries in pack.items()
        for entry in entries
        if not entry.get("secret")
    )


def _grouped(entries: Iterable[tuple[str, dict[str, Any]]]) -> Pack:
    pack: Pack = {}
    for kind, entry in entries:
        pack.setdefault(kind, []).append(entry)
    return pack


def check_secrets(game: Game, rules: dict[str, Any], pack: Pack) -> None:
    """What players see must make sense without what they do not."""
    seen = open_part(pack)
    if names_in(seen) == names_in(pack):
        return
    names = Names(_passing_book(game, pack))
    record_of(game.pack_type).tidy(seen, names)
    record_of(game.rules_type).tidy(rules, names)
    originals = game.base_book.shelves
    for kind, name in sorted(names.used & (names_in(pack) - names_in(seen))):
        if name not in originals[kind]:
            raise Refusal(
                f"{name} cannot be secret while the house rules or an entry that"
                " players see refer to it."
            )


def book_with(game: Game, pack: Pack) -> Book:
    book: Book = game.book_of(pack)
    return book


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


def _names_in(data: object) -> set[str]:
    """Every text that could be a name, with and without its subject."""
    texts, waiting = set(), [data]
    for value in waiting:
        if isinstance(value, dict):
            waiting += [*value, *value.values()]
        elif isinstance(value, list):
            waiting += value
        elif isinstance(value, str) and len(value) <= LINE.longest:
            texts.add(value)
    return texts | {split(text)[0] for text in texts}


def used_share(game: Game, data: dict[str, Any], book: Book) -> Pack:
    """The book's homebrew that a character needs in order to derive. `data` is the
    character without any homebrew."""
    if not book.homebrew_entries:
        return {}
    names = Names(book)
    for name, member in record_of(game.character_type).members.items():
        # Reading is slow, and most of a character has no word of homebrew in it.
        # A creature is always read, since the rest may refer to its own locations.
        has_homebrew = not book.homebrew_keys.isdisjoint(
            map(key, _names_in(data.get(name)))
        )
        if has_homebrew or (name == "creature" and name in data):
            member.shape.tidy(data[name], names)
    names.used |= book.pervasive
    share: Pack = {}
    while True:
        wanted = _grouped(
            (label[0], entry)
            for label, entry in book.homebrew_entries.items()
            if label in names.used
        )
        if wanted == share:
            return share
        share = wanted
        record_of(game.pack_type).tidy(share, names)
