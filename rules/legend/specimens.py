"""Making creatures: from a bestiary entry, or from an adventurer's sheet."""

from copy import deepcopy
from typing import Annotated, Any

from attrs import evolve, frozen

from rules.dice import Roller, parse
from rules.errors import Refusal
from rules.legend.book import LegendBook
from rules.legend.character import Adventurer
from rules.legend.entries.creatures import WOUND_RULES, Beast, Creature, CreatureAttack
from rules.legend.entries.creatures import CreatureLocation as Location
from rules.legend.holdings import Attack
from rules.legend.money import coins
from rules.legend.play.states import without_spells
from rules.legend.sheet import LegendSheet
from rules.legend.state import Condition, Infection, Play
from rules.legend.terms import MaterialName, WeaponName, share
from rules.names import listed, split
from rules.schema import plain
from rules.values import PROSE, Count, Flag, OneOf, described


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
        if attack.skill is not None and not beast.fixed_attacks:
            base = ("DEX", "DEX") if ranged else ("STR", "DEX")
            attack.skill = shifted(attack.skill, base)
    return plain(creature)


@frozen(kw_only=True)
class Outfit:
    weapon: WeaponName = described("", "Weapon")
    second: WeaponName = described("", "Shield, or second weapon")
    wears: MaterialName = described("", "Armour")
    skill: Count | None = described(None, "Weapon skill, %")
    wounds: Annotated[str, OneOf("rule for wounds", WOUND_RULES)] = described(
        "", "Wounds"
    )
    no_magic: Flag = described(False, "No magic")


def outfitted(beast: Beast, outfit: Outfit, book: LegendBook) -> Beast:
    creature = deepcopy(beast.creature)
    weapons = list(dict.fromkeys(filter(None, [outfit.weapon, outfit.second])))
    if weapons:
        plan = book.bodies[creature.body or "Humanoid"]
        parts = [place.part for place in creature.locations]
        if "arm" not in (parts or [book.locations[n].part for n in plan.locations]):
            raise Refusal(f"A {beast.name} has no hands to hold a {weapons[0]}.")
        usual = max((a.skill or 0 for a in creature.attacks), default=0) or None
        kept = [a for a in creature.attacks if a.natural or not outfit.weapon]
        new = [CreatureAttack(weapon=name, skill=usual) for name in weapons]
        creature.attacks = [a for a in kept if a.weapon not in weapons] + new
    for attack in creature.attacks if outfit.skill is not None else ():
        attack.skill = outfit.skill
    if outfit.wears:
        creature.wears, creature.bare = outfit.wears, []
    if outfit.no_magic:
        creature.common_magic = {}
        creature.divine_spells, creature.sorcery_spells = [], []
    creature.wounds = outfit.wounds or creature.wounds
    # A skill that was asked for holds, whatever each copy's STR and DEX.
    return evolve(beast, creature=creature, fixed_attacks=outfit.skill is not None)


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
        return plain(sheet.character)
    character, sheet = sheet.character, without_spells(sheet)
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
    worn = listed(str(piece) for piece in sheet.armour)
    kept = [worn and f"Wears {worn}.", *sheet.family, *sheet.events, *sheet.people()]
    items = sheet.book.items
    counts = {name: thing.count for name, thing in sheet.possessions.items()}
    play = evolve(
        character.play,
        hero_points=sheet.attributes["hero_points"].value,
        coins=coins(max(0, sheet.money.value)),
        gear={name: count for name, count in counts.items() if name in items},
        other_gear={name: count for name, count in counts.items() if name not in items},
        armour=[],
        armour_lost={},
    )
    return plain(
        Adventurer(
            format=character.format,
            system=character.system,
            name=character.name,
            notes="\n".join(filter(None, [character.notes, *kept]))[: PROSE.longest],
            description=character.description,
            creature=creature,
            rules=character.rules,
            play=play,
        )
    )


def play_for(sheet: LegendSheet) -> Play:
    play, body = deepcopy(sheet.character.play), sheet.body
    for table in (play.damage, play.untested, play.healing_hours, play.sundered):
        for location in table.keys() - body.keys():
            del table[location]
    for marks in (
        play.first_aid,
        play.stable,
        play.mending,
        play.maimed,
        play.overruled,
    ):
        marks[:] = [location for location in marks if location in body]
    holders: list[Condition | Infection] = [*play.conditions, *play.infections]
    for holder in holders:
        holder.location = holder.location if holder.location in sheet.spots else ""
    return play
