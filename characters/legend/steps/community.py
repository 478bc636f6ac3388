"""Family, acquaintances, background and Connections."""

from functools import partial
from typing import Any

from characters.controls.items import (
    Button,
    Group,
    Item,
    Link,
    Note,
    Row,
    Section,
    options,
)
from characters.legend.screen import LegendScreen
from characters.legend.widgets import rolls_named
from rules.legend import experience
from rules.legend.character import Connection, Person
from rules.legend.connections import CONNECTIONS
from rules.legend.generate import roll_the_rest
from rules.legend.terms import RELATIONS
from rules.names import listed


def build(screen: LegendScreen) -> list[Section]:
    character, sheet = screen.character, screen.sheet

    def roll_all() -> str:
        roll_the_rest(sheet, screen.roller)
        return "Rolled for family and background"

    mine = ("rolls.parents", "rolls.sib", "rolls.re", "rolls.standing", "rolls.event")
    waiting = any(issue.where.startswith(mine) for issue in sheet.todo)
    top = (
        Group([Button("roll-all", "Roll them all", roll_all, "main")])
        if waiting
        else None
    )
    family = rolls_named(
        screen, "parents", "siblings", "relatives", "reputation", "standing"
    )
    married = screen.attribute(character, "married", label="Married")
    marriage = [
        *rolls_named(screen, "marriage"),
        married if character.married or sheet.may_marry else None,
        *rolls_named(screen, "children"),
    ]
    ignore = screen.attribute(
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
            [*rolls_named(screen, "event", "second_event"), ignore],
            "Roll again if an event does not suit.",
        ),
        _people(screen),
        _connections(screen),
    ]


def _remover(items: list[Any], item: Any, name: str, label: str) -> Button:
    def remove() -> str:
        items.remove(item)
        return f"Removed {label}"

    return Button(f"remove:{name}:{label}", "Remove", remove, "quiet", label)


def _people(screen: LegendScreen) -> Section:
    people, owed = screen.character.people, screen.sheet.acquaintances

    def add(kind: str) -> str:
        people.append(Person(kind))
        return f"Added {'an' if kind[0] in 'ae' else 'a'} {kind}"

    items: list[Item] = [
        Group(
            [
                screen.attribute(
                    person,
                    "name",
                    f"people.{index}.name",
                    label=f"{person.kind.capitalize()}'s name",
                ),
                screen.attribute(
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


def _connections(screen: LegendScreen) -> Section:
    connections, campaign = screen.character.connections, screen.table.campaign_url
    items: list[Item] = []
    for index, connection in enumerate(connections):
        where = f"connections.{index}"
        skills = options(
            dict.fromkeys(
                [*CONNECTIONS.choices(screen.sheet), *filter(None, [connection.skill])]
            )
        )
        fields: list[Item] = [
            Note(f"With {connection.with_}")
            if campaign
            else screen.attribute(connection, "with", f"{where}.with", label="With"),
            screen.attribute(
                connection,
                "skill",
                f"{where}.skill",
                label="Skill at +10",
                options=skills,
            ),
            screen.attribute(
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
    return Section("Connections", items, CONNECTIONS.explanation)
