"""Builds a page's fields, bound to a character or to what the browser sent."""

from collections.abc import Callable, Mapping, Sequence
from random import SystemRandom
from typing import Any

from characters.builder.controls import Field, Option, options
from rules.book import Names
from rules.dice import Faces, Roller
from rules.errors import Unreadable
from rules.game import Game
from rules.names import labelled
from rules.schema import Member, Single, record_of
from rules.values import LINE, OneOf, Ref, Spec, Text, Whole, YesNo

Posted = Mapping[str, Sequence[str]]


class Table:
    """What a page may know of a character's campaign. This one is for no campaign."""

    campaign_url = ""
    is_gm = False

    def opponents(self) -> list[Option]:
        return []

    def skills_of(self, opponent: str) -> dict[str, int]:
        return {}


class Form:
    def __init__(
        self,
        game: Game,
        posted: Posted,
        character: Any = None,
        sheet: Any = None,
        roller: Roller | None = None,
        table: Table = Table(),
        book: Any = None,
    ) -> None:
        self.game = game
        self.posted = posted
        self.character = character
        self.sheet = sheet
        self.roller = roller or Roller(SystemRandom())
        self.table = table
        self.book = book or (sheet.book if sheet else game.base_book)
        self.names = Names(self.book, sheet.skills if sheet else ())
        self.used = False  # a button has just done its work
        self.secret = False
        self.scratch: dict[str, Any] = {}  # shared by fields that are written together

    def field(
        self,
        kind: str,
        name: str,
        label: str,
        spec: Spec,
        value: Any,
        write: Callable[[Any], None],
        **more: Any,
    ) -> Field:
        """A field that saves itself. `write` gets None for a blank."""
        field = Field(kind, name, label, spec, write=write, **more)
        field.stored = field.shown = field.seen = field.text_of(value)
        return field

    def attribute(self, holder: Any, key: str, name: str = "", **more: Any) -> Field:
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
            looks |= {"label": labelled(member.name), **member.attribute.metadata}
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
    ) -> Field:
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
    ) -> Field:
        """A field that is not saved: a search, a modifier, an amount for a button."""
        looks = self.looks(spec) | more
        field = Field(looks.pop("kind"), name, label, spec, **looks)
        fresh = name not in self.posted or (field.once and self.used)
        field.shown = (
            field.text_of(default) if fresh else field.gather(self.posted[name])
        )
        try:
            field.value = field.parse(field.shown, self.names)
        except Unreadable as error:
            if (
                field.options and field.kind != "pick"
            ):  # What was chosen has since gone.
                field.shown, field.value = field.text_of(default), default
            else:
                field.error = error.cause
        return field

    def choose(
        self, name: str, label: str, choices: Sequence[Option], **more: Any
    ) -> Field:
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

    def real_dice(self) -> list[Field]:
        """Fields for typing real dice and, for a GM, rolling in secret."""
        dice = self.ask(
            "dice",
            "Real dice",
            Faces(),
            once=True,
            blank="Muster rolls",
            hint="Type each die as it fell, with spaces between.",
        )
        secret = self.ask("secret", "Roll in secret", YesNo())
        self.secret = self.table.is_gm and bool(secret.value)
        self.roller.typed = list(dice.value or [])
        return [dice, secret] if self.table.is_gm else [dice]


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
