"""The things that a page is made of. `templates/controls.html` draws them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from attrs import NOTHING, Factory, define, field, setters

from rules.actions import Action
from rules.book import Entry, Facts
from rules.errors import Refusal, Unreadable
from rules.names import join, split
from rules.values import Resolver, Spec


class Option(NamedTuple):
    value: str
    label: str
    hint: str = ""
    facts: tuple[tuple[str, str], ...] = ()
    wants_subject: bool = False


def options(names: Iterable[str]) -> list[Option]:
    return [Option(name, name) for name in names]


def cards(entries: Iterable[Entry]) -> list[Option]:
    return [Option(e.name, e.name, e.summary, tuple(e.facts())) for e in entries]


def _unseen(default: Any = NOTHING) -> Any:
    """A field that has no bearing on how its control is drawn."""
    return field(default=default, metadata={"unseen": True})


@define(eq=False, on_setattr=setters.NO_OP)
class Input:
    """An input. With `write` it saves itself; without, a button reads it.

    Kinds: text, search, area, number, select, toggle; cards and chips (choose one),
    checks and checkcards (choose several); pick (a name, and its subject).
    """

    kind: str
    name: str
    label: str
    spec: Spec = _unseen()
    stored: str = _unseen("")
    write: Callable[[Any], None] | None = _unseen(None)
    saves: bool = False
    options: Sequence[Option] = ()
    hint: str = ""
    blank: str | None = None  # what to show for no value; None offers no such choice
    suggestions: Sequence[str] = ()
    bounds: tuple[int, int] | None = None
    stride: int = 1
    jump: str = ""  # the anchor to scroll to once a choice is made
    bare: bool = False  # the label is only read out
    lazy: bool = False  # sent on leaving the field, not while typing
    once: bool = False  # emptied after a button has used it
    kept: bool = False  # remembered by the browser, from one visit to the next
    shown: str = ""
    seen: str = _unseen("")
    value: Any = _unseen(None)
    gone: bool = _unseen(False)  # what was chosen is no longer on offer
    error: str = ""
    conflict: str = ""
    lost: str = ""  # a choice that has gone, and stays until another is made

    def gather(self, posted: Sequence[str]) -> str:
        """The browser's values for this field, as one text."""
        if self.kind == "pick":
            base, subject = (*posted, "", "")[:2]
            wanted = any(o.value == base and o.wants_subject for o in self.options)
            return join(base, subject.strip() if wanted else "")
        if self.kind in ("checks", "checkcards"):
            return "\n".join(filter(None, posted))
        return posted[-1].replace("\r\n", "\n") if posted else ""

    def picked(self) -> tuple[str, str | None]:
        """A pick's option, and its subject if it takes one."""
        base, subject = split(self.shown)
        if any(o.value == self.shown and not o.wants_subject for o in self.options):
            return self.shown, None
        wanted = any(o.value == base and o.wants_subject for o in self.options)
        return base, subject if wanted else None

    def parse(self, text: str, names: Resolver | None) -> Any:
        """None for a blank, a list where several can be chosen."""
        if self.kind in ("checks", "checkcards"):
            return [
                self._parse_one(line, names)
                for line in dict.fromkeys(text.splitlines())
            ]
        return self._parse_one(text, names) if text.strip() else None

    def _parse_one(self, text: str, names: Resolver | None) -> Any:
        if self.options and text not in self.stored.splitlines():
            offered = {option.value for option in self.options}
            if text not in offered and text.partition(" (")[0] not in offered:
                raise Unreadable("That is not one of the choices.")
        return self.spec.read(text, names)

    def text_of(self, value: Any) -> str:
        if isinstance(value, list) and self.kind in ("checks", "checkcards"):
            return "\n".join(value)
        return self.spec.show(value)

    def get(self, default: Any = None) -> Any:
        """The value for an action to use. A field that cannot be read stops it."""
        if self.gone:
            raise Refusal(
                f"{self.label}: what you chose is no longer there. Choose again."
            )
        if self.error:
            raise Refusal(f"{self.label}: {self.error}")
        return default if self.value is None else self.value

    def need(self) -> Any:
        if self.get() is None:
            raise Refusal(f"{self.label}: this cannot be blank.")
        return self.value


def checked(action: Action, *fields: Input | None) -> Callable[[], Action]:
    """For a button whose action was built from the inputs as they are drawn. It is
    refused if one of them cannot be read, or holds a choice that has gone."""

    def run() -> Action:
        for each in fields:
            if each:
                each.get()
        return action

    return run


@define
class Button:
    name: str
    label: str
    # In Build it makes the change and describes it. In Play it gives an action.
    run: Callable[[], str | Action | None] = _unseen()
    style: str = "plain"  # plain, main, quiet or danger
    about: str = ""  # read out after the label
    repeats: bool = False  # each of several quick taps counts
    kind = "button"


@define
class Link:
    label: str
    url: str
    style: str = ""
    kind = "link"


@define
class Note:
    text: str = ""
    facts: Facts = Factory(list)
    style: str = ""
    kind = "note"


@define
class Odds:
    """Outcomes that add up to 1, as a bar."""

    chances: dict[str, Fraction]
    exact: bool = False
    kind = "odds"

    def spans(self) -> Iterator[tuple[str, float, float]]:
        """Each outcome's name, start and width, in hundredths of the bar."""
        start = 0.0
        for name, chance in self.chances.items():
            width = 100 * float(chance)
            yield name, round(start, 2), round(width, 2)
            start += width


@define
class Chart:
    caption: str
    bars: list[tuple[str, Fraction]]
    marked: str = ""
    kind = "chart"


@define
class Body:
    """A part of the sheet, drawn by a macro of the game's own template."""

    macro: str
    kind = "body"


@define
class Row:
    label: str
    items: Sequence["Item"] = _unseen(())
    hint: str = ""
    figure: str = ""
    where: str = ""  # the problems to show under it
    marked: bool = False
    kind = "row"


@define
class Group:
    """Items side by side. With a label it has a frame."""

    items: Sequence["Item"] = _unseen()
    label: str = ""
    style: str = ""
    kind = "group"


Item = Input | Button | Link | Note | Odds | Chart | Body | Row | Group | None


@define
class Section:
    title: str
    items: Sequence[Item]
    hint: str = ""
    where: str = ""
    style: str = ""  # folded, columns, dock, answer or helper
    anchor: str = ""
    sifts: str = ""  # what its long list is of, which is then cut short, with a search


def walk(containers: Iterable[Section | Item]) -> list[Section | Item]:
    found: list[Section | Item] = []
    for container in containers:
        if container is not None:
            found.append(container)
            if isinstance(container, (Section, Row, Group)):
                found += walk(container.items)
    return found


def inputs_in(containers: Iterable[Section | Item]) -> list[Input]:
    return [item for item in walk(containers) if isinstance(item, Input)]
