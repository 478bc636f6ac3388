"""Free skill points, and what experience brings."""

from functools import partial
from typing import Any

from characters.controls.items import (
    Button,
    Group,
    Item,
    Link,
    Note,
    Option,
    Row,
    Section,
    cards,
)
from characters.legend.screen import LegendScreen
from characters.legend.widgets import ask_skill
from rules.errors import Refusal
from rules.legend import experience, standing
from rules.legend.terms import SKILL
from rules.names import join, key, sort_key, split
from rules.values import LINE, Ref, Whole

POINTS = Whole(0, 9999)
GROUPS = (
    ("Combat styles", ("style",)),
    ("Advanced and magical skills", ("advanced", "magic")),
    ("Common skills", ("common",)),
)


def free_points(screen: LegendScreen) -> list[Section]:
    sheet, book = screen.sheet, screen.book
    names = {*sheet.granted, *screen.character.free_points}
    handles = _handles(screen, names)
    total, cap = experience.budget(sheet)
    limit = f", with at most {cap} on any one" if cap is not None else ""
    sections = []
    for title, kinds in GROUPS:
        rows: list[Item] = [
            _row(screen, name, handles[name])
            for name in sorted(names, key=lambda name: sort_key(handles[name]))
            if book.skill(name).kind in kinds
        ]
        others = [
            entry
            for name, entry in book.learnable.items()
            if entry.kind in kinds and (entry.specialised or name not in names)
        ]
        sections.append(
            Section(
                title, [*rows, _adder(screen, kinds[0], others) if others else None]
            )
        )
    sections[
        0
    ].hint = f"Spread {total} points among your skills{limit}. Each point adds 1%."
    sections[0].where = "free_points"
    return sections


def _handles(screen: LegendScreen, names: set[str]) -> dict[str, str]:
    """What each skill's inputs are called. A skill keeps its handle while the page is
    open, so that what is typed beside it survives a change of its subject."""
    handles: dict[str, str] = {}
    taken = [
        name.removeprefix("subject.")
        for name in screen.seen
        if name.startswith("subject.")
    ]
    unplaced = {key(name): name for name in names - screen.sheet.granted}
    for handle in taken:
        field, base = f"subject.{handle}", split(handle.rstrip("+"))[0]
        for subject in screen.shown_before(
            field, (screen.posted.get(field) or [""])[-1]
        ):
            if name := unplaced.pop(key(join(base, subject.strip())), ""):
                handles[name] = handle
                break
    for name in names - handles.keys():
        handles[name] = name
        while handles[name] in taken:
            handles[name] += "+"
    return handles


def _row(screen: LegendScreen, name: str, handle: str) -> Row:
    sheet, spent = screen.sheet, screen.character.free_points
    skill = sheet.skills.get(name) or sheet.untrained(name)
    bought = name not in sheet.granted
    field = screen.number_in(
        spent,
        name,
        f"free_points.{handle}",
        f"Free points in {name}",
        POINTS,
        keep=bought,
        stride=5,
        bounds=(0, sheet.skill_cap or POINTS.high),
    )
    if not bought:
        return Row(name, [field], figure=str(skill))

    def remove() -> str:
        del spent[name]
        return f"Gave up {name}"

    def rename(subject: str | None) -> None:
        screen.names.forget(name)
        new = SKILL.read(join(skill.entry.name, subject or ""), screen.names)
        if key(new) == key(name):
            return screen.character.respell_subject(split(new)[1])
        if new in sheet.skills or new in spent:
            raise Refusal(f"You already have {new}.")
        screen.character.rename_skill(name, new)

    items: list[Item] = [
        field,
        Button(f"sell:{handle}", "✕", remove, "quiet", f"Give up {name}"),
    ]
    if skill.entry.specialised:
        label = f"Subject of {skill.entry.name}"
        items.append(
            screen.field(
                "text",
                f"subject.{handle}",
                label,
                LINE,
                split(name)[1],
                rename,
                lazy=True,
                bare=True,
                blank="Subject",
            )
        )
    price = experience.price(sheet, name)
    hint = f"The first {price} points buy it." if price else ""
    return Row(
        name, items, hint, str(skill), "" if handle == name else f"free_points.{name}"
    )


def _adder(screen: LegendScreen, kind: str, entries: list[Any]) -> Group:
    is_style = kind == "style"
    skill = ask_skill(
        screen, f"new-{kind}", "Another style" if is_style else "Another skill", entries
    )

    def add() -> str:
        name = skill.need()
        if name in screen.sheet.granted or name in screen.character.free_points:
            raise Refusal(f"You already have {name}.")
        screen.character.free_points[name] = experience.price(screen.sheet, name) or 5
        return f"Took up {name}"

    label = "Add" if is_style else f"Buy for {experience.PRICE_OF_SKILL}"
    return Group([skill, Button(f"add-{kind}", label, add, about=kind)])


def standing_sections(screen: LegendScreen) -> list[Section]:
    """Faction and Heroic Abilities, for those who can start with them."""
    sheet, character, sections = screen.sheet, screen.character, []
    status = character.status
    if standing.highest_rank(sheet) or status.faction:
        items: list[Item] = [
            screen.attribute(status, "faction", "status.faction", blank="None")
        ]
        if faction := screen.book.factions.get(status.faction):
            ranks = [
                Option(str(rank), title)
                for rank, title in enumerate(faction.titles)
                if rank <= standing.highest_rank(sheet) or rank == status.rank
            ]
            items.append(
                screen.attribute(
                    status, "rank", "status.rank", kind="select", options=ranks
                )
            )
            items.append(
                screen.attribute(
                    status, "name", "status.name", label="Its name, if it has its own"
                )
            )
        hint = (
            "Rank in a cult decides how much POW you can dedicate, and which spells you"
            " can learn."
        )
        sections.append(Section("Guild, order or cult", [Group(items)], hint))
    if sheet.tier.abilities or character.abilities:
        names = [*dict.fromkeys(character.abilities), *standing.within_reach(sheet)]
        field = screen.field(
            "checkcards",
            "abilities",
            "Heroic Abilities",
            Ref("Heroic Ability", ("abilities",)),
            character.abilities,
            partial(setattr, character, "abilities"),
            bare=True,
            options=cards(screen.book.abilities[name] for name in sorted(names)),
        )
        everything = Link(
            "What each one needs", "/legend/reference/abilities/", "plain"
        )
        hint = (
            f"Choose up to {sheet.tier.abilities}. Only those whose needs you meet are"
            " shown: most take a characteristic of 15 and a skill of 90%."
        )
        sections.append(
            Section(
                "Heroic Abilities",
                [
                    field if names else Note("You qualify for none yet."),
                    Group([everything]),
                ],
                hint,
            )
        )
    return sections


def build(screen: LegendScreen) -> list[Section]:
    return free_points(screen) + standing_sections(screen)
