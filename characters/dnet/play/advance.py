"""Spending EP."""
from functools import partial

from characters.builder.controls import Button, Group, Row, Section, options
from characters.builder.form import Form
from characters.dnet.play.rolling import AMOUNT, skill_names
from characters.dnet.steps import next_step_odds
from rules.dnet import play
from rules.dnet.book import TALENTS
from rules.dnet.derive import next_level_cost, next_talent_cost
from rules.names import join


def build(form: Form) -> list[Section]:
    sheet = form.sheet
    points = form.ask("award", "Awarded by the GM", AMOUNT, once=True)
    award = Group(
        [points, Button("award", "Add EP", lambda: play.award(sheet, points.need()))]
    )
    skills = [
        Row(
            name,
            [
                Button(
                    f"raise:{name}",
                    f"{next_level_cost(sheet, name)} EP",
                    partial(play.raise_skill, sheet, name),
                    about=f"to raise {name}",
                )
            ],
            next_step_odds(sheet.total(name).value),
            str(sheet.level(name)),
            marked=bool(sheet.level(name)),
        )
        for name in skill_names(form)
    ]
    talents = [
        Row(
            t,
            [
                Button(
                    f"raise:{t}",
                    f"{next_talent_cost(sheet, t)} EP",
                    partial(play.raise_talent, sheet, t),
                    about=f"to raise {t}",
                )
            ],
            figure=str(sheet.talents[t]),
        )
        for t in TALENTS
    ]
    skill = form.choose(
        "of", "Skill", options(n for n in sorted(form.book.skills) if sheet.level(n))
    )
    ideas = form.book.skills[skill.value].specialties if skill.value else ()
    specialty = form.ask("specialty", "Specialty", once=True, suggestions=ideas)
    add = Button(
        "specialise",
        "Buy",
        lambda: play.raise_skill(sheet, join(skill.need(), specialty.need())),
        about="the specialty",
    )
    return [
        Section(
            f"{sheet.attributes['experience_points_left']} EP to spend",
            [award],
            "A GM gives 0, 1, 2, 4 or 8 for each of goals, heroics, danger, ingenuity"
            " and growth.",
        ),
        Section("Raise a talent", talents, style="folded"),
        Section("A new specialty", [Group([skill, specialty, add])], style="folded"),
        Section("Raise a skill or specialty", skills),
    ]
