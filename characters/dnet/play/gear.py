"""Quality checks and repairs."""
from functools import partial

from characters.builder.controls import Button, Item, Note, Option, Row, Section
from characters.builder.form import Form
from characters.dnet.play.rolling import dice_section
from characters.dnet.steps import gear_sections
from rules.chances import percent
from rules.dnet import play, tasks
from rules.names import labelled


def build(form: Form) -> list[Section]:
    sheet, state = form.sheet, form.character.play
    loses = form.choose(
        "loses",
        "A damaged thing loses",
        [Option(n, labelled(n)) for n in ("quality", "impact", "resistance")],
    )
    rows: list[Item] = []
    for item in sheet.gear:
        buttons = [
            Button(
                f"check:{item.name}",
                "Check",
                partial(play.check_quality, sheet, form.roller, item, loses.value),
                about=item.name,
            )
        ]
        if item.name in state.broken or item.name in state.wear:
            buttons.append(
                Button(
                    f"repair:{item.name}",
                    "Repair",
                    partial(play.repair, sheet, item.name),
                    "quiet",
                    item.name,
                )
            )
        odds = ", ".join(
            f"{name} {percent(chance)}"
            for name, chance in tasks.quality_odds(item.quality).items()
        )
        rows.append(Row(sheet.describe(item), buttons, labelled(odds)))
    editors = gear_sections(form)
    for section in editors:
        section.style = "folded"
    checks = Section(
        "Quality checks",
        [*rows, loses] if rows else [Note("You have no gear. Add some below.")],
    )
    return [checks, *editors, dice_section(form, [])]
