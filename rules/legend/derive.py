"""From an adventurer to the sheet. Creation is checked before play adds to it."""

from collections.abc import Callable

from rules.legend import (
    attributes,
    characteristics,
    community,
    conditions,
    creatures,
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

CREATION_STAGES = (
    characteristics.apply,
    experience.apply_upbringing,
    experience.apply_own_choices,
    standing.apply,
    magic.apply,
    standing.check_abilities,
    community.apply,
    equipment.apply_creation,
)
PLAY_STAGES = (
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
    if character.creature:
        return _staged(creatures.blank_sheet(character, book), creatures.apply)
    sheet = _staged(blank_sheet(character, book), *CREATION_STAGES)
    if not character.name:
        sheet.decide("name", "Choose a name.")
    return sheet


def _staged(sheet: LegendSheet, *first: Callable[[LegendSheet], None]) -> LegendSheet:
    for stage in (*first, *PLAY_STAGES):
        stage(sheet)
    return sheet
