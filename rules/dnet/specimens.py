"""Making creatures: from a bestiary entry, or from a character's sheet."""

from copy import deepcopy
from typing import Any

from rules.dice import Roller, parse
from rules.dnet.book import Beast, Creature, CreatureAttack
from rules.dnet.derive import COMBAT, DEFENCES, without_effects
from rules.dnet.sheet import DragonSheet
from rules.schema import plain


def _within(number: int) -> int:
    return min(max(number, -99), 99)


def specimen(beast: Beast, roller: Roller | None) -> dict[str, Any]:
    """A total moves with its talent, and damage with STR."""
    creature, shifts = deepcopy(beast.creature), {}
    creature.kind = creature.kind or beast.group.capitalize()
    for name, dice in beast.dice.items():
        average = (parse(dice).low + parse(dice).high + 1) // 2
        talent = roller.total(dice, name) if roller else average
        creature.talents[name], shifts[name] = _within(talent), talent - average

    def shifted(value: int, kind: str) -> int:
        return _within(value + shifts.get(COMBAT[kind.title()][0], 0))

    creature.defences = {n: shifted(total, n) for n, total in creature.defences.items()}
    for attack in creature.attacks:
        if attack.total is not None:
            attack.total = shifted(attack.total, attack.kind)
        if attack.damage is not None:
            attack.damage = _within(attack.damage + shifts.get("STR", 0))
    return plain(creature)


def as_creature(sheet: DragonSheet) -> dict[str, Any]:
    if sheet.character.creature:
        return plain(sheet.character.creature)
    sheet = without_effects(sheet)
    attacks = {attack.weapon.name: attack for attack in sheet.attacks}
    creature = Creature(
        kind=sheet.headline()[:200],
        talents={name: _within(t.value) for name, t in sheet.talents.items()},
        resistance=_within(sheet.resistance.value),
        defences={n.lower(): _within(sheet.combat[n].value) for n in DEFENCES},
        attacks=[
            CreatureAttack(
                name=name,
                kind=attack.weapon.kind,
                total=_within(attack.total.value),
                damage=_within(attack.damage.value),
            )
            for name, attack in attacks.items()
        ],
        skills=sheet.skill_values(),
    )
    return plain(creature)
