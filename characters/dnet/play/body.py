"""Injury, healing and rest."""
from functools import partial

from characters.builder.controls import Button, Group, Note, Section
from characters.builder.form import Form
from characters.dnet.play.rolling import AMOUNT, SMALL, dice_section
from characters.dnet.task_fields import TOTAL
from rules.chances import percent
from rules.dnet import play
from rules.dnet.tasks import Task
from rules.names import labelled
from rules.values import YesNo


def build(form: Form) -> list[Section]:
    sheet, roller, state = form.sheet, form.roller, form.character.play
    damage = form.ask("damage", "Damage", AMOUNT, once=True)
    through = form.ask("through", "Ignores armour", YesNo(), once=True)
    hit = Button(
        "injure",
        "Take damage",
        lambda: play.injure(sheet, roller, damage.need(), not through.value),
        "main",
    )
    checks = [
        (f"{labelled(n)} check", f"{percent(t.chance())} to pass")
        for n, t in play.checks(sheet).items()
    ]
    sections = [
        Section(
            f"Injury: {state.injury}",
            [
                Note(facts=checks),
                Group([damage, through, hit]),
                form.attribute(state, "state", "play.state", kind="chips"),
            ],
            f"Your armour resists {sheet.resistance}. Each injury calls for both"
            " checks.",
        )
    ]
    if state.injury:
        medic = form.ask(
            "medic",
            "The medic's talent + Medicine + specialty",
            TOTAL,
            sheet.total("Medicine").value,
        )
        carer = form.ask(
            "carer", "The carer's Medicine + specialty", SMALL, sheet.level("Medicine")
        )
        healed = form.ask("healed", "Healed by other means", AMOUNT, once=True)
        medic.hint = (
            f"{percent(play.first_aid_task(sheet, medic.value or 0).chance())} to"
            " succeed"
        )
        treatment = play.treatment_task(sheet, carer.value or 0)
        carer.hint = (
            f"{percent(Task(treatment.total, treatment.td + 1).chance())} to heal 1 or"
            " more"
        )
        items = [
            Group(
                [
                    medic,
                    Button(
                        "aid",
                        "First aid",
                        lambda: play.first_aid(sheet, roller, medic.need()),
                    ),
                ]
            ),
            Group(
                [
                    carer,
                    Button(
                        "treat",
                        "Long-term treatment",
                        lambda: play.treat(sheet, roller, carer.need()),
                    ),
                ]
            ),
            Group(
                [
                    healed,
                    Button("heal", "Heal", lambda: play.heal(sheet, healed.need())),
                ]
            ),
        ]
        sections.append(Section("Healing", items))
    rest = Section(
        f"Fatigue: {state.fatigue}",
        [Group([Button("rest", "Rest", partial(play.rest, sheet))])],
    )
    return [*sections, rest, dice_section(form, [])]
