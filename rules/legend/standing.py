"""What experience brings at creation: tier, rank in a faction, Heroic Abilities."""

from rules.legend.entries.origins import YEARS_BEFORE
from rules.legend.entries.skills import Ability
from rules.legend.holdings import Membership
from rules.legend.sheet import LegendSheet
from rules.names import counted, labelled, listed


def highest_rank(sheet: LegendSheet) -> int:
    """A profession with magic counts as initiated, even for a novice."""
    initiated = sheet.profession and sheet.character.profession.magic
    return max(sheet.tier.rank, 1 if initiated else 0)


def apply(sheet: LegendSheet) -> None:
    character, status = sheet.character, sheet.character.status
    if character.rules.tier and sheet.tier.name != character.rules.tier:
        sheet.problem(
            "tier", f"The house rules call for {character.rules.tier} adventurers."
        )
    if not status.faction:
        return
    faction, most = sheet.book.factions[status.faction], highest_rank(sheet)
    sheet.memberships[faction.name] = Membership(
        faction, status.name or faction.name, status.rank, max(YEARS_BEFORE)
    )
    if status.rank > most:
        sheet.problem(
            "status.rank",
            f"{labelled(sheet.tier.name)} adventurers rise no higher than "
            f"{faction.titles[most]}.",
        )


def unmet_needs(sheet: LegendSheet, ability: Ability) -> list[str]:
    return [str(need) for need in ability.needs if not sheet.meets(need)]


def within_reach(sheet: LegendSheet) -> list[str]:
    """The Heroic Abilities not yet held whose requirements are met."""
    return [
        name
        for name, ability in sheet.book.abilities.items()
        if name not in sheet.abilities and all(map(sheet.meets, ability.needs))
    ]


def check_abilities(sheet: LegendSheet) -> None:
    chosen, most = sheet.character.abilities, sheet.tier.abilities
    sheet.abilities = list(dict.fromkeys(chosen))
    for name in sheet.abilities:
        if unmet := unmet_needs(sheet, sheet.book.abilities[name]):
            sheet.problem("abilities", f"{name} needs {listed(unmet)}.")
    if len(sheet.abilities) < len(chosen):
        sheet.problem("abilities", "A Heroic Ability is listed twice.")
    elif len(chosen) > most:
        allowed = counted(most, "Heroic Ability")
        sheet.problem(
            "abilities", f"A {sheet.tier.name} adventurer starts with {allowed}."
        )
    elif len(chosen) < most and within_reach(sheet):
        sheet.decide("abilities", "Choose a Heroic Ability.")
