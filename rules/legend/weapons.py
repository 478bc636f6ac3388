"""Each way that the adventurer can attack, with its skill and damage."""

from rules.legend.entries.equipment import Use, Weapon
from rules.legend.sheet import Attack, HeldSkill, LegendSheet
from rules.sheet import Figure

UNARMED = Use(damage="1D3", size="S", reach="T")
PENALTY_PER_POINT = -5


def styles_for(sheet: LegendSheet, weapon: Weapon, use: Use) -> list[HeldSkill]:
    """The held styles that wield a weapon this way."""
    names = sheet.book.wielders[weapon.name, use.grip]
    return [sheet.skills[name] for name in names if name in sheet.skills]


def apply(sheet: LegendSheet) -> None:
    for name in sheet.possessions:
        if weapon := sheet.book.weapons.get(name):
            sheet.attacks += [_attack(sheet, weapon, use) for use in weapon.uses]
    sheet.attacks.sort(key=lambda attack: -attack.skill.value)
    damage = _damage(sheet, UNARMED)
    sheet.attacks.append(
        Attack("Unarmed", None, UNARMED, sheet.skills["Unarmed"], damage)
    )


def _attack(sheet: LegendSheet, weapon: Weapon, use: Use) -> Attack:
    scores = sheet.scores
    name = weapon.name if use is weapon.uses[0] else f"{weapon.name}, {use.grip}"
    style = max(styles_for(sheet, weapon, use), key=lambda s: s.value, default=None)
    if style:
        part = (style.name, style.value)
    elif use.ranged:
        part = ("Untrained, DEX×2", 2 * scores["DEX"])
    else:
        part = ("Untrained, STR+DEX", scores["STR"] + scores["DEX"])
    skill = Figure(name, part, form="{}%")
    for characteristic, least in (("STR", use.strength), ("DEX", use.dexterity)):
        short = max(0, least - scores[characteristic]) if sheet.has_scores else 0
        skill.add(f"{characteristic} below {least}", short * PENALTY_PER_POINT)
    return Attack(name, weapon, use, skill, _damage(sheet, use))


def _damage(sheet: LegendSheet, use: Use) -> str:
    if not use.damage or use.no_damage_modifier or sheet.damage_modifier == "+0":
        return use.damage
    return use.damage + sheet.damage_modifier
