"""Forms made from the schema, for house rules and homebrew.

`gather` turns what was posted into raw data, as if read from a file, and `fields`
draws raw data. So a form and a file go through the same validation.
"""

from typing import Any

from characters.controls.items import Group, Input, Item, Note, Option, inputs_in
from characters.controls.screen import Inputs, Posted
from rules.book import Facts
from rules.errors import Missing, Refusal, Unreadable
from rules.names import labelled
from rules.schema import Member, Record, Several, Shape, Single, Table, plain, record_of
from rules.values import LINE, PROSE, OneOf, Ref, YesNo

MOST_CHECKS = 60
MOST_FIXED_KEYS = 40
MOST_ROWS = 200
MOST_UNFOLDED = 12  # fields in each entry of a list
NO_POINTS = "0 "  # reads as 0, and is drawn blank: a 0 would join what is typed next


def _label(member: Member) -> str:
    return str(member.attribute.metadata.get("label", labelled(member.name)))


def described_rules(rules: Any) -> Facts:
    """The house rules that differ from the book's."""

    def words(value: Any) -> str:
        if isinstance(value, dict):
            return ", ".join(f"{name} {item}" for name, item in value.items())
        if isinstance(value, bool):
            return "Yes" if value else "No"
        return ", ".join(value) if isinstance(value, list) else str(value)

    members = record_of(type(rules)).members
    return [
        (_label(members[name]), words(value)) for name, value in plain(rules).items()
    ]


def mark(refusal: Refusal, items: list[Item], name: str, skip: int = 0) -> str:
    """Puts an error beside its field, and returns it in the form's own words."""
    if not isinstance(refusal, Unreadable):
        return str(refusal)
    steps = [str(int(s)) if isinstance(s, int) else s for s in refusal.path[skip:]]
    cause = refusal.cause
    if isinstance(refusal, Missing):
        steps, cause = [*steps, refusal.key], "This needs filling in."
    fields = inputs_in(items)
    for length in range(len(steps), 0, -1):
        place = ".".join([name, *steps[:length]])
        near = [f for f in fields if f.name == place or f.name.startswith(f"{place}.")]
        if near:
            field = next((f for f in near if f.shown == steps[-1]), near[0])
            whole_list = length == len(steps) and field.name != place
            if whole_list and isinstance(refusal, Missing):
                return f"{labelled(steps[-1])}: fill in at least one."
            field.error = cause
            if whole_list:
                return cause
            return f"{field.label}: {cause}"
    return cause


def _closed_choices(screen: Inputs[Any], shape: Shape) -> list[Option]:
    """The options, if a value has few enough to list and none takes a subject."""
    spec = shape.spec if isinstance(shape, Single) else None
    if not isinstance(spec, (OneOf, Ref)) or "skills" in getattr(spec, "shelves", ()):
        return []
    choices = screen.choices(spec)
    return choices if len(choices) <= MOST_CHECKS else []


def _fixed_keys(screen: Inputs[Any], shape: Table) -> list[Option]:
    """If a table has few enough keys for each to have a field."""
    keys = _closed_choices(screen, shape.keys)
    return keys if len(keys) <= MOST_FIXED_KEYS else []


def gather(screen: Inputs[Any], shape: Shape, name: str) -> Any:
    posted: Posted = screen.posted
    if isinstance(shape, Single):
        text = (posted.get(name) or [""])[-1]
        return text if text.strip() else None
    if isinstance(shape, Record):
        found = {
            k: gather(screen, m.shape, f"{name}.{k}") for k, m in shape.members.items()
        }
        for key, member in shape.members.items():
            if member.default is True and found[key] is None:
                found[key] = "no"
        return {key: value for key, value in found.items() if value}
    if isinstance(shape, Several) and isinstance(shape.item, Single):
        return [
            line
            for text in posted.get(name, ())
            for line in text.splitlines()
            if line.strip()
        ]
    if isinstance(shape, Table) and (keys := _fixed_keys(screen, shape)):
        found = {
            o.value: gather(screen, shape.values, f"{name}.{o.value}") for o in keys
        }
        return {key: value for key, value in found.items() if value}
    prefixes = {
        field[len(name) + 1 :].split(".")[0]
        for field in posted
        if field.startswith(f"{name}.")
    }
    rows = [f"{name}.{index}" for index in range(MOST_ROWS) if str(index) in prefixes]
    if isinstance(shape, Several):
        return [item for row in rows if (item := gather(screen, shape.item, row))]
    assert isinstance(shape, Table)
    return {
        key: gather(screen, shape.values, f"{row}.value") or NO_POINTS
        for row in rows
        if (key := gather(screen, shape.keys, f"{row}.key"))
    }


def fields(
    screen: Inputs[Any], shape: Record, name: str, raw: dict[str, Any]
) -> list[Item]:
    return [
        _item(screen, member, f"{name}.{key}", raw.get(key))
        for key, member in shape.members.items()
    ]


def _single(
    screen: Inputs[Any],
    shape: Shape,
    name: str,
    raw: Any,
    member: Member | None,
    **more: Any,
) -> Input:
    assert isinstance(shape, Single)
    looks = screen.looks(shape.spec, member) | more
    default = member.default if member and not member.required else None
    if looks["kind"] == "select" and not _closed_choices(screen, shape):
        looks |= {
            "kind": "text",
            "suggestions": [o.value for o in looks.pop("options")],
            "blank": "",
        }
    elif looks["kind"] == "select":
        looks["blank"] = labelled(default) if default else "Not set"
        looks["options"] = [o for o in looks["options"] if o.value != default]
    elif default and looks["kind"] != "toggle":
        looks["blank"] = str(default)
    shown = "" if raw in (None, NO_POINTS) else str(raw)
    if isinstance(shape.spec, YesNo):
        shown = shape.spec.show(default if raw is None else raw not in (False, "no"))
    return Input(
        looks.pop("kind"),
        name,
        looks.pop("label"),
        LINE,
        shown=shown,
        lazy=True,
        **looks,
    )


def _item(screen: Inputs[Any], member: Member, name: str, raw: Any) -> Item:
    shape, label = member.shape, _label(member)
    hint = member.attribute.metadata.get("hint", "")
    rows: list[Item] = [Note(hint)] if hint else []
    if isinstance(shape, Single):
        return _single(screen, shape, name, raw, member)
    if isinstance(shape, Record):
        return Group(fields(screen, shape, name, raw or {}), label)
    if isinstance(shape, Several) and isinstance(shape.item, Single):
        shown = "\n".join(map(str, raw or ()))
        may_repeat = member.attribute.metadata.get("may_repeat")
        if not may_repeat and (choices := _closed_choices(screen, shape.item)):
            return Input(
                "checks", name, label, LINE, options=choices, shown=shown, hint=hint
            )
        return Input(
            "area",
            name,
            label,
            PROSE,
            shown=shown,
            lazy=True,
            hint=f"One to a line. {hint}",
        )
    if isinstance(shape, Several):
        assert isinstance(shape.item, Record)
        for index, item in enumerate([*(raw or ()), {}]):
            title = f"Number {index + 1}" if item else "Fill this in to add one"
            inside = fields(screen, shape.item, f"{name}.{index}", item)
            if len(inside) > MOST_UNFOLDED:
                known = item.get("name") or item.get("weapon")
                title = str(known or (title if item else "Add one"))
            style = "folded" if len(inside) > MOST_UNFOLDED else ""
            rows.append(Group(inside, title, style))
        return Group(rows, label)
    assert isinstance(shape, Table)
    raw = raw or {}
    if keys := _fixed_keys(screen, shape):
        rows.append(
            Group(
                [
                    _single(
                        screen,
                        shape.values,
                        f"{name}.{o.value}",
                        raw.get(o.value),
                        None,
                        label=o.label,
                    )
                    for o in keys
                ]
            )
        )
        return Group(rows, label)
    what, amount = member.attribute.metadata.get("row") or ("skill", "Points")
    for index, (key, value) in enumerate([*raw.items(), (None, None)]):
        pair = [
            _single(
                screen,
                shape.keys,
                f"{name}.{index}.key",
                key,
                None,
                label=labelled(what) if key else f"Add a {what}",
            ),
            _single(
                screen,
                shape.values,
                f"{name}.{index}.value",
                value,
                None,
                label=amount,
            ),
        ]
        rows.append(Group(pair))
    return Group(rows, label)
