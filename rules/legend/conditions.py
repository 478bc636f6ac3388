"""The stage of `derive` for conditions: what they forbid, and do to the numbers."""

from rules.legend import effects
from rules.legend.sheet import LegendSheet
from rules.legend.state import Condition
from rules.legend.terms import share
from rules.names import key, labelled

CRAWL = 1  # metres


def apply(sheet: LegendSheet) -> None:
    play = sheet.character.play
    sheet.conditions = [c for c in play.conditions if c.location in ("", *sheet.body)]
    for name, place in sheet.body.items():
        if place.wound == "major":
            sheet.conditions += _of_major_wound(sheet, name)
    for condition in sheet.conditions:
        _hinder(sheet, condition)
    for effect, bonus in effects.bonuses(sheet, "forbid"):
        for deed in bonus.of:
            sheet.forbidden.setdefault(key(deed), f"under {effect.name}")


def _of_major_wound(sheet: LegendSheet, location: str) -> list[Condition]:
    """These last just as long as the wound does."""
    play = sheet.character.play
    if location in play.maimed:
        names = ["maimed"]
    else:
        names = [] if location in play.overruled else ["incapacitated"]
        names += ["stable"] if location in play.stable else []
    if not sheet.body[location].vital:
        sheet.disabled.add(location)
        _crawl_if_leg(sheet, location)
    return [Condition(name, location) for name in names]


def _crawl_if_leg(sheet: LegendSheet, location: str) -> None:
    place, movement = sheet.body[location], sheet.now["movement"]
    if place.part == "leg":
        left = share(movement.value, 2) if sheet.plan.four_legged else CRAWL
        movement.add(f"{place.name} useless", min(0, left - movement.value))


def _hinder(sheet: LegendSheet, condition: Condition) -> None:
    kind, label = sheet.book.conditions[condition.name], labelled(condition.name)
    place = sheet.body.get(condition.location)
    on_a_limb = kind.disables and place and not place.vital
    if on_a_limb and condition.location not in sheet.disabled:
        sheet.disabled.add(condition.location)
        _crawl_if_leg(sheet, condition.location)
    if kind.helpless or (kind.disables and not on_a_limb):
        if sheet.helpless not in ("dead", "unconscious") or kind.name == "dead":
            sheet.helpless = "in agony" if kind.name == "agony" else kind.name
        for name in ("movement", "combat_actions"):
            sheet.now[name].add(label, -sheet.now[name].value)
    for deed in kind.forbids:
        sheet.forbidden.setdefault(deed, kind.name)
    sheet.now["skill_modifier"].add(label, kind.skills + condition.modifier)
    if kind.halves_skills:
        sheet.halved = label
    if kind.fighting:
        sheet.in_a_fight[label] = kind.fighting
