"""Lays advancement over the adventurer as created. Gains show as their own parts."""

from collections import Counter

from rules.legend import magic
from rules.legend.character import Gain
from rules.legend.holdings import Membership
from rules.legend.sheet import LegendSheet
from rules.legend.terms import COMMON_MAGIC

SEVERED = "Excommunicated"  # as a gain's `how`, it ends the Pact that the gain names


def apply(sheet: LegendSheet) -> None:
    advancement = sheet.character.advancement
    if not advancement:
        return
    _change_characteristics(sheet)
    raised: Counter[tuple[str, str]] = Counter()
    for gain in advancement:
        if gain.divine_spell or gain.sorcery_spell or gain.common_spell:
            _learn_spell(sheet, gain)
        elif gain.skill and gain.how == SEVERED:
            _end_pact(sheet, gain.skill)
            raised = Counter({k: n for k, n in raised.items() if k[0] != gain.skill})
        elif gain.skill:
            sheet.learn(gain.skill)
            raised[gain.skill, gain.how or "Advancement"] += gain.points
            if gain.dedicated:
                before = sheet.dedicated.get(gain.skill, 0)
                sheet.dedicated[gain.skill] = before + gain.dedicated
                raised[gain.skill, "POW dedicated in play"] += gain.dedicated
        elif gain.ability and gain.ability not in sheet.abilities:
            sheet.abilities.append(gain.ability)
        elif gain.faction:
            for pact in _end_pacts(sheet, gain.faction) if gain.points < 0 else ():
                raised = Counter({k: n for k, n in raised.items() if k[0] != pact})
            _set_rank(sheet, gain)
        if gain.years:
            sheet.age = (sheet.age or 0) + gain.years
            for member in sheet.memberships.values():
                member.years += gain.years
    for (skill, how), points in raised.items():
        sheet.learn(skill).add(how, points)


def _change_characteristics(sheet: LegendSheet) -> None:
    changes: Counter[tuple[str, str]] = Counter()
    for gain in sheet.character.advancement:
        if gain.characteristic:
            changes[gain.characteristic, gain.how or "Advancement"] += gain.points
    for (name, how), points in changes.items():
        sheet.characteristics[name].add(how, points)
    follow_characteristics(sheet)


def follow_characteristics(sheet: LegendSheet, cause: str = "") -> None:
    """Brings the scores, and the skills that start from them, up to the figures."""
    for name, figure in sheet.characteristics.items():
        if change := max(figure.value, 0) - sheet.scores[name]:
            sheet.scores[name] += change
            for skill in sheet.skills.values():
                skill.add(
                    cause or f"{name} since creation",
                    change * skill.entry.base.count(name),
                )


def _learn_spell(sheet: LegendSheet, gain: Gain) -> None:
    """For a Common spell `points` is its new Magnitude. For others, -1 lets one go."""
    name = gain.common_spell or gain.divine_spell or gain.sorcery_spell
    tradition = (
        "common" if gain.common_spell else "divine" if gain.divine_spell else "sorcery"
    )
    source = COMMON_MAGIC if gain.common_spell else gain.skill
    if not source:
        sheet.problem(
            "advancement", f"{name} needs the `skill` of its Pact or grimoire."
        )
        return
    for spell in sheet.spells if gain.common_spell or gain.points < 0 else ():
        if (spell.name, spell.source) == (name, source):
            sheet.spells.remove(spell)
            break
    if gain.points >= 0:
        if not gain.common_spell:
            sheet.learn(source)
        magic.know(sheet, tradition, name, source, max(gain.points, 1))


def _end_pact(sheet: LegendSheet, pact: str) -> None:
    sheet.skills.pop(pact, None)
    sheet.dedicated.pop(pact, None)
    sheet.spells = [spell for spell in sheet.spells if spell.source != pact]


def _end_pacts(sheet: LegendSheet, faction: str) -> list[str]:
    """Leaving a cult ends its Pact and spells, and frees the dedicated POW."""
    ended = magic.pacts_of(sheet, faction)
    for pact in ended:
        _end_pact(sheet, pact)
    return ended


def _set_rank(sheet: LegendSheet, gain: Gain) -> None:
    """`points` is the new rank, or -1 for leaving."""
    faction = sheet.book.factions[gain.faction]
    before = sheet.memberships.pop(faction.name, None)
    if gain.points >= 0:
        name = before.name if before else gain.name or faction.name
        sheet.memberships[faction.name] = Membership(
            faction, name, min(gain.points, 4), 0
        )
