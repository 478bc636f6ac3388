"""Casting."""
from characters.builder.controls import (
    Button,
    Field,
    Group,
    Option,
    Section,
    check_fields,
)
from characters.builder.form import Form
from characters.dnet.play.rolling import SMALL, dice_section, situation_fields
from characters.dnet.task_fields import TOTAL, odds_of
from rules.dnet import play, tasks
from rules.dnet.tasks import Task
from rules.names import key, split
from rules.sheet import Figure
from rules.values import Whole, YesNo


def build(form: Form) -> list[Section]:
    sheet = form.sheet

    def ability(skill: str) -> Field:
        names = [skill, *sheet.specialties(skill)]
        return form.choose(
            key(skill),
            skill,
            [
                Option(n, f"{split(n)[1] or 'No specialty'} {sheet.total(n, 'PSY')}")
                for n in names
            ],
        )

    source, conductor = ability("Magical Source"), ability("Magical Conductor")
    totals = [sheet.total(field.value, "PSY").value for field in (source, conductor)]
    total = Figure(
        "Magic",
        ("Composite of Source and Conductor", tasks.composite(totals, 0).total),
        form="{:+}",
    )
    situation = situation_fields(form, total)
    potency = form.choose(
        "potency",
        "Effect",
        [Option(n, f"{n} (TD {td})") for n, td in tasks.POTENCIES.items()],
    )
    working = form.choose(
        "working",
        "Working",
        [Option(n, f"{n} (+{td})") for n, td in tasks.WORKINGS.items()],
    )
    external = form.ask("external", "On something outside yourself (+5)", YesNo())
    numbers = [
        form.ask("strength", "Potency, against dispelling", SMALL, 0),
        form.ask("targets", "Targets", Whole(1, 99), 1),
        form.ask("resistance", "WIL of the extra targets", TOTAL, 0),
        form.ask("rounds", "Rounds", Whole(1, 200), 1),
    ]
    strength, targets, resistance, rounds = (field.value for field in numbers)
    td = tasks.spell_td(
        potency.value,
        working.value,
        bool(external.value),
        strength or 0,
        targets or 1,
        resistance or 0,
        rounds or 1,
    )
    task = Task(total.value, td)

    def cast() -> str:
        check_fields([*situation, *numbers])
        return play.cast(sheet, form.roller, task)

    hint = f"{total.explained()}. Failing costs 1 fatigue for each 5 short."
    return [
        Section(
            f"Magic {total} against TD {td}",
            [odds_of(task), Group([Button("cast", "Cast", cast, "main")])],
            hint,
            style="dock",
        ),
        Section(
            "The spell",
            [
                Group([source, conductor]),
                Group([potency, working, external]),
                Group(numbers),
            ],
        ),
        dice_section(form, situation),
    ]
