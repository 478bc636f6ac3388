"""Making creatures: from a bestiary entry, or from a character's sheet."""

from copy import deepcopy
from typing import Annotated, Any

from attrs import evolve, frozen

from rules.dice import Roller, parse
from rules.dnet.book import (
    WEAPON_KINDS,
    Beast,
    Creature,
    CreatureAttack,
    DragonBook,
    Item,
    Level,
    Modifier,
)
from rules.dnet.character import Character
from rules.dnet.derive import COMBAT, DEFENCES, without_effects
from rules.dnet.sheet import DragonSheet
from rules.errors import Refusal
from rules.schema import plain
from rules.values import Ref, described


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
    for attack in () if beast.fixed_attacks else creature.attacks:
        if attack.total is not None:
            attack.total = shifted(attack.total, attack.kind)
        if attack.damage is not None:
            attack.damage = _within(attack.damage + shifts.get("STR", 0))
    return plain(creature)


@frozen(kw_only=True)
class Outfit:
    weapon: Annotated[str, Ref("weapon", ("gear",))] = described("", "Weapon")
    total: Modifier | None = described(None, "Total for attacks and parries")
    resistance: Level | None = described(None, "Resistance")


def outfitted(beast: Beast, outfit: Outfit, book: DragonBook) -> Beast:
    creature = deepcopy(beast.creature)
    if outfit.weapon:
        kit = book.gear[outfit.weapon]
        if kit.kind not in WEAPON_KINDS:
            raise Refusal(f"{kit.name} is not a weapon.")
        usual = max((attack.total or 0 for attack in creature.attacks), default=0)
        strength = specimen(beast, None).get("talents", {}).get("STR", 0)
        damage = _within(kit.impact + strength - kit.minimum_strength)
        creature.attacks = [
            CreatureAttack(name=kit.name, kind=kit.kind, total=usual, damage=damage)
        ]
    if outfit.total is not None:
        creature.defences["parry"] = outfit.total
        for attack in creature.attacks:
            attack.total = outfit.total
    if outfit.resistance is not None:
        creature.resistance = outfit.resistance
    return evolve(beast, creature=creature, fixed_attacks=outfit.total is not None)


def as_creature(sheet: DragonSheet) -> dict[str, Any]:
    if sheet.character.creature:
        return plain(sheet.character)
    character, sheet = sheet.character, without_effects(sheet)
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
    return plain(
        Character(
            format=character.format,
            system=character.system,
            name=character.name,
            notes=character.notes,
            concept=character.concept,
            creature=creature,
            # Their figures are in the stat block now.
            items=[
                Item(name=thing.name, quality=thing.quality, id=thing.id)
                for thing in character.things()
            ],
            rules=character.rules,
            play=evolve(character.play, experience=0),
        )
    )
