"""Makes a page's inputs, bound to a character or to what the browser sent."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from characters.controls.items import Input, Option, options
from characters.controls.table import Table
from rules.book import Book, Names
from rules.dice import Faces, Roller
from rules.errors import Unreadable
from rules.events import Event
from rules.game import Game
from rules.names import join, key, labelled
from rules.schema import Member, Single, record_of
from rules.sheet import Sheet
from rules.values import LINE, OneOf, Ref, Spec, Text, Whole, YesNo

Posted = Mapping[str, Sequence[str]]
DICE, SECRET = "dice", "secret"  # the inputs that bear on whichever button is pressed


def seen_in(posted: Posted) -> dict[str, str]:
    """The value that each saved input was drawn with."""
    try:
        pairs = json.loads(posted["seen"][0]).items()
        return {str(name): str(text).encode().decode() for name, text in pairs}
    except (KeyError, ValueError, AttributeError, RecursionError):
        return {}


B = TypeVar("B", bound=Book)
S = TypeVar("S", bound=Sheet)
C = TypeVar("C")


class Inputs(Generic[B]):
    """For a page that has a rulebook and no character."""

    def __init__(self, posted: Posted, book: B, spelt: Iterable[str] = ()) -> None:
        self.posted = posted
        self.book = book
        self.names = Names(book, spelt)
        self.used = False  # a button has just done its work
        self.events: Sequence[Event] = ()  # what came of that

    def field(
        self,
        kind: str,
        name: str,
        label: str,
        spec: Spec,
        value: Any,
        write: Callable[[Any], None],
        **more: Any,
    ) -> Input:
        """A field that saves itself. `write` gets None for a blank."""
        field = Input(kind, name, label, spec, write=write, saves=True, **more)
        field.stored = field.shown = field.seen = field.text_of(value)
        return field

    def attribute(self, holder: Any, key: str, name: str = "", **more: Any) -> Input:
        """A field for one of an object's keys. Its type decides how it looks."""
        member = record_of(type(holder)).members[key]
        assert isinstance(member.shape, Single)
        spec, attribute = member.shape.spec, member.attribute.name

        def write(value: Any) -> None:
            if value is None and member.required:
                raise Unreadable("This cannot be blank.")
            default = False if isinstance(spec, YesNo) else member.default
            setattr(holder, attribute, default if value is None else value)

        looks = self.looks(spec, member) | more
        kind, label = looks.pop("kind"), looks.pop("label")
        return self.field(
            kind, name or key, label, spec, getattr(holder, attribute), write, **looks
        )

    def looks(self, spec: Spec, member: Member | None = None) -> dict[str, Any]:
        looks: dict[str, Any] = {"kind": "text"}
        if member:
            words = member.attribute.metadata
            looks["label"] = words.get("label", labelled(member.name))
            looks["hint"] = words.get("hint", "")
        if isinstance(spec, Whole):
            looks |= {"kind": "number", "bounds": (spec.low, spec.high)}
        elif isinstance(spec, YesNo):
            looks["kind"] = "toggle"
        elif isinstance(spec, Text) and spec.lines:
            looks["kind"] = "area"
        elif isinstance(spec, (OneOf, Ref)):
            looks |= {"kind": "select", "options": self.choices(spec)}
            if not (member and member.default):
                looks["blank"] = "Choose…"
        return looks

    def choices(self, spec: OneOf | Ref) -> list[Option]:
        if isinstance(spec, OneOf):
            return [Option(value, labelled(value)) for value in spec.options]
        return options(
            name for kind in spec.shelves for name in self.book.shelves[kind]
        )

    def number_in(
        self,
        table: dict[str, int],
        key: str,
        name: str,
        label: str,
        spec: Whole,
        keep: bool = False,
        **more: Any,
    ) -> Input:
        """A field for one number of a mapping, which leaves out zeros unless told to
        `keep` them, lest a row vanish while its number is being retyped."""
        more = {"bounds": (spec.low, spec.high), "bare": True, "blank": "0"} | more

        def write(number: int | None) -> None:
            if number or keep:
                table[key] = number or 0
            else:
                table.pop(key, None)

        return self.field(
            "number", name, label, spec, table.get(key) or None, write, **more
        )

    def ask(
        self, name: str, label: str, spec: Spec = LINE, default: Any = None, **more: Any
    ) -> Input:
        """A field that is not saved: a search, a modifier, an amount for a button."""
        looks = self.looks(spec) | more
        field = Input(looks.pop("kind"), name, label, spec, **looks)
        fresh = name not in self.posted or (field.once and self.used)
        field.shown = (
            field.text_of(default) if fresh else field.gather(self.posted[name])
        )
        try:
            field.value = field.parse(field.shown, self.names)
        except Unreadable as error:
            if field.options and field.kind != "pick":
                # The page shows something else, but no button may act on that unseen.
                if field.kind == "select" and not self.used:
                    field.lost = field.shown
                field.shown, field.value = field.text_of(default), default
                field.gone = True
            else:
                field.error = error.cause
        return field

    def choose(
        self, name: str, label: str, choices: Sequence[Option], **more: Any
    ) -> Input:
        """An unsaved choice. Unless it may be `blank`, it starts at the first."""
        if "blank" not in more and choices:
            more.setdefault("default", choices[0].value)
        more.setdefault("kind", "select")
        field = self.ask(name, label, options=choices, **more)
        if not choices:
            field.value = None
        elif field.value is None and "blank" not in more:
            field.shown = field.value = more["default"]
        return field


class Screen(Inputs[B], Generic[S, C, B]):
    """For a step of Build or a tab of Play."""

    def __init__(
        self, game: Game, posted: Posted, sheet: S, roller: Roller, table: Table
    ) -> None:
        super().__init__(
            posted, game.book(sheet.character.homebrew), sheet.skill_values()
        )
        self.game = game
        self.sheet = sheet
        self.character: C = sheet.character
        self.roller = roller
        self.table = table
        self.scratch: dict[str, Any] = {}  # shared by inputs that are written together
        self.merged = False  # what was posted is now in the character

    @cached_property
    def seen(self) -> dict[str, str]:
        return seen_in(self.posted)

    def shown_before(self, name: str, typed: str) -> list[str]:
        """What an input may have been showing, the likeliest first."""
        if name not in self.seen:
            return []
        return [typed, self.seen[name]] if self.merged else [self.seen[name]]

    def seated(self, names: Sequence[str], picks: Sequence[str]) -> list[str]:
        """The pick for each of a row of `pick` inputs. One stays in the place where
        the page has it, even if an earlier place is empty."""
        places, left = [""] * len(names), list(picks)
        for index, name in enumerate(names):
            base, subject = (*self.posted.get(name, ()), "", "")[:2]
            for shown in self.shown_before(name, join(base, subject.strip())):
                if match := next((p for p in left if key(p) == key(shown)), ""):
                    places[index] = match
                    left.remove(match)
                if match or not shown:
                    break
        return [pick or (left.pop(0) if left else "") for pick in places]

    def real_dice(self) -> list[Input]:
        """Inputs for typing real dice and, for a GM, rolling in secret."""
        dice = self.ask(
            DICE,
            "Real dice",
            Faces(),
            once=True,
            blank="Muster rolls",
            hint="Type each die as it fell, with spaces between.",
        )
        if self.table.is_gm:
            return [dice, self.ask(SECRET, "Roll in secret", YesNo())]
        return [dice]


AnyScreen = Screen[Any, Any, Any]


def set_or_drop(table: dict[str, Any], key: str, value: Any) -> None:
    if value:
        table[key] = value
    else:
        table.pop(key, None)


def set_at(items: list[str], old: str, new: str | None) -> None:
    """Replaces, adds or removes one name of a list."""
    if old in items:
        index = items.index(old)
        items[index : index + 1] = [new] if new else []
    elif new:
        items.append(new)
