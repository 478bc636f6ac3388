"""Tasks, and the fields that every kind of roll shares."""
from characters.controls.items import Button, Group, Input, Option, Section, checked
from characters.dnet.screen import DragonScreen
from characters.dnet.task_fields import TOTAL, odds_of, task_fields
from rules.dnet.book import TALENTS
from rules.dnet.play.rolls import RollTask, Situation
from rules.names import sort_key
from rules.values import Whole, YesNo

AMOUNT = Whole(1, 999)


SMALL = Whole(0, 99)


def skill_names(screen: DragonScreen) -> list[str]:
    return sorted({*screen.book.skills, *screen.sheet.skills}, key=sort_key)


def situation_fields(screen: DragonScreen) -> tuple[list[Input], Situation]:
    """What else bears on a roll."""
    hint = "One gives +5. Each over two gives -5 to all."
    actions = screen.ask("actions", "Actions this round", Whole(1, 20), 2, hint=hint)
    modifier = screen.ask("modifier", "Other modifiers", TOTAL, blank="0")
    return [actions, modifier], Situation(actions.value or 2, modifier.value or 0)


def dice_section(screen: DragonScreen, fields: list[Input]) -> Section:
    return Section(
        "Modifiers and real dice",
        [Group(fields), Group(screen.real_dice())],
        "Type real dice plus first, then minus, then any re-rolls.",
        style="folded",
    )


def build(screen: DragonScreen) -> list[Section]:
    sheet = screen.sheet
    listed = [
        Option(name, name, str(sheet.total(name))) for name in skill_names(screen)
    ]
    skill = screen.choose("skill", "Skill", listed, kind="chips", bare=True)
    talent = screen.choose(
        "talent",
        "Talent",
        [Option(t, f"{t} {sheet.talents[t]}") for t in TALENTS],
        blank="The skill's usual",
    )
    alone = screen.ask("alone", "The talent alone, with no skill", YesNo())
    modifiers, situation = situation_fields(screen)
    task = task_fields(screen, sheet.total("Meditation", "INT").value)
    action = RollTask(
        skill=skill.value,
        talent=talent.value or "",
        talent_alone=bool(alone.value),
        situation=situation,
        shape=task.shape,
    )
    total = action.total(sheet)
    roll = Button(
        "roll", "Roll", checked(action, skill, *modifiers, *task.fields), "main"
    )
    dock = [odds_of(task.shape.task(total.value), task.shape.graded), Group([roll])]
    return [
        Section(
            f"{total.name} {total} against TD {task.shape.td}",
            dock,
            total.explained(),
            style="dock",
        ),
        Section("The task", [Group(task.fields), Group([talent, alone])]),
        dice_section(screen, modifiers),
        Section("Tap a skill", [skill], style="columns"),
    ]
