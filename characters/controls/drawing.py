"""Turns controls into HTML, with the macros of templates/controls.html.

From one reply to the next nearly every control looks the same. So each drawing is
remembered, under a key made of the control's own fields.
"""
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache
from operator import attrgetter
from typing import Any

import attrs
from markupsafe import Markup

from characters.controls.items import Body, Button, Group, Input, Item, Row
from rules.sheet import Figure, Sheet

MOST_REMEMBERED = 4_000_000  # characters of HTML
Problems = Mapping[str, Sequence[str]]


@cache
def _seen_fields(cls: type) -> Callable[[object], tuple[Hashable, ...]]:
    fields = attrs.fields(cls)
    return attrgetter(*(f.name for f in fields if not f.metadata.get("unseen")))


def _looks(item: Input | Button | Row | Group) -> Hashable:
    kind: type = type(item)
    values: tuple[object, ...] = _seen_fields(kind)(item)
    return tuple([(*v,) if isinstance(v, list) else v for v in values])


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

    def controls(
        self, items: Iterable[Item], problems: Problems, sheet: Sheet | None
    ) -> Markup:
        return Markup(self._all(items, problems, sheet))

    def _all(
        self, items: Iterable[Item], problems: Problems, sheet: Sheet | None
    ) -> str:
        return "".join(
            [self._one(item, problems, sheet) for item in items if item is not None]
        )

    def _one(self, item: Item, problems: Problems, sheet: Sheet | None) -> Markup:
        if isinstance(item, Input):
            return self._control("field", item, " ".join(problems.get(item.name, ())))
        if isinstance(item, Button):
            return self._control("button", item)
        if isinstance(item, Row):
            faults = " ".join(problems.get(item.where, ())) if item.where else ""
            return self._control(
                "row", item, self._all(item.items, problems, sheet), faults
            )
        if isinstance(item, Group):
            return self._control("group", item, self._all(item.items, problems, sheet))
        assert item
        if isinstance(item, Body):
            assert sheet
            macros = self.template(f"{sheet.system}/sheet.html")
            return Markup(getattr(macros, item.macro)(sheet))
        return Markup(getattr(self.template("controls.html"), item.kind)(item))

    def _control(
        self, macro: str, item: Input | Button | Row | Group, *texts: str
    ) -> Markup:
        key = (macro, _looks(item), texts)
        return self.memory.get(key) or self.memory.keep(
            key, getattr(self.template("controls.html"), macro)(item, *texts)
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
