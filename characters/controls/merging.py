"""Merges what a browser sent with what is stored.

The page sends every field, and in `seen` the values that it was drawn with. A field
counts as edited only if it differs from those, so two tabs can edit different fields.
If the stored value has moved too, the user is asked which to keep.
"""

from collections.abc import Callable, Iterable
from typing import Any

from attrs import Factory, define

from characters.controls.items import Input, Section, inputs_in
from characters.controls.screen import AnyScreen, Posted, seen_in
from rules.errors import Refusal, Unreadable, quoted


@define
class Leftover:
    """What must be drawn in a field in place of its stored value."""

    shown: str
    seen: str | None = None
    error: str = ""
    conflict: str = ""


@define
class Merge:
    posted: Posted
    keep: str = ""  # the field whose conflict the user settled in their own favour
    drop: str = ""  # or in the other's
    leftovers: dict[str, Leftover] = Factory(dict)
    lost: list[str] = Factory(list)

    def has_edits(self) -> bool:
        return any(
            "\n".join(self.posted.get(name, ())) != before
            for name, before in seen_in(self.posted).items()
        )

    def apply(
        self,
        screen: AnyScreen,
        sections: Iterable[Section],
        own_save: Callable[[], bool],
    ) -> str | None:
        """Writes each edited field, and describes the edits."""
        seen, edits = seen_in(self.posted), []
        for field in saved_fields(sections):
            before = seen.pop(field.name, None)
            text = field.gather(self.posted.get(field.name, ()))
            if before is None or text == before or field.name == self.drop:
                continue
            try:
                if line := self._apply_one(screen, field, text, before, own_save):
                    edits.append(line)
            except Refusal as error:
                cause = error.cause if isinstance(error, Unreadable) else str(error)
                self.leftovers[field.name] = Leftover(text, before, error=cause)
        for name, before in seen.items():
            typed = [value for value in self.posted.get(name, ()) if value.strip()]
            if any(value not in before for value in typed):
                self.lost.append(" ".join(typed))
        return "; ".join(edits) or None

    def _apply_one(
        self,
        screen: AnyScreen,
        field: Input,
        text: str,
        before: str,
        own_save: Callable[[], bool],
    ) -> str | None:
        screen.names.forget(field.stored)  # or its letter case could not be corrected
        value = field.parse(text, screen.names)

        def same(other: str) -> bool:
            now = field.text_of(value)
            if field.blank == "0" and now == "0":
                now = ""
            return (
                sorted(now.splitlines()) == sorted(other.splitlines())
                if isinstance(value, list)
                else now == other
            )

        if same(field.stored):
            self.leftovers[field.name] = Leftover(text)
            return None
        if same(before):
            return None
        if isinstance(value, list):
            value = _both_changes(before.splitlines(), value, field.stored.splitlines())
        elif field.stored != before and field.name != self.keep and not own_save():
            theirs = quoted(field.stored) if field.stored else "blank"
            self.leftovers[field.name] = Leftover(text, before, conflict=theirs)
            return None
        assert field.write
        field.write(value)
        if field.kind in ("text", "area", "number"):  # Leave the typing as it is.
            self.leftovers[field.name] = Leftover(text)
        return _describe(field, value)

    def redraw(self, sections: Iterable[Section]) -> None:
        for field in saved_fields(sections):
            if left := self.leftovers.get(field.name):
                field.shown, field.error, field.conflict = (
                    left.shown,
                    left.error,
                    left.conflict,
                )
                field.seen = field.seen if left.seen is None else left.seen

    @property
    def clean(self) -> bool:
        return not self.lost and all(
            left.seen is None for left in self.leftovers.values()
        )


def _both_changes(before: list[str], mine: list[str], theirs: list[str]) -> list[str]:
    """Ticks do not conflict: what each side added or took away holds."""
    kept = [item for item in theirs if item in mine or item not in before]
    return kept + [item for item in mine if item not in before and item not in kept]


def saved_fields(sections: Iterable[Section]) -> list[Input]:
    return [field for field in inputs_in(sections) if field.write]


def _describe(field: Input, value: Any) -> str:
    if field.kind == "area":
        return f"Edited the {field.label.lower()}"
    if field.kind == "toggle":
        return f"{field.label}: {'yes' if value else 'no'}"
    labels = {option.value: option.label for option in field.options}
    chosen = ", ".join(
        labels.get(text, text) for text in field.text_of(value).splitlines()
    )
    return f"{field.label}: {chosen or 'none'}"
