"""Family, acquaintances, background and Connections."""

from functools import partial
from typing import Any

from characters.builder.controls import (
    Button,
    Group,
    Item,
    Link,
    Note,
    Row,
    Section,
    options,
)
from characters.builder.form import Form
from characters.legend.widgets import rolls_named
from rules.errors import Refusal
from rules.legend import experience
from rules.legend.character import Connection, Person
from rules.legend.generate import roll_the_rest
from rules.legend.terms import RELATIONS
from rules.names import key, listed


def build(form: Form) -> list[Section]:
    character, sheet = form.character, form.sheet

    def roll_all() -> str:
        roll_the_rest(sheet, form.roller)
        return "Rolled for family and background"

    mine = ("rolls.parents", "rolls.sib", "rolls.re", "rolls.standing", "rolls.event")
    waiting = any(issue.where.startswith(mine) for issue in sheet.todo)
    top = (
        Group([Button("roll-all", "Roll them all", roll_all, "main")])
        if waiting
        else None
    )
    family = rolls_named(
        form, "parents", "siblings", "relatives", "reputation", "standing"
    )
    married = form.attribute(character, "married", label="Married")
    can_marry = (
        character.married
        or (sheet.asks["marriage"].total or 101) <= sheet.skills["Influence"].value
    )
    marriage = [
        *rolls_named(form, "marriage"),
        married if can_marry else None,
        *rolls_named(form, "children"),
    ]
    ignore = form.attribute(
        character, "ignore_event", label="Do without background events"
    )
    return [
        Section(
            "Family",
            [top, *family, *marriage],
            "Roll here, or type what your own dice gave.",
        ),
        Section(
            "Background",
            [*rolls_named(form, "event", "second_event"), ignore],
            "Roll again if an event does not suit.",
        ),
        _people(form),
        _connections(form),
    ]


def _remover(items: list[Any], item: Any, name: str, label: str) -> Button:
    def remove() -> str:
        items.remove(item)
        return f"Removed {label}"

    return Button(f"remove:{name}:{label}", "Remove", remove, "quiet", label)


def _people(form: Form) -> Section:
    people, owed = form.character.people, form.sheet.acquaintances

    def add(kind: str) -> str:
        people.append(Person(kind))
        return f"Added {'an' if kind[0] in 'ae' else 'a'} {kind}"

    items: list[Item] = [
        Group(
            [
                form.attribute(
                    person,
                    "name",
                    f"people.{index}.name",
                    label=f"{person.kind.capitalize()}'s name",
                ),
                form.attribute(
                    person, "note", f"people.{index}.note", label="How you know them"
                ),
                _remover(
                    people,
                    person,
                    f"people.{index}",
                    person.name or f"the {person.kind}",
                ),
            ]
        )
        for index, person in enumerate(people)
    ]
    items.append(
        Group([Button(f"add:{k}", f"Add {k}", partial(add, k)) for k in RELATIONS])
    )
    brings = (
        f"Your family brings you: {listed(' or '.join(kinds) for kinds in owed)}. "
        if owed
        else ""
    )
    return Section(
        "Allies, contacts, rivals and enemies",
        items,
        f"{brings}Name them now, or leave it for play.",
    )


def _connections(form: Form) -> Section:
    connections, campaign = form.character.connections, form.table.campaign_url
    items: list[Item] = []
    for index, connection in enumerate(connections):
        where = f"connections.{index}"
        skills = options(
            dict.fromkeys([*raisable(form.sheet), *filter(None, [connection.skill])])
        )
        fields: list[Item] = [
            Note(f"With {connection.with_}")
            if campaign
            else form.attribute(connection, "with", f"{where}.with", label="With"),
            form.attribute(
                connection,
                "skill",
                f"{where}.skill",
                label="Skill at +10",
                options=skills,
            ),
            form.attribute(
                connection, "event", f"{where}.event", label="What you shared"
            ),
            _remover(
                connections,
                connection,
                where,
                f"the Connection with {connection.with_ or 'nobody'}",
            ),
        ]
        items.append(Row("", [Group(fields)], where=where))

    def add() -> str:
        connections.append(Connection())
        return "Began a Connection"

    if len(connections) < experience.MOST_CONNECTIONS:
        propose = Link(
            "Propose one to another player", f"{campaign}connections/", "plain"
        )
        items.append(
            Group([propose if campaign else Button("connect", "Add a Connection", add)])
        )
    return Section("Connections", items, EXPLANATION)


EXPLANATION = (
    "Share a background event with up to two other adventurers. Each time, you both add"
    " 10 to a skill that you have."
)


def made(sheet: Any) -> list[str]:
    return [
        f"With {c.with_}, raising {c.skill}. {c.event}"
        for c in sheet.character.connections
    ]


def raisable(sheet: Any) -> list[str]:
    """The skills held at creation."""
    spent = sheet.character.free_points
    return sorted(
        name for name in sheet.skills if name in sheet.granted or spent.get(name)
    )


def check_connection(sheet: Any, other: str) -> None:
    connections = sheet.character.connections
    if len(connections) >= experience.MOST_CONNECTIONS:
        raise Refusal(f"{sheet.title} already has two Connections.")
    if any(key(connection.with_) == key(other) for connection in connections):
        raise Refusal(f"{sheet.title} already has a Connection with {other}.")


def connect(sheet: Any, other: str, skill: str, event: str) -> str:
    check_connection(sheet, other)
    if skill not in raisable(sheet):
        raise Refusal(f"{sheet.title} does not have {skill}.")
    sheet.character.connections.append(Connection(other, skill, event))
    return f"Made a Connection with {other}: {skill} +{experience.CONNECTION_BONUS}"
