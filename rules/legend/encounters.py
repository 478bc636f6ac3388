"""Chapter 13's tables of random encounters."""

from rules.dice import Roller
from rules.legend.book import LegendBook
from rules.legend.entries.tables import EncounterRow

NATURE = "Nature of Encounter"
MOST_MET = 40
MOST_TABLES = 6  # Being lost leads from table to table.


def tables(book: LegendBook) -> list[str]:
    return [name for name in book.encounter_tables if name != NATURE]


def roll(
    book: LegendBook, table: str, roller: Roller
) -> tuple[list[str], dict[str, int]]:
    """What is met, in words, and how many of each entry of the bestiary."""
    texts: list[str] = []
    met: dict[str, int] = {}

    def row_of(name: str) -> EncounterRow:
        rolled = roller.die(100, name)
        row = next(r for r in book.encounter_tables[name].rows if rolled <= r.to)
        texts.append(f"{name} ({rolled}): {row.text}")
        return row

    row = row_of(table)
    while row.then and len(texts) < MOST_TABLES:
        row = row_of(row.then)
    for meeting in row.meets:
        if meeting.chance >= 100 or roller.die(100, "Chance") <= meeting.chance:
            name = meeting.any[roller.die(len(meeting.any), "Kind") - 1]
            count = min(MOST_MET, roller.total(meeting.dice, name))
            met[name] = met.get(name, 0) + count
    if met:
        row_of(NATURE)
    return texts, met
