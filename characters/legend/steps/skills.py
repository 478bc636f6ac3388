"""Free skill points, and what experience brings."""

from functools import partial
from typing import Any

from characters.builder.controls import (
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
from characters.builder.form import Form
from characters.legend.widgets import ask_skill
from rules.errors import Refusal
from rules.legend import experience, standing
from rules.legend.terms import SKILL
from rules.names import join, sort_key, split
from rules.values import LINE, Ref, Whole

POINTS = Whole(0, 9999)
GROUPS = (
    ("Combat styles", ("style",)),
    ("Advanced and magical skills", ("advanced", "magic")),
    ("Common skills", ("common",)),
)


def free_points(form: Form) -> list[Section]:
    sheet, book = form.sheet, form.book
    names = sorted({*sheet.granted, *form.character.free_points}, key=sort_key)
    total, cap = experience.budget(sheet)
    limit = f", with at most {cap} on any one" if cap is not None else ""
    sections = []
    for title, kinds in GROUPS:
        rows: list[Item] = [
            _row(form, name) for name in names if book.skill(name).kind in kinds
        ]
        others = [
            entry
            for name, entry in book.learnable.items()
            if entry.kind in kinds and (entry.specialised or name not in names)
        ]
        sections.append(
            Section(title, [*rows, _adder(form, kinds[0], others) if others else None])
        )
    sections[
        0
    ].hint = f"Spread {total} points among your skills{limit}. Each point adds 1%."
    sections[0].where = "free_points"
    return sections


def _row(form: Form, name: str) -> Row:
    sheet, spent = form.sheet, form.character.free_points
    skill = sheet.skills.get(name) or sheet.untrained(name)
    bought = name not in sheet.granted
    field = form.number_in(
        spent,
        name,
        f"free_points.{name}",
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
        new = SKILL.read(join(skill.entry.name, subject or ""), form.names)
        if new != name and (new in sheet.skills or new in spent):
            raise Refusal(f"You already have {new}.")
        form.character.rename_skill(name, new)

    items: list[Item] = [
        field,
        Button(f"sell:{name}", "✕", remove, "quiet", f"Give up {name}"),
    ]
    if skill.entry.specialised:
        label = f"Subject of {skill.entry.name}"
        items.append(
            form.field(
                "text",
                f"subject.{name}",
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
    return Row(
        name, items, f"The first {price} points buy it." if price else "", str(skill)
    )


def _adder(form: Form, kind: str, entries: list[Any]) -> Group:
    is_style = kind == "style"
    skill = ask_skill(
        form, f"new-{kind}", "Another style" if is_style else "Another skill", entries
    )

    def add() -> str:
        name = skill.need()
        if name in form.sheet.granted or name in form.character.free_points:
            raise Refusal(f"You already have {name}.")
        form.character.free_points[name] = experience.price(form.sheet, name) or 5
        return f"Took up {name}"

    label = "Add" if is_style else f"Buy for {experience.PRICE_OF_SKILL}"
    return Group([skill, Button(f"add-{kind}", label, add, about=kind)])


def standing_sections(form: Form) -> list[Section]:
    """Faction and Heroic Abilities, for those who can start with them."""
    sheet, character, sections = form.sheet, form.character, []
    status = character.status
    if standing.highest_rank(sheet) or status.faction:
        items: list[Item] = [
            form.attribute(status, "faction", "status.faction", blank="None")
        ]
        if faction := form.book.factions.get(status.faction):
            ranks = [
                Option(str(rank), title)
                for rank, title in enumerate(faction.titles)
                if rank <= standing.highest_rank(sheet) or rank == status.rank
            ]
            items.append(
                form.attribute(
                    status, "rank", "status.rank", kind="select", options=ranks
                )
            )
            items.append(
                form.attribute(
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
        field = form.field(
            "checkcards",
            "abilities",
            "Heroic Abilities",
            Ref("Heroic Ability", ("abilities",)),
            character.abilities,
            partial(setattr, character, "abilities"),
            bare=True,
            options=cards(form.book.abilities[name] for name in sorted(names)),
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


def build(form: Form) -> list[Section]:
    return free_points(form) + standing_sections(form)
