"""Tasks, and the fields that every kind of roll shares."""
from characters.builder.controls import (
    Button,
    Field,
    Group,
    Option,
    Section,
    check_fields,
)
from characters.builder.form import Form
from characters.dnet.task_fields import TOTAL, odds_of, task_fields
from rules.dnet import tasks
from rules.dnet.book import TALENTS
from rules.names import sort_key
from rules.sheet import Figure
from rules.values import Whole, YesNo

AMOUNT = Whole(1, 999)


SMALL = Whole(0, 99)


def skill_names(form: Form) -> list[str]:
    return sorted({*form.book.skills, *form.sheet.skills}, key=sort_key)


def situation_fields(form: Form, total: Figure) -> list[Field]:
    """Fields for what else bears on a roll. Their effect is added to `total`."""
    actions = form.ask(
        "actions",
        "Actions this round",
        Whole(1, 20),
        2,
        hint="One gives +5. Each over two gives -5 to all.",
    )
    modifier = form.ask("modifier", "Other modifiers", TOTAL, blank="0")
    total.add("Actions", tasks.action_modifier(actions.value or 2)).add(
        "Other modifiers", modifier.value or 0
    )
    return [actions, modifier]


def dice_section(form: Form, fields: list[Field]) -> Section:
    return Section(
        "Modifiers and real dice",
        [Group(fields), Group(form.real_dice())],
        "Type real dice plus first, then minus, then any re-rolls.",
        style="folded",
    )


def build(form: Form) -> list[Section]:
    sheet = form.sheet
    listed = [Option(name, name, str(sheet.total(name))) for name in skill_names(form)]
    skill = form.choose("skill", "Skill", listed, kind="chips", bare=True)
    talent = form.choose(
        "talent",
        "Talent",
        [Option(t, f"{t} {sheet.talents[t]}") for t in TALENTS],
        blank="The skill's usual",
    )
    alone = form.ask("alone", "The talent alone, with no skill", YesNo())
    total = sheet.total(skill.value, talent.value or "")
    if alone.value:
        total = Figure(total.parts[0][0], total.parts[0], form="{:+}")
    situation = situation_fields(form, total)
    task = task_fields(form, sheet.total("Meditation", "INT").value)
    attempt = task.at(total.value, task.td)

    def run() -> str:
        check_fields([*situation, *task.fields])
        result = attempt.attempt(form.roller)
        return f"{total.name}: {result.text}" + (
            f". Graded: {tasks.grade(result.margin)}" if task.graded else ""
        )

    dock = [odds_of(attempt, task.graded), Group([Button("roll", "Roll", run, "main")])]
    return [
        Section(
            f"{total.name} {total} against TD {task.td}",
            dock,
            total.explained(),
            style="dock",
        ),
        Section("The task", [*task.items, Group([talent, alone])]),
        dice_section(form, situation),
        Section("Tap a skill", [skill], style="columns"),
    ]
