"""From an adventurer to the sheet. Creation is checked before play adds to it."""

from rules.legend import (
    attributes,
    characteristics,
    community,
    conditions,
    effects,
    equipment,
    experience,
    gains,
    magic,
    standing,
    weapons,
)
from rules.legend.book import LegendBook
from rules.legend.character import Adventurer
from rules.legend.sheet import LegendSheet

STAGES = (
    characteristics.apply,
    experience.apply_upbringing,
    experience.apply_own_choices,
    standing.apply,
    magic.apply,
    standing.check_abilities,
    community.apply,
    equipment.apply_creation,
    gains.apply,
    magic.set_magnitudes,
    equipment.apply_play,
    effects.apply,
    attributes.apply,
    conditions.apply,
    weapons.apply,
)


def blank_sheet(character: Adventurer, book: LegendBook) -> LegendSheet:
    return LegendSheet(
        system="legend",
        name=character.name,
        character=character,
        book=book,
        tier=book.tiers[character.tier or "novice"],
        species=book.species[character.species],
        plan=book.bodies[book.species[character.species].body],
        age=character.age,
    )


def derive(character: Adventurer, book: LegendBook) -> LegendSheet:
    sheet = blank_sheet(character, book)
    for stage in STAGES:
        stage(sheet)
    if not character.name:
        sheet.decide("name", "Choose a name.")
    return sheet
