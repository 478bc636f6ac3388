"""What the Legend sheet shows beside its numbers, on screen and on paper alike."""
from functools import lru_cache
from typing import NamedTuple

from rules.legend import d100
from rules.legend.entries.bodies import Outline
from rules.legend.holdings import Attack
from rules.legend.money import coins
from rules.legend.sheet import LegendSheet

__all__ = [
    "attack_note",
    "belongings",
    "coins",
    "odds_note",
    "places",
]


class ShownPlace(NamedTuple):
    location: str
    now: int
    most: int
    wound: str
    armour: int
    parts: tuple[tuple[str, object], ...]
    d20: str
    outline: Outline | None


def places(sheet: LegendSheet) -> tuple[ShownPlace, ...]:
    shown = []
    for name, place in sheet.body.items():
        damage = [("Damage", -place.damage)] if place.damage else []
        armour = [(piece, f"{points} AP") for piece, points in place.armour.parts]
        parts = (*place.hit_points.parts, *damage, *armour)
        shown.append(
            ShownPlace(
                name,
                place.now,
                place.hit_points.value,
                place.wound,
                place.armour.value,
                parts,
                place.d20.replace("-", "–"),
                sheet.plan.outlines.get(name) if len(sheet.body) > 1 else None,
            )
        )
    return tuple(shown)


def belongings(sheet: LegendSheet) -> str:
    return " · ".join(map(str, sheet.belongings()))


@lru_cache(maxsize=512)
def odds_note(skill: int) -> str:
    chances = zip(d100.LEVELS, d100.percentages(skill))
    return " · ".join(f"{level.capitalize()} {chance}%" for level, chance in chances)


def attack_note(sheet: LegendSheet, attack: Attack, chance: int) -> str:
    notes = [str(attack.use)]
    if sheet.damage_modifier != "+0" and not attack.use.no_damage_modifier:
        notes.append(f"Damage Modifier {sheet.damage_modifier}")
    for effect in attack.spells:
        if effect.weapon:
            notes.append(
                ": ".join(
                    filter(None, [effect.label, ", ".join(map(str, effect.bonuses))])
                )
            )
    if attack.pierces:
        notes.append(f"It ignores {attack.pierces} AP")
    return ". ".join([*notes, odds_note(chance)])
