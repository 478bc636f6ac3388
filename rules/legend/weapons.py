"""Each way that the adventurer can attack, with its skill and damage."""

import re

from attrs import evolve

from rules.dice import parse
from rules.legend import effects
from rules.legend.entries.creatures import CreatureAttack
from rules.legend.entries.equipment import Use, Weapon
from rules.legend.entries.powers import EVERY_SKILL
from rules.legend.holdings import Attack, HeldSkill
from rules.legend.sheet import LegendSheet
from rules.sheet import Figure

UNARMED = Use(damage="1D3", size="S", reach="T")
PENALTY_PER_POINT = -5
PLAIN_AP, PLAIN_HP = 4, 8  # of a creature's weapon, if its file does not say


def styles_for(sheet: LegendSheet, weapon: Weapon, use: Use) -> list[HeldSkill]:
    """The held styles that wield a weapon this way."""
    names = sheet.book.styles_for(weapon.name, use.grip)
    return [sheet.skills[name] for name in names if name in sheet.skills]


def apply(sheet: LegendSheet) -> None:
    creature = sheet.character.creature
    own = [_own_attack(sheet, given) for given in creature.attacks] if creature else []
    taken = {attack.item for attack in own}
    for name in sheet.possessions:
        if name not in taken and (weapon := sheet.book.weapons.get(name)):
            sheet.attacks += [_attack(sheet, weapon, use) for use in weapon.uses]
    sheet.attacks.sort(key=lambda attack: -attack.skill.value)
    sheet.attacks[:0] = own
    if "Unarmed" not in taken and all(a.weapon or a.use.ranged for a in own):
        unarmed = Figure("Unarmed", *sheet.skills["Unarmed"].parts, form="{}%")
        sheet.attacks.append(_enchanted(sheet, None, UNARMED, unarmed, "Unarmed"))


def _own_use(given: CreatureAttack, known: Weapon | None) -> Use:
    if given.ranged or given.breath:
        grips = ["fired", "thrown"]
    else:
        grips = ["two-handed" if given.hands == 2 else "one-handed"]
    use = Use(grip=grips[0], size="M")
    if known:
        use = next((use for use in known.uses if use.grip in grips), known.uses[0])
    return evolve(
        use,
        damage=given.damage or use.damage,
        size=given.size or use.size,
        reach=given.reach or use.reach or ("" if use.ranged else "M"),
        range=given.range or use.range,
        load=use.load if given.load is None else given.load,
        no_damage_modifier=use.no_damage_modifier
        or given.no_damage_modifier
        or bool(given.breath),
        manoeuvres=tuple(dict.fromkeys([*use.manoeuvres, *given.manoeuvres])),
    )


def _own_attack(sheet: LegendSheet, given: CreatureAttack) -> Attack:
    known = sheet.book.weapons.get(given.weapon)
    use, weapon = _own_use(given, known), None
    name = given.name or given.weapon
    if not given.name and known and use.ranged and not known.uses[0].ranged:
        name = f"{name}, {use.grip}"
    if not (given.natural or given.breath):
        weapon = evolve(
            known or Weapon(name="", cost="0 SP", uses=(), ap=PLAIN_AP, hp=PLAIN_HP),
            name=given.name or given.weapon,
            uses=(use,),
            ammunition=(),  # A creature has enough.
        )
        weapon = evolve(
            weapon,
            kind="shield" if given.shield else weapon.kind,
            ap=weapon.ap if given.ap is None else given.ap,
            hp=given.hp or weapon.hp,
        )
    if given.skill is not None:
        skill = Figure(name, ("Given", given.skill), form="{}%")
        for effect, bonus in effects.bonuses(sheet, "skill"):
            if EVERY_SKILL in bonus.of:
                skill.add(effect.label, effects.size(bonus, given.skill))
    elif known:
        skill = Figure(name, *_attack(sheet, known, use).parry.parts[:1], form="{}%")
    else:
        skill = Figure(name, *sheet.skills["Unarmed"].parts, form="{}%")
    return evolve(_enchanted(sheet, weapon, use, skill, ""), own=given)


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
    name, parry = weapon.name if weapon else skill.name, skill.copy()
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
    dice, added = _weapon_dice(attack), bonus_dice + (f"{extra:+}" if extra else "")
    modifier = sheet.damage_modifier
    if use.no_damage_modifier or modifier == "+0":
        modifier = ""
    if attack.under("Dead Eye") and use.range:
        use = evolve(use, range=f"{float(use.range) * 1.5:g}")
    piercing, hardening = attack.under("Pierce"), attack.under("Parry")
    return evolve(
        attack,
        use=use,
        damage=dice and dice + modifier + added,
        dice=dice,
        added=added,
        harm=sheet.character.play.weapon_damage.get(name, 0),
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
