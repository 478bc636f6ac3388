"""Skill tests, and the fields that every kind of roll shares."""

from collections.abc import Callable

from characters.builder.controls import (
    Button,
    Field,
    Group,
    Item,
    Odds,
    Option,
    Section,
    check_fields,
    options,
)
from characters.builder.form import Form
from rules.legend import d100
from rules.legend.play import tests
from rules.sheet import Figure
from rules.values import Whole

MODIFIER = Whole(-500, 500)
PERCENTAGE = Whole(0, 999)


def difficulty_field(form: Form) -> Field:
    levels = [
        Option(n, f"{n} ({d.modifier:+}%)") for n, d in form.book.difficulties.items()
    ]
    return form.choose("difficulty", "Difficulty", levels, default="Routine")


def modifier_field(form: Form) -> Field:
    return form.ask("modifier", "Other modifiers", MODIFIER, blank="0", stride=5)


def opponent_fields(form: Form, label: str) -> tuple[list[Field], Figure | None]:
    """Fields for the other side of a test, and their skill if one is given."""
    others = form.table.opponents()
    who = (
        form.choose("opponent", "Opponent", others, blank="Someone else")
        if others
        else None
    )
    if who and who.value:
        skills = form.table.skills_of(who.value)
        skill = form.choose(
            "their-skill", label, options(sorted(skills)), default="Perception"
        )
        name = next(option.label for option in others if option.value == who.value)
        return [who, skill], Figure(
            f"{name}'s {skill.value}", ("", skills[skill.value]), form="{}%"
        )
    number = form.ask("against", label, PERCENTAGE, blank="None", stride=5)
    figure = (
        None
        if number.value is None
        else Figure("Opponent", ("", number.value), form="{}%")
    )
    return [*filter(None, [who]), number], figure


def roll_buttons(
    form: Form, label: str, fields: list[Field], roll: Callable[[], str]
) -> list[Item]:
    def checked() -> str:
        check_fields(fields)
        return roll()

    def again() -> str:
        tests.spend_hero_points(form.sheet)
        return f"Spent a Hero Point to roll again. {checked()}"

    buttons: list[Item] = [Button("roll", label, checked, "main")]
    if form.posted.get("act") in (["roll"], ["again"]):
        left = form.sheet.attributes["hero_points"]
        buttons.append(Button("again", f"Hero Point re-roll ({left})", again, "quiet"))
    return buttons


def skills(form: Form) -> list[Section]:
    sheet = form.sheet
    names = sorted(sheet.skills)
    listed = [Option(name, name, str(sheet.skills[name])) for name in names]
    skill = form.choose(
        "skill", "Skill", listed, kind="chips", default="Perception", bare=True
    )
    difficulty, modifier = difficulty_field(form), modifier_field(form)
    helpers = [
        Option(n, f"{n} (+{d100.critical_range(sheet.skills[n].value)}%)")
        for n in names
        if n != skill.value
    ]
    augment = form.choose("augment", "Helped by", helpers, blank="Nothing")
    opposing, other = opponent_fields(form, "Opposing skill")
    chance = tests.chance(
        sheet,
        sheet.skills[skill.value],
        difficulty.value,
        modifier.value or 0,
        augment.value or "",
    )

    def roll() -> str:
        return (
            tests.oppose(chance, other, form.roller)[1]
            if other
            else tests.roll(chance, form.roller)[1]
        )

    odds = (
        d100.opposed_odds(chance.value, other.value)
        if other
        else d100.odds(chance.value)
    )
    buttons = roll_buttons(form, "Roll", [modifier, *opposing], roll)
    title = f"{chance.name} {chance}" + (f" against {other}" if other else "")
    hint = chance.explained() if len(chance.parts) > 1 else ""
    return [
        Section(title, [Odds(odds), Group(buttons)], hint, style="dock"),
        Section(
            "Modifiers, opponent and real dice",
            [
                Group([difficulty, modifier, augment]),
                Group(opposing),
                Group(form.real_dice()),
            ],
            style="folded",
        ),
        Section("Tap a skill", [skill], style="columns"),
    ]
