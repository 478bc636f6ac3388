"""The odds page for every kind of task."""

from contextlib import suppress

from characters.builder.controls import Chart, Group, Section
from characters.builder.form import Form
from characters.dnet.task_fields import odds_of, task_fields
from rules.errors import Refusal
from rules.values import Whole

CHARTED_TDS = range(-5, 31, 5)


def build(form: Form) -> list[Section]:
    parts = [
        form.ask("talent", "Talent", Whole(-50, 50), 0),
        form.ask("skill", "Skill", Whole(0, 99), 1),
        form.ask("specialty", "Specialty", Whole(0, 99), 0),
    ]
    task = task_fields(form)
    sections = [Section("The task", [Group(parts), *task.items])]
    if any(field.error for field in (*parts, *task.fields)):
        return sections
    total, bars = sum(field.value or 0 for field in parts), []
    with suppress(Refusal):
        for td in sorted({*CHARTED_TDS, task.td}):
            bars.append((f"TD {td}", task.at(total, td).chance()))
    chart = (
        Chart("Chance of success, by difficulty", bars, f"TD {task.td}")
        if bars
        else None
    )
    answer = odds_of(task.at(total, task.td), task.graded, exact=True)
    return [
        *sections,
        Section(f"{total:+} against TD {task.td}", [answer, chart], style="answer"),
    ]
