"""The two ways in which the rules turn input away."""

from collections.abc import Iterator
from contextlib import contextmanager

Path = tuple[str | int, ...]


class Refusal(Exception):
    """Something cannot be done. The message is written for the player."""


class Unreadable(Refusal):
    """A value or file makes no sense. Readers add the place as the error rises."""

    def __init__(self, cause: str, path: Path = (), line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.path = path
        self.line = line
        self.file = ""
        self.near = False  # an unknown name is all but one that is known

    def inside(self, *steps: str | int) -> "Unreadable":
        self.path = (*steps, *self.path)
        return self

    def __str__(self) -> str:
        place = (
            self.file,
            f"line {self.line}" if self.line else "",
            ".".join(_printable(str(step)[:60]) for step in self.path),
        )
        where = ", ".join(part for part in place if part)
        return f"{where}: {self.cause}" if where else self.cause


class Missing(Unreadable):
    def __init__(self, key: str) -> None:
        super().__init__(f"The key “{key}” is missing.")
        self.key = key


@contextmanager
def inside(*steps: str | int) -> Iterator[None]:
    """Adds a place to any error from reading what is there."""
    try:
        yield
    except Unreadable as error:
        raise error.inside(*steps)


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text)


def quoted(value: object) -> str:
    """A user's value for a message: short, and on one line."""
    text = _printable(str(value)[:61])
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"
