"""Rule data: entries on shelves, found by any spelling of their names."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import attrs

from rules import documents
from rules.errors import Unreadable
from rules.names import join, key, split, unknown
from rules.schema import build, plain, record_of
from rules.values import Brief, Flag, Line, Ref, described

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
Facts = list[tuple[str, str]]
Label = tuple[str, str]  # an entry's shelf and name


@attrs.frozen(kw_only=True)
class Entry:
    name: Line
    aliases: tuple[Line, ...] = described((), "Other names")
    summary: Brief = ""
    secret: Flag = described(False, "Secret: only GMs see it, and only NPCs use it")

    @property
    def universal(self) -> bool:
        """Whether the entry is on a sheet even if the character never names it."""
        return False

    def facts(self) -> Facts:
        """What the entry gives, as labelled lines for cards and reference pages."""
        return []

    def caution(self, book: Any) -> str:
        """What is allowed in homebrew, but is probably not meant."""
        return ""

    def check(self, book: Any) -> None:
        """Raises `Unreadable` if the entry's values do not fit together."""


E = TypeVar("E", bound=Entry)


class Shelf(dict[str, E]):
    """Entries by name. A later entry replaces an earlier one of the same name."""

    def __init__(self, entries: Iterable[E]) -> None:
        named = {key(entry.name): entry for entry in entries}
        super().__init__((entry.name, entry) for entry in named.values())
        aliased = {key(a): entry for entry in named.values() for a in entry.aliases}
        self._by_key = aliased | named

    def find(self, text: str) -> E | None:
        return self._by_key.get(key(text))

    def base(self, name: str) -> E | None:
        """The entry behind a name that may have a subject in brackets."""
        return self.get(name) or self.get(split(name)[0])


class Book:
    """A game's rule data. Subclasses declare a shelf for each list of their pack."""

    def __init__(self, *packs: Any) -> None:
        self.shelves: dict[str, Shelf[Any]] = {
            field.name: Shelf(e for p in packs for e in getattr(p, field.name, ()))
            for field in attrs.fields(type(packs[0]))
        }
        self.packs = packs
        self.spellings: dict[str, str] = {}
        vars(self).update(self.shelves)

    @cached_property
    def homebrew_keys(self) -> frozenset[str]:
        """The key of each name and alias that homebrew has."""
        return frozenset(
            key(name)
            for entry in self.homebrew_entries.values()
            for name in (entry["name"], *entry.get("aliases", ()))
        )

    @cached_property
    def homebrew_entries(self) -> dict[Label, dict[str, Any]]:
        """The data of each entry that is not the rulebook's, in the pack's order."""
        return {
            (kind, entry["name"]): entry
            for pack in self.packs[1:]
            for kind, entries in plain(pack).items()
            for entry in entries
        }

    @cached_property
    def pervasive(self) -> frozenset[Label]:
        """The homebrew that can count for a character who never names it, as a new
        Common skill or a changed Athletics does."""
        originals = {
            (kind, entry.name)
            for kind in self.shelves
            for entry in getattr(self.packs[0], kind)
        }
        return frozenset(
            (kind, name)
            for kind, name in self.homebrew_entries
            if (kind, name) in originals or self.shelves[kind][name].universal
        )


class Names:
    """Resolves the names in one document, and notes the entries that it uses."""

    def __init__(self, book: Book, spelt: Iterable[str] = ()) -> None:
        self.book = book
        self.spellings = {key(name): name for name in spelt}
        self.used: set[Label] = set()
        self.own: dict[tuple[str, str], str] = {}

    def define(self, shelf: str, name: str) -> None:
        """Lets the rest of a document refer to a name that it has brought itself."""
        self.own[shelf, key(name)] = name

    def forget(self, name: str) -> None:
        """Lets a name be spelt anew."""
        self.spellings.pop(key(name), None)

    def resolve(self, text: str, ref: Ref) -> str:
        shelves = [(kind, self.book.shelves[kind]) for kind in ref.shelves]
        for kind, shelf in shelves:
            if self.own and (kind, key(text)) in self.own:
                return self.own[kind, key(text)]
            if entry := shelf.find(text):
                self.used.add((kind, entry.name))
                return str(entry.name)
        base, subject = split(text)
        for kind, shelf in shelves:
            entry = shelf.find(base)
            if entry and (ref.any_subject or getattr(entry, "specialised", False)):
                self.used.add((kind, entry.name))
                name = join(entry.name, subject)
                return self.book.spellings.get(key(name)) or self.spellings.setdefault(
                    key(name), name
                )
        raise unknown(text, (name for _, shelf in shelves for name in shelf), ref.what)


def check_entries(pack: Any, book: Book) -> None:
    for kind in book.shelves:
        seen = set()
        for entry in getattr(pack, kind, ()):
            try:
                if key(entry.name) in seen:
                    raise Unreadable("Two entries have this name.")
                seen.add(key(entry.name))
                entry.check(book)
            except Unreadable as error:
                raise error.inside(kind, entry.name)


B = TypeVar("B", bound=Book)


def load_book(folder: Path, pack_type: type, book_type: type[B]) -> B:
    """Reads a game's fixtures: once for the names, then to check what they refer to."""
    shape = record_of(pack_type)
    files = {}
    for path in sorted(folder.glob("*.yaml")):
        with documents.opened(path.name, path.read_bytes()) as raw:
            files[path.name] = shape.tidy(raw)

    def assembled() -> B:
        merged = {kind: rows for data in files.values() for kind, rows in data.items()}
        return book_type(build(merged, pack_type))

    names = Names(assembled())
    for name, data in files.items():
        try:
            files[name] = shape.tidy(data, names)
            check_entries(build(files[name], pack_type), names.book)
        except Unreadable as error:
            error.file = name
            raise
    book = assembled()
    book.spellings = names.spellings
    return book
