"""Raw data, tidy data and objects. The attrs classes that describe files and rule
data are turned into shapes, which convert between the three."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import Annotated, Any, TypeVar, Union, cast, get_args, get_origin

import attrs

from rules.errors import Missing, Unreadable, quoted
from rules.names import key, unknown
from rules.values import Most, Resolver, Spec

T = TypeVar("T")
MOST_ENTRIES = 1000


def build(data: Any, cls: type[T]) -> T:
    """An object from data that is already tidy."""
    return cast(T, record_of(cls).build(data))


def plain(value: Any) -> dict[str, Any]:
    """Tidy data from an object, leaving out whatever has its default."""
    return record_of(type(value)).plain(value)


class Position(int):
    """A place in a list. It prints as the entry's name, or counts from 1."""

    name = ""

    def __str__(self) -> str:
        return self.name or str(int(self) + 1)


class Shape:
    def tidy(self, raw: Any, names: Resolver | None = None) -> Any:
        """`raw` with proper types, keys and spellings, or `Unreadable`."""
        raise NotImplementedError

    def build(self, data: Any) -> Any:
        return data

    def plain(self, value: Any) -> Any:
        return value

    def json_schema(self) -> dict[str, Any]:
        raise NotImplementedError


@attrs.frozen
class Single(Shape):
    spec: Spec

    def tidy(self, raw: Any, names: Resolver | None = None) -> Any:
        if isinstance(raw, (dict, list)):
            raise Unreadable(
                "One value belongs here, not a list or keys. "
                "Put text that holds a colon or a bracket in quotes."
            )
        if raw is None:
            raise Unreadable("The value is missing.")
        return self.spec.read(str(raw), names)

    def json_schema(self) -> dict[str, Any]:
        return self.spec.json_schema()


@attrs.frozen
class Several(Shape):
    item: Shape
    container: type
    most: int = MOST_ENTRIES

    def build(self, data: Any) -> Any:
        return self.container(map(self.item.build, data))

    def plain(self, value: Any) -> Any:
        return list(map(self.item.plain, value))

    def tidy(self, raw: Any, names: Resolver | None = None) -> Any:
        items = raw if isinstance(raw, list) else [raw]
        _check_length(items, self.most)
        result = []
        for index, item in enumerate(items):
            try:
                if item is not None:
                    result.append(self.item.tidy(item, names))
            except Unreadable as error:
                position = Position(index)
                if isinstance(item, dict) and isinstance(item.get("name"), str):
                    position.name = item["name"]
                raise error.inside(position)
        return result

    def json_schema(self) -> dict[str, Any]:
        items = self.item.json_schema()
        return {"type": "array", "items": items, "maxItems": self.most}


@attrs.frozen
class Table(Shape):
    keys: Single
    values: Shape

    def build(self, data: Any) -> Any:
        return {name: self.values.build(value) for name, value in data.items()}

    def plain(self, value: Any) -> Any:
        return {name: self.values.plain(item) for name, item in value.items()}

    def tidy(self, raw: Any, names: Resolver | None = None) -> Any:
        _check_length(_mapping(raw), MOST_ENTRIES)
        result, seen = {}, set()
        for given, value in raw.items():
            try:
                name = self.keys.tidy(given, names)
                if not name:
                    raise Unreadable("A name is missing.")
                if key(name) in seen:
                    raise Unreadable(f"{name} is given twice.")
                seen.add(key(name))
                if value is not None:
                    result[name] = self.values.tidy(value, names)
            except Unreadable as error:
                raise error.inside(given)
        return result

    def json_schema(self) -> dict[str, Any]:
        return {
            "type": "object",
            "propertyNames": self.keys.json_schema(),
            "additionalProperties": self.values.json_schema(),
        }


@attrs.frozen
class Member:
    """One key of a record."""

    name: str
    attribute: "attrs.Attribute[Any]"  # named `with_` where the key is `with`
    shape: Shape
    default: Any

    @property
    def required(self) -> bool:
        return self.default is attrs.NOTHING


@attrs.frozen(slots=False)
class Record(Shape):
    cls: type
    members: dict[str, Member]
    by_key: dict[str, Member]
    shorthand: str  # the key that a bare value stands for

    @cached_property
    def _is_flat(self) -> bool:
        """Whether its data can be passed as it is: the quick way for long lists."""
        return all(
            type(m.shape) is Single and m.attribute.name == m.name
            for m in self.members.values()
        )

    @cached_property
    def _slots(self) -> list[tuple[str, str, Any, Any]]:
        return [
            (
                m.name,
                m.attribute.name,
                m.default,
                type(m.shape) is not Single and m.shape.plain,
            )
            for m in self.members.values()
        ]

    def build(self, data: Any) -> Any:
        if self._is_flat:
            return self.cls(**data)
        values = {}
        for name, value in data.items():
            member = self.members[name]
            values[member.attribute.name] = member.shape.build(value)
        return self.cls(**values)

    def plain(self, value: Any) -> dict[str, Any]:
        return {
            name: convert(item) if convert else item
            for name, attribute, default, convert in self._slots
            if (item := getattr(value, attribute)) != default
        }

    def tidy(self, raw: Any, names: Resolver | None = None) -> Any:
        if self.shorthand and not isinstance(raw, (dict, list)):
            raw = {self.shorthand: raw}
        given = self.spellings(raw)
        result = {}
        # In our order, not the file's: the first use of a name fixes its spelling.
        for member in self.members.values():
            value = raw.get(given.get(member.name))
            if value is None or value == "":
                if member.required:
                    raise Missing(member.name)
                continue
            try:
                result[member.name] = member.shape.tidy(value, names)
            except Unreadable as error:
                raise error.inside(given[member.name])
        if check := getattr(self.cls, "check_data", None):
            check(result)
        return result

    def spellings(self, raw: Any) -> dict[str, str]:
        """How `raw` spells each of our keys."""
        given: dict[str, str] = {}
        for spelling in _mapping(raw):
            member = self.by_key.get(key(spelling[:200]))
            if member is None:
                raise unknown(spelling, self.members, "key here").inside(spelling)
            if member.name in given:
                raise Unreadable(f"{member.name} is given twice.", (spelling,))
            given[member.name] = spelling
        return given

    def json_schema(self) -> dict[str, Any]:
        members = self.members.values()
        schema = {
            "type": "object",
            "properties": {m.name: m.shape.json_schema() for m in members},
            "required": [m.name for m in members if m.required],
            "additionalProperties": False,
        }
        if self.shorthand:
            short = self.members[self.shorthand].shape
            return {"anyOf": [schema, short.json_schema()]}
        return schema


def _mapping(raw: Any) -> dict[str, Any]:
    if not isinstance(raw, dict):
        found = "a list" if isinstance(raw, list) else quoted(raw)
        raise Unreadable(f"Lines of “key: value” belong here, not {found}.")
    return raw


def _check_length(items: list[Any] | dict[str, Any], most: int) -> None:
    if len(items) > most:
        raise Unreadable(f"This has {len(items):,} entries; the limit is {most:,}.")


def shape_of(hint: Any) -> Shape:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated and isinstance(arguments[1], Most):
        return Several(shape_of(get_args(arguments[0])[0]), list, arguments[1].entries)
    if origin is Annotated:
        return Single(arguments[1])
    if origin is Union:
        return shape_of(arguments[0])
    if origin in (list, tuple):
        return Several(shape_of(arguments[0]), origin)
    if origin is dict:
        return Table(Single(get_args(arguments[0])[1]), shape_of(arguments[1]))
    return record_of(hint)


def _record_of(cls: type) -> Record:
    members = [
        Member(
            field.name.rstrip("_"),
            field,
            shape_of(field.type),
            getattr(field.default, "factory", lambda: field.default)(),
        )
        for field in attrs.fields(cls)
    ]
    by_name = {member.name: member for member in members}
    by_key = {key(member.name): member for member in members}
    return Record(cls, by_name, by_key, getattr(cls, "shorthand", ""))


record_of: Callable[[type], Record] = cache(_record_of)
