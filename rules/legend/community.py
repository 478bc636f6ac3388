"""Family, acquaintances and background events."""

from rules.legend.entries.tables import Row
from rules.legend.holdings import Ask
from rules.legend.sheet import LegendSheet
from rules.names import counted, listed


def apply(sheet: LegendSheet) -> None:
    _family(sheet)
    _acquaintances(sheet)
    _marriage(sheet)
    if not sheet.character.ignore_event:
        _event(sheet, "event", "A background event")
        _event(sheet, "second_event", "A second event", optional=True)


def _look_up(sheet: LegendSheet, table: str, label: str) -> tuple[Ask, Row | None]:
    ask = sheet.ask(table, label, "1D100")
    row = sheet.book.tables[table].row(ask.total) if ask.total else None
    ask.outcome = row.text if row else ""
    return ask, row


def _family(sheet: LegendSheet) -> None:
    parents, _ = _look_up(sheet, "parents", "Parents")
    siblings, row = _look_up(sheet, "siblings", "Siblings")
    if row and row.dice:
        count = sheet.ask("siblings_count", "The number of siblings", row.dice).total
        siblings.outcome = counted(count, "sibling") if count else row.text
    relatives, row = _look_up(sheet, "relatives", "Wider family")
    if row and row.dice:
        mother = sheet.ask("relatives_mother", "Your mother's side", row.dice).total
        father = sheet.ask("relatives_father", "Your father's side", row.dice).total
        if mother and father:
            relatives.outcome = f"{mother + father} aunts and uncles"
    sheet.family += [
        f"{a.outcome}." for a in (parents, siblings, relatives) if a.outcome
    ]


def _acquaintances(sheet: LegendSheet) -> None:
    owed: list[tuple[str, ...]] = []
    ask, row = _look_up(sheet, "reputation", "Family reputation")
    if row:
        sheet.family.append(row.text)
        count = int(row.dice) if row.dice.isdigit() else 0
        if "D" in row.dice:
            label = "The number of " + ("friends" if "ally" in row.kinds else "foes")
            count = sheet.ask("reputation_count", label, row.dice).total or 0
        owed += [row.kinds] * count
    ask, row = _look_up(sheet, "standing", "Family connections")
    if row:
        sheet.family.append(row.text)
        owed[:0] = [(kind,) for kind in row.people]
    for person in sheet.character.people:
        if match := next((kinds for kinds in owed if person.kind in kinds), None):
            owed.remove(match)
    sheet.acquaintances = owed


def _marriage(sheet: LegendSheet) -> None:
    character, influence = sheet.character, sheet.skills["Influence"].value
    ask = sheet.ask("marriage", "Marriage", "1D100", optional=not character.married)
    if ask.total:
        may = sheet.may_marry = ask.total <= influence
        ask.outcome = (
            f"{'Within' if may else 'Over'} your Influence of {influence}: "
            + ("you may be married." if may else "unmarried.")
        )
        if character.married and not may:
            sheet.problem("married", "To be married, roll no more than your Influence.")
    if not character.married:
        return
    count = sheet.ask("children", "Children", "1D3-1", optional=True).total or 0
    ages = [
        sheet.ask(f"children_{number}", f"The age of child {number}", "1D3-1").total
        for number in range(1, count + 1)
    ]
    known = [f"aged {age}" if age else "newborn" for age in ages if age is not None]
    children = f", with {'a child' if count == 1 else 'two children'}" if count else ""
    sheet.family.append(f"Married{children}{': ' if known else ''}{listed(known)}.")


def _event(sheet: LegendSheet, name: str, label: str, optional: bool = False) -> None:
    ask = sheet.ask(name, label, "1D100", optional)
    if not ask.total:
        return
    row = sheet.book.tables["events"].row(ask.total)
    ask.outcome = f"{row.name}. {row.text}"
    if not row.rolls:
        sheet.events.append(ask.outcome)
    for number in range(1, row.rolls + 1):
        _event(sheet, f"{name}_{number}", "A further event")
