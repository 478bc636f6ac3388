"""Initiative, attacks and parries, manoeuvres, damage and where it lands."""

from rules.dice import Roller
from rules.errors import Refusal
from rules.legend import d100
from rules.legend.attributes import HIT_ROLLS
from rules.legend.entries.equipment import Weapon
from rules.legend.entries.skills import Manoeuvre
from rules.legend.sheet import Attack, LegendSheet, Possession
from rules.legend.terms import REACHES, SIZES, share
from rules.names import counted, labelled


def initiative(sheet: LegendSheet, roller: Roller) -> str:
    rank = sheet.now["strike_rank"].value
    rolled = roller.total("1D10", "Initiative")
    return f"Initiative {rolled + rank}: rolled {rolled}, Strike Rank {rank}"


def ammunition(sheet: LegendSheet, attack: Attack) -> Possession | None:
    owned = sheet.possessions
    return next((owned[name] for name in attack.ammunition if name in owned), None)


def aiming_bonus(skill: int, actions: int) -> int:
    return actions * d100.critical_range(skill)


def substitution_penalty(usual: Weapon, other: Weapon) -> int:
    """For fighting with a like weapon in place of the one trained with."""
    if usual is other:
        return 0
    old, new = usual.uses[0], other.uses[0]
    steps = sum(
        abs(scale.index(a) - scale.index(b))
        for scale, a, b in (
            (SIZES, old.size, new.size),
            (REACHES, old.reach, new.reach),
        )
        if a and b
    )
    return -10 - 10 * steps - 5 * abs(usual.enc - other.enc)


def manoeuvres_won(level: int, other_level: int) -> int:
    """Only a success earns manoeuvres: one for each level that it is better by."""
    return max(0, other_level - level) if level <= d100.SUCCESS else 0


def open_manoeuvres(
    sheet: LegendSheet, attack: Attack, attacking: bool, level: int
) -> list[Manoeuvre]:
    use = attack.use

    def allowed(manoeuvre: Manoeuvre) -> bool:
        if manoeuvre.name in use.manoeuvres and attacking:
            return True
        return (
            (manoeuvre.offensive if attacking else manoeuvre.defensive)
            and not manoeuvre.weapon
            and (attack.weapon is None or not manoeuvre.unarmed)
            and (level == d100.CRITICAL or not manoeuvre.critical)
            and manoeuvre.only in ("", "ranged" if use.ranged else "close")
        )

    return [
        manoeuvre for manoeuvre in sheet.book.manoeuvres.values() if allowed(manoeuvre)
    ]


def exchange_result(level: int, other_level: int) -> str:
    if mine := manoeuvres_won(level, other_level):
        return f"You win {counted(mine, 'manoeuvre')}"
    if theirs := manoeuvres_won(other_level, level):
        return f"Your foe wins {counted(theirs, 'manoeuvre')}"
    return "No manoeuvres"


def past_parry(damage: int, attack_size: str, parry_size: str) -> int:
    """What a successful parry lets through."""
    smaller_by = SIZES.index(attack_size or "S") - SIZES.index(parry_size)
    return 0 if smaller_by <= 0 else share(damage, 2) if smaller_by == 1 else damage


def hit_location(roller: Roller) -> str:
    rolled = roller.total("1D20", "Location")
    return next(name for name, (_, top) in HIT_ROLLS.items() if rolled <= top)


def roll_damage(attack: Attack, roller: Roller, parry_size: str = "") -> str:
    if not attack.damage:
        raise Refusal(f"{attack.name} does no damage of its own.")
    damage = max(0, roller.total(attack.damage, "Damage"))
    location = labelled(hit_location(roller)).lower()
    text = f"{attack.name}: {damage} damage to the {location}"
    if parry_size:
        text += f", {past_parry(damage, attack.use.size, parry_size)} past the parry"
    return text
