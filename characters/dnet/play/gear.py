"""Quality checks and repairs."""
from functools import partial

from characters.controls.items import Button, Item, Note, Option, Row, Section
from characters.dnet.belongings import gear_sections
from characters.dnet.play.rolling import dice_section
from characters.dnet.screen import DragonScreen
from rules.chances import percent
from rules.dnet import tasks
from rules.dnet.play import upkeep
from rules.names import labelled


def build(screen: DragonScreen) -> list[Section]:
    sheet = screen.sheet
    loses = screen.choose(
        "loses",
        "A damaged thing loses",
        [Option(n, labelled(n)) for n in ("quality", "impact", "resistance")],
    )
    rows: list[Item] = []
    for item in sheet.gear:
        buttons = [
            Button(
                f"check:{item.tag}",
                "Check",
                partial(upkeep.CheckQuality, item.tag, loses.value),
                about=item.name,
            )
        ]
        if item.tag in sheet.broken or item.tag in sheet.wear:
            buttons.append(
                Button(
                    f"repair:{item.tag}",
                    "Repair",
                    partial(upkeep.Repair, item.tag),
                    "quiet",
                    item.name,
                )
            )
        odds = ", ".join(
            f"{name} {percent(chance)}"
            for name, chance in tasks.quality_odds(item.quality).items()
        )
        rows.append(Row(sheet.describe(item), buttons, labelled(odds)))
    editors = gear_sections(screen)
    for section in editors:
        section.style = "folded"
    checks = Section(
        "Quality checks",
        [*rows, loses] if rows else [Note("You have no gear. Add some below.")],
    )
    return [checks, *editors, dice_section(screen, [])]
