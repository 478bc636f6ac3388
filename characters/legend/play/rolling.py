"""Skill tests, and the inputs that every kind of roll shares."""

from typing import cast

from characters.controls.items import (
    Button,
    Group,
    Input,
    Odds,
    Option,
    Section,
    checked,
    options,
)
from characters.controls.screen import Inputs
from characters.legend.screen import LegendScreen
from rules.legend import d100
from rules.legend.book import LegendBook
from rules.legend.play.rolls import RollSkill
from rules.legend.sheet import LegendSheet
from rules.values import Whole

MODIFIER = Whole(-500, 500)
PERCENTAGE = Whole(0, 999)


def difficulty_field(screen: Inputs[LegendBook]) -> Input:
    levels = [
        Option(n, f"{n} ({d.modifier:+}%)") for n, d in screen.book.difficulties.items()
    ]
    return screen.choose("difficulty", "Difficulty", levels, default="Routine")


def modifier_field(screen: Inputs[LegendBook]) -> Input:
    return screen.ask("modifier", "Other modifiers", MODIFIER, blank="0", stride=5)


def opponent_field(
    screen: LegendScreen, kept: bool = False
) -> tuple[Input | None, LegendSheet | None]:
    """A choice among the campaign's characters, and the chosen one's sheet."""
    others = screen.table.opponents()
    if not (others or screen.posted.get("opponent")):
        return None, None
    who = screen.choose("opponent", "Opponent", others, blank="Someone else", kept=kept)
    return (
        who,
        cast(LegendSheet, screen.table.sheet_of(who.value)) if who.value else None,
    )


def skills(screen: LegendScreen) -> list[Section]:
    sheet = screen.sheet
    names = sorted(sheet.skills)
    listed = [
        Option(name, name, str(sheet.chance(sheet.skills[name]))) for name in names
    ]
    skill = screen.choose(
        "skill", "Skill", listed, kind="chips", default="Perception", bare=True
    )
    difficulty, modifier = difficulty_field(screen), modifier_field(screen)
    helpers = [
        Option(n, f"{n} (+{d100.critical_range(sheet.skills[n].value)}%)")
        for n in names
    ]
    augment = screen.choose("augment", "Helped by", helpers, blank="Nothing")
    who, foe = opponent_field(screen)
    if foe:
        theirs = screen.choose(
            "their-skill",
            "Opposing skill",
            options(sorted(foe.skills)),
            default="Perception",
        )
    else:
        theirs = screen.ask(
            "against", "Opposing skill", PERCENTAGE, blank="None", stride=5
        )

    action = RollSkill(
        skill=skill.value,
        difficulty=difficulty.value,
        modifier=modifier.value or 0,
        helper=augment.value or "",
        against=None if foe else theirs.value,
        opponent=who.value if who and foe else "",
        their_skill=theirs.value if foe else "",
    )
    chance, other = action.chance(sheet), action.opposition(foe)
    odds = (
        d100.opposed_odds(chance.value, other.value)
        if other
        else d100.odds(chance.value)
    )
    run = checked(action, skill, difficulty, modifier, augment, who, theirs)
    title = f"{chance.name} {chance}" + (f" against {other}" if other else "")
    hint = chance.explained() if len(chance.parts) > 1 else ""
    return [
        Section(
            title,
            [Odds(odds), Group([Button("roll", "Roll", run, "main")])],
            hint,
            style="dock",
        ),
        Section(
            "Modifiers, opponent and real dice",
            [
                Group([difficulty, modifier, augment]),
                Group([who, theirs]),
                Group(screen.real_dice()),
            ],
            style="folded",
        ),
        Section("Tap a skill", [skill], style="columns"),
    ]
