"""Making creatures: from a bestiary entry, or from an adventurer's sheet."""

from copy import deepcopy
from typing import Any

from rules.dice import Roller, parse
from rules.legend.book import LegendBook
from rules.legend.entries.creatures import Beast, Creature, CreatureAttack
from rules.legend.entries.creatures import CreatureLocation as Location
from rules.legend.holdings import Attack
from rules.legend.play.states import without_spells
from rules.legend.sheet import LegendSheet
from rules.legend.terms import share
from rules.names import split
from rules.schema import plain


def average(dice: str) -> int:
    return share(parse(dice).low + parse(dice).high, 2)


def specimen(beast: Beast, book: LegendBook, roller: Roller | None) -> dict[str, Any]:
    """A skill moves with the characteristics that it starts from."""
    creature, shifts = deepcopy(beast.creature), {}
    creature.kind = creature.kind or beast.group.capitalize()
    for name, dice in beast.dice.items():
        score = max(1, roller.total(dice, name) if roller else average(dice))
        creature.characteristics[name] = score
        shifts[name] = score - max(1, average(dice))

    def shifted(value: int, base: tuple[str, ...]) -> int:
        return max(1, value + sum(shifts.get(name, 0) for name in base))

    for name, value in creature.skills.items():
        if entry := book.learnable.get(name) or book.learnable.get(split(name)[0]):
            creature.skills[name] = shifted(value, entry.base)
    for attack in creature.attacks:
        weapon = book.weapons.get(attack.weapon)
        ranged = attack.ranged or (weapon and weapon.kind == "ranged")
        if attack.skill is not None:
            base = ("DEX", "DEX") if ranged else ("STR", "DEX")
            attack.skill = shifted(attack.skill, base)
    return plain(creature)


def _attack(attack: Attack) -> CreatureAttack:
    if attack.own:
        return attack.own
    return CreatureAttack(
        name="" if attack.name == attack.item or attack.use.ranged else attack.name,
        weapon=attack.item,
        skill=attack.skill.value,
        ranged=attack.use.grip == "thrown",
        hands=2 if attack.use.grip == "two-handed" else None,
    )


def as_creature(sheet: LegendSheet) -> dict[str, Any]:

    if sheet.character.creature:
        return plain(sheet.character.creature)
    sheet = without_spells(sheet)
    spells = {
        tradition: [spell for spell in sheet.spells if spell.tradition == tradition]
        for tradition in ("common", "divine", "sorcery")
    }
    creature = Creature(
        kind=f"{sheet.species.name} {sheet.character.profession.name.lower()}".strip(),
        characteristics={name: n for name, n in sheet.scores.items() if n > 0},
        strike_rank=sheet.attributes["strike_rank"].value,
        magic_points=sheet.attributes["magic_points"].value,
        movement=sheet.attributes["movement"].value,
        locations=[
            Location(name=p.name, d20=p.d20, part=p.part, armour=p.spot.armour)
            for p in sheet.body.values()
        ],
        skills={name: max(0, n) for name, n in sheet.skill_values().items()},
        attacks=[_attack(attack) for attack in sheet.attacks if attack.weapon],
        common_magic={spell.name: spell.magnitude for spell in spells["common"]},
        divine_spells=[spell.name for spell in spells["divine"]],
        sorcery_spells=[spell.name for spell in spells["sorcery"]],
        abilities=list(sheet.abilities),
    )
    return plain(creature)
