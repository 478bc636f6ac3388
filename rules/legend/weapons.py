"""Each way that the adventurer can attack, with its skill and damage."""

import re

from attrs import evolve

from rules.dice import parse
from rules.legend import effects
from rules.legend.entries.equipment import Use, Weapon
from rules.legend.holdings import Attack, HeldSkill
from rules.legend.sheet import LegendSheet
from rules.sheet import Figure

UNARMED = Use(damage="1D3", size="S", reach="T")
PENALTY_PER_POINT = -5


def styles_for(sheet: LegendSheet, weapon: Weapon, use: Use) -> list[HeldSkill]:
    """The held styles that wield a weapon this way."""
    names = sheet.book.styles_for(weapon.name, use.grip)
    return [sheet.skills[name] for name in names if name in sheet.skills]


def apply(sheet: LegendSheet) -> None:
    for name in sheet.possessions:
        if weapon := sheet.book.weapons.get(name):
            sheet.attacks += [_attack(sheet, weapon, use) for use in weapon.uses]
    sheet.attacks.sort(key=lambda attack: -attack.skill.value)
    unarmed = Figure("Unarmed", *sheet.skills["Unarmed"].parts, form="{}%")
    sheet.attacks.append(_enchanted(sheet, None, UNARMED, unarmed, "Unarmed"))


def suits(kind: str, weapon: Weapon | None, use: Use) -> bool:
    """Whether a spell for a kind of weapon can be put on this one."""
    if weapon is None:
        return kind in ("natural", "close")
    edged = bool({"Bleed", "Impale"} & set(use.manoeuvres))
    return {
        "any": True,
        "close": not use.ranged,
        "edged": edged and use.grip != "fired",
        "crushing": not (edged or use.ranged),
        "missile": use.ranged,
    }.get(kind, False)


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
    return _enchanted(sheet, weapon, use, skill, style.name if style else "")


def _enchanted(
    sheet: LegendSheet, weapon: Weapon | None, use: Use, skill: Figure, style: str
) -> Attack:
    """The attack, with the spells on the weapon and on its wielder."""
    name, parry = weapon.name if weapon else "Unarmed", skill.copy()
    spells = tuple(
        effect
        for effect in sheet.character.play.effects
        if effect.weapon in ("", name) and (use.ranged or not effect.missile)
    )
    plain, extra, bonus_dice = skill.value, 0, ""
    for effect in spells:
        for bonus in effect.bonuses:
            if bonus.of and use.ranged:
                continue
            if bonus.does in ("attack", "parry"):
                figure = skill if bonus.does == "attack" else parry
                figure.add(effect.label, effects.size(bonus, plain))
            elif bonus.does == "damage":
                extra += bonus.amount
                bonus_dice += f"+{bonus.dice}" if bonus.dice else ""
    attack = Attack(skill.name, weapon, use, skill, "", parry, style, spells)
    damage = _weapon_dice(attack) and _damage(sheet, attack, extra, bonus_dice)
    if attack.under("Dead Eye") and use.range:
        use = evolve(use, range=f"{float(use.range) * 1.5:g}")
    piercing, hardening = attack.under("Pierce"), attack.under("Parry")
    return evolve(
        attack,
        use=use,
        damage=damage,
        pierces=2 * piercing.strength if piercing else 0,
        extra_armour=hardening.strength if hardening else 0,
    )


def _weapon_dice(attack: Attack) -> str:
    if not attack.use.damage:
        return ""
    dice = parse(attack.use.damage)
    enhanced = attack.under("Damage Enhancement")
    if attack.under("Severing Slash") or (
        enhanced and dice.high <= 2 * enhanced.strength
    ):
        return str(dice.high)
    if attack.under("True") and not attack.use.ranged:
        return re.sub(r"(\d*)D", lambda count: f"{2 * int(count[1] or 1)}D", dice.text)
    return dice.text


def _damage(sheet: LegendSheet, attack: Attack, extra: int, bonus_dice: str) -> str:
    modifier = sheet.damage_modifier
    if attack.use.no_damage_modifier or modifier == "+0":
        modifier = ""
    return (
        _weapon_dice(attack) + modifier + bonus_dice + (f"{extra:+}" if extra else "")
    )
