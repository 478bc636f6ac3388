"""What an old hand would point out. None of it is a rule, and none of it blocks."""

from collections.abc import Iterator

from rules.legend.money import SP
from rules.legend.sheet import LegendSheet
from rules.sheet import Issue

PRACTISED = 50  # in a combat style
SHAKY = 35
PRICE_OF_LEATHER = 150 * SP  # about enough for the trunk
LIFE_SAVERS = {
    "Evade": "it is your only defence against arrows without a shield",
    "Resilience": "it keeps you on your feet after a Serious Wound",
    "Persistence": "it resists most hostile magic",
}


def advice(sheet: LegendSheet) -> Iterator[Issue]:
    if sheet.character.creature or not (sheet.has_scores and sheet.profession):
        return
    if sheet.left.get("Free points", 0) <= 0:
        for name, use in LIFE_SAVERS.items():
            if (value := sheet.skills[name].value) < SHAKY:
                yield Issue("free_points", f"{name} is only {value}%, and {use}.")
    if sheet.asks["money"].total:
        yield from (Issue("gear", text) for text in _on_gear(sheet))


def _on_gear(sheet: LegendSheet) -> Iterator[str]:
    book, owned = sheet.book, {n for n, p in sheet.possessions.items() if p.count}
    weapons = [book.weapons[name] for name in sorted(owned) if name in book.weapons]
    usable = {
        style
        for weapon in weapons
        for use in weapon.uses
        for style in book.styles_for(weapon.name, use.grip)
    }
    for style in sheet.skills_of("style"):
        if style.value >= PRACTISED and style.name not in usable:
            kit = book.styles[style.name].kit
            such = f", such as a {kit[0]}" if kit else ""
            yield (
                f"You have {style.name} at {style.value}%, and no weapon for it{such}."
            )
    for weapon in weapons:
        if weapon.ammunition and not owned.intersection(weapon.ammunition):
            shot = f"the shop's “{weapon.ammunition[0]}”"
            yield (f"Your {weapon.name} has nothing to shoot, such as {shot}.")
    if not sheet.armour and sheet.money.value >= PRICE_OF_LEATHER:
        yield f"You have {sheet.purse} and no armour. One blow can take off a limb."
    if sheet.overloaded:
        yield "You carry more than you can manage, which slows you and costs skill."
