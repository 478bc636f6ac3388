"""The odds page for every kind of task."""

from contextlib import suppress

from attrs import evolve

from characters.controls.items import Chart, Group, Section
from characters.controls.screen import Inputs
from characters.dnet.task_fields import odds_of, task_fields
from rules.dnet.book import DragonBook
from rules.errors import Refusal
from rules.values import Whole

CHARTED_TDS = range(-5, 31, 5)


def build(screen: Inputs[DragonBook]) -> list[Section]:
    parts = [
        screen.ask("talent", "Talent", Whole(-50, 50), 0),
        screen.ask("skill", "Skill", Whole(0, 99), 1),
        screen.ask("specialty", "Specialty", Whole(0, 99), 0),
    ]
    task = task_fields(screen)
    sections = [Section("The task", [Group(parts), Group(task.fields)])]
    if any(field.error for field in (*parts, *task.fields)):
        return sections
    total, shape, bars = sum(field.value or 0 for field in parts), task.shape, []
    # Carried margins take so much working out that a chart would hold up others.
    with suppress(Refusal):
        for td in () if shape.carry else sorted({*CHARTED_TDS, shape.td}):
            bars.append((f"TD {td}", evolve(shape, td=td).task(total).chance()))
    chart = (
        Chart("Chance of success, by difficulty", bars, f"TD {shape.td}")
        if bars
        else None
    )
    answer = odds_of(shape.task(total), shape.graded, exact=True)
    return [
        *sections,
        Section(f"{total:+} against TD {shape.td}", [answer, chart], style="answer"),
    ]
