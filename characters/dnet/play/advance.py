"""Spending EP."""
from functools import partial

from characters.controls.items import Button, Group, Row, Section, options
from characters.dnet.play.rolling import AMOUNT, skill_names
from characters.dnet.screen import DragonScreen
from characters.dnet.steps import next_step_odds
from rules.dnet.book import TALENTS
from rules.dnet.derive import next_level_cost, next_talent_cost, without_effects
from rules.dnet.play import upkeep
from rules.names import join


def build(screen: DragonScreen) -> list[Section]:
    sheet = without_effects(screen.sheet)
    points = screen.ask("award", "Awarded by the GM", AMOUNT, once=True)
    award = Group(
        [
            points,
            Button("award", "Add EP", lambda: upkeep.AwardExperience(points.need())),
        ]
    )
    skills = [
        Row(
            name,
            [
                Button(
                    f"raise:{name}",
                    f"{next_level_cost(sheet, name)} EP",
                    partial(upkeep.RaiseSkill, name),
                    about=f"to raise {name}",
                )
            ],
            next_step_odds(sheet.total(name).value),
            str(sheet.level(name)),
            marked=bool(sheet.level(name)),
        )
        for name in skill_names(screen)
    ]
    talents = [
        Row(
            t,
            [
                Button(
                    f"raise:{t}",
                    f"{next_talent_cost(sheet, t)} EP",
                    partial(upkeep.RaiseTalent, t),
                    about=f"to raise {t}",
                )
            ],
            figure=str(sheet.talents[t]),
        )
        for t in TALENTS
    ]
    skill = screen.choose(
        "of", "Skill", options(n for n in sorted(screen.book.skills) if sheet.level(n))
    )
    ideas = screen.book.skills[skill.value].specialties if skill.value else ()
    specialty = screen.ask("specialty", "Specialty", once=True, suggestions=ideas)
    add = Button(
        "specialise",
        "Buy",
        lambda: upkeep.RaiseSkill(join(skill.need(), specialty.need())),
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
