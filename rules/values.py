"""Readers for single values, as people type them in a file or a form."""

import re
import unicodedata
from typing import Annotated, Any, Protocol

from attrs import field, frozen

from rules.errors import Unreadable, quoted
from rules.names import key, unknown

MOST_ACCENTS = 30
_WHOLE = re.compile(r"([+-]?) ?(\d{1,3}(?:[, '’]\d{3})+|\d+)(?:[.,]0{1,2})? ?%?")
_MINUS = str.maketrans("−–—", "---")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Resolver(Protocol):
    def resolve(self, text: str, ref: "Ref") -> str:
        """The proper spelling of a name from the rulebook."""

    def define(self, shelf: str, name: str) -> None:
        """Adds a name of the document's own."""


class Spec:
    """What one value may be. Types carry it as `Annotated[int, Whole(0, 9)]`."""

    def read(self, text: str, names: Resolver | None = None) -> Any:
        raise NotImplementedError

    def show(self, value: Any) -> str:
        return "" if value is None else str(value)

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string"}


@frozen
class Whole(Spec):
    low: int
    high: int

    def read(self, text: str, names: Resolver | None = None) -> int:
        if not (text.isascii() and text.isdigit() and len(text) < 16):
            text = self._digits(text)
        if not self.low <= int(text) <= self.high:
            raise Unreadable(
                f"{int(text):,} is out of range: use {self.low:,} to {self.high:,}."
            )
        return int(text)

    def _digits(self, text: str) -> str:
        if len(text.strip()) > 20:
            raise Unreadable(f"{quoted(text)} is too long to be a number.")
        plain = unicodedata.normalize("NFKC", text).translate(_MINUS).strip()
        match = _WHOLE.fullmatch(plain)
        if match:
            return match[1] + re.sub(r"\D", "", match[2])
        if re.fullmatch(r"\d{1,3}(\.\d{3})+", plain):
            raise Unreadable(
                f"{quoted(text)} could be a decimal or thousands. "
                f"For thousands, write {plain.replace('.', '')}."
            )
        raise Unreadable(f"{quoted(text)} is not a whole number.")

    def json_schema(self) -> dict[str, Any]:
        return {"type": "integer", "minimum": self.low, "maximum": self.high}


@frozen
class Text(Spec):
    longest: int = 200
    lines: bool = False

    def read(self, text: str, names: Resolver | None = None) -> str:
        text = "\n".join(text.splitlines()) if self.lines else " ".join(text.split())
        if len(text) <= self.longest and not text.isascii():
            # Normalising takes time by the square of a run of accents.
            if "Mn" * MOST_ACCENTS in "".join(map(unicodedata.category, text)):
                raise Unreadable(f"A letter here has {MOST_ACCENTS} accents or more.")
            text = unicodedata.normalize("NFC", text)
        if len(text) > self.longest:
            raise Unreadable(
                f"This has {len(text):,} characters; the limit is {self.longest:,}."
            )
        if found := _UNPRINTABLE.search(text):
            raise Unreadable(f"This holds a control character, U+{ord(found[0]):04X}.")
        return text.strip()

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string", "maxLength": self.longest}


@frozen
class YesNo(Spec):
    def read(self, text: str, names: Resolver | None = None) -> bool:
        word = key(text[:20])
        if word in ("true", "yes", "y", "on", "1"):
            return True
        if word in ("false", "no", "n", "off", "0"):
            return False
        raise Unreadable(f"{quoted(text)} is neither true nor false.")

    def show(self, value: Any) -> str:
        return "yes" if value else ""

    def json_schema(self) -> dict[str, Any]:
        return {"type": "boolean"}


@frozen
class OneOf(Spec):
    what: str
    options: tuple[str, ...]

    def read(self, text: str, names: Resolver | None = None) -> str:
        if text in self.options:
            return text
        for option in self.options:
            if key(option) == key(text[:200]):
                return option
        raise unknown(text, self.options, self.what)

    def json_schema(self) -> dict[str, Any]:
        return {"enum": list(self.options)}


@frozen
class Ref(Spec):
    """The name of an entry on one of the rulebook's shelves."""

    what: str
    shelves: tuple[str, ...]
    any_subject: bool = False

    def read(self, text: str, names: Resolver | None = None) -> str:
        text = LINE.read(text)
        return names.resolve(text, self) if names else text


@frozen
class Most:
    """Raises the limit on the length of a list."""

    entries: int


ALL_IF_NONE = "Choose none to allow all."
LINE = Text()
PROSE = Text(100_000, lines=True)
Line = Annotated[str, LINE]
Brief = Annotated[str, Text(600)]
Prose = Annotated[str, PROSE]
Flag = Annotated[bool, YesNo()]
Count = Annotated[int, Whole(0, 9999)]
Signed = Annotated[int, Whole(-999_999, 999_999)]


def described(
    default: Any,
    label: str,
    hint: str = "",
    may_repeat: bool = False,
    row: tuple[str, str] | None = None,
) -> Any:
    """An attrs field with the words that a form shows for it. A list that `may_repeat`
    a choice cannot be drawn as tick boxes. `row` names a table's key and value."""
    metadata = {"label": label, "hint": hint, "may_repeat": may_repeat, "row": row}
    if callable(default):
        return field(factory=default, metadata=metadata)
    return field(default=default, metadata=metadata)


ARCHETYPE = Ref("archetype", ("archetypes",))
