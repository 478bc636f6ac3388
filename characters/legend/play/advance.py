"""Improvement Rolls, training, new skills, characteristics and age."""

from functools import partial

from characters.builder.controls import Button, Field, Group, Option, Section, options
from characters.builder.form import Form
from characters.legend.play import mysteries
from characters.legend.play.mysteries import FEW
from characters.legend.play.rolling import PERCENTAGE
from characters.legend.widgets import ask_skill
from rules.legend.money import coins
from rules.legend.play import learning, tests
from rules.legend.sheet import LegendSheet
from rules.legend.terms import CHARACTERISTICS
from rules.names import counted
from rules.values import Ref


def award_hero_points(sheet: LegendSheet, points: int) -> str:
    sheet.character.play.hero_points += points
    return f"Gained {counted(points, 'Hero Point')}"


def build(form: Form) -> list[Section]:
    folded = [
        _training(form),
        _new_skill(form),
        _characteristic(form),
        *mysteries.sections(form),
        _age(form),
        Section("Real dice", [Group(form.real_dice())]),
    ]
    for section in folded:
        section.style = "folded"
    return [_points(form), _improve(form), *folded]


def _points(form: Form) -> Section:
    sheet = form.sheet
    count = form.ask("award", "Awarded by the GM", FEW, once=True)

    def spend() -> str:
        tests.spend_hero_points(sheet)
        return "Spent a Hero Point"

    rolls = counted(form.character.play.improvement_rolls, "Improvement Roll")
    buttons = [
        Button(
            "rolls",
            "Add Improvement Rolls",
            lambda: learning.award_rolls(sheet, count.need()),
        ),
        Button(
            "hero", "Add Hero Points", lambda: award_hero_points(sheet, count.need())
        ),
        Button("spend-hero", "Spend a Hero Point", spend, "quiet"),
    ]
    title = (
        f"{rolls} and {counted(sheet.attributes['hero_points'].value, 'Hero Point')}"
    )
    return Section(title, [Group([count, *buttons])])


def _held_skill(form: Form, name: str) -> Field:
    skills = form.sheet.skills
    return form.choose(
        name, "Skill", [Option(n, f"{n} {skills[n]}") for n in sorted(skills)]
    )


def _improve(form: Form) -> Section:
    sheet, skill = form.sheet, _held_skill(form, "improve")
    target = learning.improvement_target(
        sheet.skills[skill.value].value, sheet.scores["INT"]
    )
    button = Button(
        "improve",
        "Use an Improvement Roll",
        lambda: learning.improve(sheet, form.roller, skill.need()),
        "main",
    )
    skill.hint = (
        f"{101 - min(max(target, 1), 101)}% to gain 1D4+1; otherwise you gain 1."
    )
    return Section("Improve a skill", [skill, Group([button])])


def _teacher(form: Form, prefix: str) -> list[Field]:
    return [
        form.ask(
            f"{prefix}-teacher", "The teacher's skill in it", PERCENTAGE, stride=5
        ),
        form.ask(
            f"{prefix}-teaching",
            "Their Teaching skill",
            PERCENTAGE,
            blank="0",
            stride=5,
        ),
    ]


def _training(form: Form) -> Section:
    sheet, skill = form.sheet, _held_skill(form, "train")
    teacher, teaching = _teacher(form, "train")
    price = coins(learning.training_price(sheet, skill.value, teaching.value or 0))

    def train() -> str:
        return learning.train(
            sheet, form.roller, skill.need(), teacher.need(), teaching.get(0)
        )

    items = [
        Group([skill, teacher, teaching]),
        Group([Button("train", f"Train for a week, for {price}", train)]),
    ]
    return Section(
        "Train with a teacher",
        items,
        f"The teacher must be {learning.TEACHER_MARGIN}% better than you. You have"
        f" {sheet.purse}.",
    )


def _new_skill(form: Form) -> Section:
    sheet = form.sheet
    unheld = [
        e
        for n, e in form.book.learnable.items()
        if n != "Pact" and (e.specialised or n not in sheet.skills)
    ]
    skill = ask_skill(form, "learn", "New skill or style", unheld)
    teacher, teaching = _teacher(form, "learn")
    terms = ""
    if skill.value:
        price = coins(learning.training_price(sheet, skill.value, teaching.value or 0))
        terms = f": {learning.days_to_learn(teaching.value or 0)} days, {price}"
    buttons = [
        Button(
            "learn-alone",
            "Learn alone, for 2 Improvement Rolls",
            lambda: learning.learn_alone(sheet, skill.need()),
        ),
        Button(
            "learn-taught",
            f"Learn from the teacher{terms}",
            lambda: learning.learn_from_teacher(
                sheet, skill.need(), teacher.need(), teaching.get(0)
            ),
        ),
    ]
    return Section(
        "Learn a new skill", [skill, Group([teacher, teaching]), Group(buttons)]
    )


def _characteristic(form: Form) -> Section:
    scores = form.sheet.scores
    choices = [
        Option(c, f"{c} {scores[c]}: {counted(scores[c], 'roll')}")
        for c in CHARACTERISTICS
    ]
    name = form.choose("characteristic", "Characteristic", choices)
    button = Button(
        "raise",
        "Raise by 1",
        lambda: learning.raise_characteristic(form.sheet, name.need()),
    )
    return Section(
        "Raise a characteristic",
        [Group([name, button])],
        "It takes as many Improvement Rolls as the present score.",
    )


def _age(form: Form) -> Section:
    play = form.character.play
    ordeals = form.field(
        "checks",
        "play.ordeals",
        "Ordeals lived through",
        Ref("ordeal", ("ordeals",)),
        list(dict.fromkeys(play.ordeals)),
        partial(setattr, play, "ordeals"),
        options=options(form.book.ordeals),
    )
    button = Button(
        "birthday",
        "Grow a year older",
        partial(learning.grow_older, form.sheet, form.roller),
    )
    hint = (
        f"From {learning.AGEING_STARTS}, each year tests Resilience and Persistence."
        " Ordeals make both harder."
    )
    return Section("Age", [ordeals, Group([button])], hint)
