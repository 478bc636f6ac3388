"""The stage of `derive` that makes conditions into named parts of the numbers."""

from rules.legend.hindrance import Hindrance, lamed
from rules.legend.sheet import LegendSheet
from rules.names import labelled


def apply(sheet: LegendSheet) -> None:
    kinds, now = sheet.book.conditions, sheet.now
    sheet.unhindered = {name: figure.value for name, figure in now.items()}
    found = Hindrance(sheet.character.play, sheet.spots, kinds)
    sheet.conditions = [c for c in found.conditions if c.location in ("", *sheet.spots)]
    sheet.helpless, sheet.forbidden = found.helpless, found.forbidden
    sheet.disabled, sheet.halved = set(found.disabled), labelled(found.halved)
    for spot in (sheet.spots[location] for location in found.disabled):
        if spot.part == "leg":
            before = now["movement"].value
            left = lamed(before, sheet.plan.four_legged)
            now["movement"].add(f"{spot.name} useless", left - before)
    for name in ("movement", "combat_actions") if found.helpless else ():
        now[name].add(labelled(found.helpless), -now[name].value)
    for condition in sheet.conditions:
        kind, label = kinds[condition.name], labelled(condition.name)
        now["skill_modifier"].add(label, kind.skills + condition.modifier)
        if kind.fighting:
            sheet.in_a_fight[label] = sheet.in_a_fight.get(label, 0) + kind.fighting
