"""Turns controls into HTML, with the macros of templates/controls.html.

From one reply to the next nearly every control looks the same. So each drawing is
remembered, under a key that holds everything that its macro can see.
"""
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any

import attrs
from markupsafe import Markup

from characters.builder.controls import Body, Button, Field, Group, Row
from rules.sheet import Figure

MOST_REMEMBERED = 4_000_000  # characters of HTML
Problems = Mapping[str, Sequence[str]]


def _looks(cls: Any, *unseen: str) -> Callable[[Any], Hashable]:
    return attrgetter(
        *(field.name for field in attrs.fields(cls) if field.name not in unseen)
    )


_FIELD = _looks(
    Field, "spec", "stored", "seen", "value", "write", "options", "suggestions"
)
_BUTTON, _ROW = _looks(Button, "run"), _looks(Row, "items")


class Memory(dict[Hashable, Markup]):
    size = 0

    def keep(self, key: Hashable, html: Markup) -> Markup:
        if self.size > MOST_REMEMBERED:
            self.clear()
            self.size = 0
        self.size += len(html)
        self[key] = html
        return html


class Painter:
    def __init__(self, template: Callable[[str], Any]) -> None:
        """`template` gives the macros of a template by its name."""
        self.template = template
        self.memory = Memory()

    def controls(self, items: Iterable[Any], problems: Problems, sheet: Any) -> Markup:
        return Markup(self._all(items, problems, sheet))

    def _all(self, items: Iterable[Any], problems: Problems, sheet: Any) -> str:
        return "".join(
            [self._one(item, problems, sheet) for item in items if item is not None]
        )

    def _one(self, item: Any, problems: Problems, sheet: Any) -> Markup:
        key: tuple[Any, ...]
        kind = type(item)
        if kind is Field:
            macro, more = "field", [" ".join(problems.get(item.name, ()))]
            key = (
                _FIELD(item),
                item.write is None,
                tuple(item.options),
                tuple(item.suggestions),
            )
        elif kind is Button:
            macro, more, key = "button", [], (_BUTTON(item),)
        elif kind is Row:
            faults = " ".join(problems.get(item.where, ())) if item.where else ""
            macro, more, key = (
                "row",
                [self._all(item.items, problems, sheet), faults],
                (_ROW(item),),
            )
        elif kind is Group:
            macro, more, key = (
                "group",
                [self._all(item.items, problems, sheet)],
                (item.label, item.style),
            )
        elif kind is Body:
            return Markup(
                getattr(self.template(f"{sheet.system}/sheet.html"), item.macro)(sheet)
            )
        else:
            return Markup(getattr(self.template("controls.html"), item.kind)(item))
        key = (macro, key, *more)
        return self.memory.get(key) or self.memory.keep(
            key, getattr(self.template("controls.html"), macro)(item, *more)
        )

    def _figure(self, macro: str, figure: Figure, *texts: str) -> Markup:
        key = (macro, figure.name, figure.form, tuple(figure.parts), texts)
        return self.memory.get(key) or self.memory.keep(
            key, getattr(self.template("figures.html"), macro)(figure, *texts)
        )

    def tile(self, figure: Figure, label: str = "", value: str = "") -> Markup:
        return self._figure("tile", figure, label, value)

    def entry(
        self, figure: Figure, note: str = "", aside: str = "", label: str = ""
    ) -> Markup:
        return self._figure("entry", figure, note, aside, label)

    def entries(self, figures: Iterable[Figure], note: Callable[[int], str]) -> Markup:
        return Markup(
            "".join([self.entry(figure, note(figure.value)) for figure in figures])
        )

    def once(self, macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
        """For a macro that looks at nothing but its arguments."""
        key = (macro, arguments)
        return self.memory.get(key) or self.memory.keep(key, macro(*arguments))
