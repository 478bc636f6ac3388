"""What the Legend sheet shows beside its numbers, on screen and on paper alike."""
from functools import lru_cache
from typing import NamedTuple

from rules.legend import d100
from rules.legend.attributes import HIT_ROLLS
from rules.legend.money import coins
from rules.legend.sheet import Attack, LegendSheet

__all__ = [
    "LIMBS",
    "attack_note",
    "belongings",
    "coins",
    "hit_roll",
    "odds_note",
    "places",
]

# A figure 100 wide and 150 tall, facing us: each outline, and where its number goes.
LIMBS = {
    "head": (
        "M50 1C58 1 62 7 62 14C62 22 57 28 50 28C43 28 38 22 38 14C38 7 42 1 50 1Z",
        50,
        15,
    ),
    "chest": (
        "M36 30L64 30C68 30 70 32 70 36L67 59L33 59L30 36C30 32 32 30 36 30Z",
        50,
        45,
    ),
    "abdomen": ("M33 61L67 61L69 83L31 83Z", 50, 72),
    "right_arm": ("M28 32C20 32 15 36 13 44L4 80C3 87 13 90 16 83L30 52Z", 19, 54),
    "left_arm": ("M72 32C80 32 85 36 87 44L96 80C97 87 87 90 84 83L70 52Z", 81, 54),
    "right_leg": (
        "M31 85L49 85L46 116L43 148L25 148C25 143 30 143 31 140L29 114Z",
        39,
        103,
    ),
    "left_leg": (
        "M69 85L51 85L54 116L57 148L75 148C75 143 70 143 69 140L71 114Z",
        61,
        103,
    ),
}


class ShownPlace(NamedTuple):
    location: str
    now: int
    most: int
    wound: str
    armour: int
    parts: tuple[tuple[str, object], ...]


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
            )
        )
    return tuple(shown)


def belongings(sheet: LegendSheet) -> str:
    return " · ".join(map(str, [*sheet.armour, *sheet.possessions.values()]))


def hit_roll(location: str) -> str:
    return "{}–{}".format(*HIT_ROLLS[location])


@lru_cache(maxsize=512)
def odds_note(skill: int) -> str:
    chances = zip(d100.LEVELS, d100.percentages(skill))
    return " · ".join(f"{level.capitalize()} {chance}%" for level, chance in chances)


def attack_note(sheet: LegendSheet, attack: Attack) -> str:
    modified = attack.damage != attack.use.damage
    modifier = f" Damage Modifier {sheet.damage_modifier}." if modified else ""
    return f"{attack.use}.{modifier} {odds_note(attack.skill.value)}"
