"""Random adventurers. Only what is undecided is filled in."""

from collections.abc import Mapping

from rules.dice import Roller
from rules.legend import (
    characteristics,
    community,
    equipment,
    experience,
    magic,
    standing,
)
from rules.legend.book import LegendBook
from rules.legend.character import Adventurer, ProfessionPicks
from rules.legend.derive import blank_sheet, derive
from rules.legend.entries.archetypes import ANYONE
from rules.legend.generate import kit, origins, skills, spells
from rules.legend.sheet import LegendSheet


def finish(
    character: Adventurer, book: LegendBook, roller: Roller, wishes: Mapping[str, str]
) -> None:
    """Follows the stages of `derive`, deciding each thing just before its stage."""
    random = roller.random
    _drop_misfits(character, book)
    idea = book.archetypes.get(wishes.get("archetype", ""), ANYONE)
    origins.choose_origins(character, book, random, wishes, idea)
    sheet = blank_sheet(character, book)
    sheet.roller = roller
    origins.choose_characteristics(sheet, roller, idea)
    characteristics.apply(sheet)
    skills.make_picks(sheet, random, idea)
    experience.apply_upbringing(sheet)
    skills.spend_free_points(sheet, random, idea)
    experience.apply_own_choices(sheet)
    spells.choose_status(sheet, random)
    standing.apply(sheet)
    spells.choose_spells(sheet, random, idea)
    magic.apply(sheet)
    skills.choose_abilities(sheet, random)
    community.apply(sheet)
    kit.choose_free_things(sheet, roller)
    equipment.apply_creation(sheet)
    kit.go_shopping(sheet, random)
    origins.choose_names(sheet, random)


def _drop_misfits(character: Adventurer, book: LegendBook) -> None:
    """A profession or picks left over from an earlier culture or profession."""
    trade, people = book.professions.get(character.profession.name), character.culture
    if trade and people.name and not book.admits(trade, people.name):
        for skill in character.profession.magic:
            character.pacts.pop(skill, None)
            character.grimoires.pop(skill, None)
        character.profession = ProfessionPicks()
    for source, column, pick in (
        derive(character, book).misfits
        if character.culture.name or character.profession.name
        else ()
    ):
        getattr(getattr(character, source), column).remove(pick)


def roll_the_rest(sheet: LegendSheet, roller: Roller) -> None:
    """Makes every community roll that is still wanted, and those that they lead to."""
    sheet.roller = roller
    community.apply(sheet)
