"""Improvement Rolls, training, new skills, characteristics and age."""

from functools import partial

from characters.controls.items import Button, Group, Input, Option, Section, options
from characters.legend.play import mysteries
from characters.legend.play.mysteries import FEW
from characters.legend.play.rolling import PERCENTAGE
from characters.legend.screen import LegendScreen
from characters.legend.widgets import ask_skill
from rules.actions import Action
from rules.legend.money import coins
from rules.legend.play import learning
from rules.legend.play.rolls import ChangeHeroPoints
from rules.legend.play.states import without_spells
from rules.legend.terms import CHARACTERISTICS
from rules.names import counted
from rules.values import Ref


def build(screen: LegendScreen) -> list[Section]:
    screen.sheet = without_spells(screen.sheet)
    folded = [
        _training(screen),
        _new_skill(screen),
        _characteristic(screen),
        *mysteries.sections(screen),
        _age(screen),
        Section("Real dice", [Group(screen.real_dice())]),
    ]
    for section in folded:
        section.style = "folded"
    return [_points(screen), _improve(screen), *folded]


def _points(screen: LegendScreen) -> Section:
    sheet = screen.sheet
    count = screen.ask("award", "Awarded by the GM", FEW, once=True)

    rolls = counted(screen.character.play.improvement_rolls, "Improvement Roll")
    buttons = [
        Button(
            "rolls",
            "Add Improvement Rolls",
            lambda: learning.AwardRolls(count.need()),
        ),
        Button("hero", "Add Hero Points", lambda: ChangeHeroPoints(count.need())),
        Button(
            "spend-hero", "Spend a Hero Point", partial(ChangeHeroPoints, -1), "quiet"
        ),
    ]
    title = (
        f"{rolls} and {counted(sheet.attributes['hero_points'].value, 'Hero Point')}"
    )
    return Section(title, [Group([count, *buttons])])


def _held_skill(screen: LegendScreen, name: str) -> Input:
    skills = screen.sheet.skills
    return screen.choose(
        name, "Skill", [Option(n, f"{n} {skills[n]}") for n in sorted(skills)]
    )


def _improve(screen: LegendScreen) -> Section:
    sheet, skill = screen.sheet, _held_skill(screen, "improve")
    target = learning.improvement_target(
        sheet.skills[skill.value].value, sheet.scores["INT"]
    )
    button = Button(
        "improve",
        "Use an Improvement Roll",
        lambda: learning.Improve(skill.need()),
        "main",
    )
    skill.hint = (
        f"{101 - min(max(target, 1), 101)}% to gain 1D4+1; otherwise you gain 1."
    )
    return Section("Improve a skill", [skill, Group([button])])


def _teacher(screen: LegendScreen, prefix: str) -> list[Input]:
    return [
        screen.ask(
            f"{prefix}-teacher", "The teacher's skill in it", PERCENTAGE, stride=5
        ),
        screen.ask(
            f"{prefix}-teaching",
            "Their Teaching skill",
            PERCENTAGE,
            blank="0",
            stride=5,
        ),
    ]


def _training(screen: LegendScreen) -> Section:
    sheet, skill = screen.sheet, _held_skill(screen, "train")
    teacher, teaching = _teacher(screen, "train")
    price = coins(learning.training_price(sheet, skill.value, teaching.value or 0))

    def train() -> Action:
        return learning.Train(skill.need(), teacher.need(), teaching.get(0))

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


def _new_skill(screen: LegendScreen) -> Section:
    sheet = screen.sheet
    unheld = [
        e
        for n, e in screen.book.learnable.items()
        if n != "Pact" and (e.specialised or n not in sheet.skills)
    ]
    skill = ask_skill(screen, "learn", "New skill or style", unheld)
    teacher, teaching = _teacher(screen, "learn")
    terms = ""
    if skill.value:
        price = coins(learning.training_price(sheet, skill.value, teaching.value or 0))
        terms = f": {learning.days_to_learn(teaching.value or 0)} days, {price}"
    buttons = [
        Button(
            "learn-alone",
            "Learn alone, for 2 Improvement Rolls",
            lambda: learning.LearnAlone(skill.need()),
        ),
        Button(
            "learn-taught",
            f"Learn from the teacher{terms}",
            lambda: learning.LearnFromTeacher(
                skill.need(), teacher.need(), teaching.get(0)
            ),
        ),
    ]
    return Section(
        "Learn a new skill", [skill, Group([teacher, teaching]), Group(buttons)]
    )


def _characteristic(screen: LegendScreen) -> Section:
    scores = screen.sheet.scores
    choices = [
        Option(c, f"{c} {scores[c]}: {counted(scores[c], 'roll')}")
        for c in CHARACTERISTICS
    ]
    name = screen.choose("characteristic", "Characteristic", choices)
    button = Button(
        "raise",
        "Raise by 1",
        lambda: learning.RaiseCharacteristic(name.need()),
    )
    return Section(
        "Raise a characteristic",
        [Group([name, button])],
        "It takes as many Improvement Rolls as the present score.",
    )


def _age(screen: LegendScreen) -> Section:
    play = screen.character.play
    ordeals = screen.field(
        "checks",
        "play.ordeals",
        "Ordeals lived through",
        Ref("ordeal", ("ordeals",)),
        list(dict.fromkeys(play.ordeals)),
        partial(setattr, play, "ordeals"),
        options=options(screen.book.ordeals),
    )
    button = Button(
        "birthday",
        "Grow a year older",
        learning.GrowOlder,
    )
    hint = (
        f"From {learning.AGEING_STARTS}, each year tests Resilience and Persistence."
        " Ordeals make both harder."
    )
    return Section("Age", [ordeals, Group([button])], hint)
