"""From a DragonNet character to the sheet."""

from collections import Counter
from math import isqrt

from attrs import evolve

from rules.dnet import gear
from rules.dnet.book import (
    TALENTS,
    Armour,
    Creature,
    CreatureAttack,
    DragonBook,
    Training,
    Weapon,
)
from rules.dnet.character import Character
from rules.dnet.sheet import Attack, DragonSheet
from rules.names import join, key, split
from rules.sheet import Figure

CLOSE, RANGED = "Combat, Close", "Combat, Ranged"
TALENT_LIMIT = 10
# Talent, skill and the specialty that counts.
COMBAT = {
    "Melee": ("DEX", CLOSE, ""),
    "Thrown": ("DEX", RANGED, "Thrown"),
    "Archery": ("PER", RANGED, "Archery"),
    "Dodge": ("AGI", CLOSE, "Dodge"),
    "Parry": ("DEX", CLOSE, "Parry"),
    "Catch": ("DEX", CLOSE, "Catch"),
}
DEFENCES = ("Dodge", "Parry", "Catch")


def cost_of(level: int) -> int:
    return level * (level + 1) // 2


def level_for(points: int) -> int:
    return (isqrt(8 * points + 1) - 1) // 2


def next_level_cost(sheet: DragonSheet, name: str) -> int:
    return sheet.level(name) + 1 - sheet.spare.get(sheet.spelling(name), 0)


def next_talent_cost(sheet: DragonSheet, talent: str) -> int:
    return _talent_cost(sheet.talents[talent].value)


def _talent_cost(present: int) -> int:
    return max(1, present + 1 + 10)


def derive(character: Character, book: DragonBook) -> DragonSheet:
    sheet = DragonSheet(
        system="dnet", name=character.name, character=character, book=book
    )
    if character.creature:
        return _creature(sheet, character.creature)
    if not character.name:
        sheet.decide("name", "Choose a name.")
    _talents(sheet)
    points = Figure("EP left", ("Starting EP", character.rules.experience_points))
    sheet.attributes["experience_points_left"] = points
    _origins(sheet, points)
    _skills(sheet, points)
    sheet.creation_points_left = points.value
    # EP that were kept back and later spent in play are no longer a decision.
    if points.value < 0 or not character.advancement:
        sheet.budget("skills", points.value, "Experience Points")
    _advance(sheet, points)
    _check_specialties(sheet)
    gear.apply(sheet)
    _effects(sheet)
    _combat(sheet)
    return sheet


def _creature(sheet: DragonSheet, creature: Creature) -> DragonSheet:
    for name in TALENTS:
        given = ("Given", creature.talents.get(name, 0))
        sheet.talents[name] = Figure(name, given, form="{:+}")
    for name, level in creature.skills.items():
        sheet.skills[sheet.spelling(name)] = Figure(name, ("Given", level))
    sheet.resistance.add("Given", creature.resistance)
    for name in ("talent_points_left", "experience_points_left"):
        sheet.attributes[name] = Figure("TP left" if "talent" in name else "EP left")
    _advance(sheet, sheet.attributes["experience_points_left"])
    gear.apply(sheet)
    _effects(sheet)
    _combat(sheet)
    for name, total in creature.defences.items():
        sheet.combat[name.title()] = _given(sheet, name.title(), name.title(), total)
    sheet.attacks[:0] = [
        _own_attack(sheet, creature, attack) for attack in creature.attacks
    ]
    return sheet


def _given(sheet: DragonSheet, name: str, kind: str, total: int | None) -> Figure:
    """A creature's total, with whatever effects would do to a derived one."""
    talent, skill, specialty = COMBAT[kind]
    derived = sheet.total(join(skill, specialty), talent, name)
    if total is None:
        return derived
    figure = Figure(name, ("Given", total), form="{:+}")
    for effect in sheet.character.play.effects:
        if effect.to in ("", talent, skill, join(skill, specialty)):
            figure.add(effect.name, effect.modifier)
    return figure


def _own_attack(sheet: DragonSheet, creature: Creature, own: CreatureAttack) -> Attack:
    damage = Figure("Damage", *sheet.talents["STR"].parts)
    if own.damage is not None:
        damage = Figure("Damage", ("Given", own.damage), *damage.parts[1:])
    total = _given(sheet, own.name, own.kind.capitalize(), own.total)
    return Attack(Weapon(name=own.name, kind=own.kind), total, damage)


def _talents(sheet: DragonSheet) -> None:
    character, rules = sheet.character, sheet.character.rules
    species = sheet.book.species.get(character.species)
    left = Figure("TP left", ("Starting TP", rules.talent_points))
    for name in TALENTS:
        bought, where = character.talents.get(name, 0), f"talents.{name}"
        talent = sheet.talents[name] = Figure(name, ("Bought", bought), form="{:+}")
        left.add(name, -bought)
        if species:
            talent.add(species.name, species.talents.get(name, 0))
        if not rules.lowest_talent <= bought <= rules.highest_talent:
            span = f"{rules.lowest_talent:+} to {rules.highest_talent:+}"
            sheet.problem(where, f"{name} is bought from {span}, not at {bought:+}.")
        elif abs(talent.value) > TALENT_LIMIT:
            sheet.problem(where, f"With your species, {name} is outside -10 to +10.")
    sheet.attributes["talent_points_left"] = left
    room = len(TALENTS) * rules.highest_talent - sum(character.talents.values())
    sheet.budget("talents", min(left.value, max(room, 0)), "Talent Points")


def _origins(sheet: DragonSheet, points: Figure) -> None:
    character, book = sheet.character, sheet.book
    species, culture = character.species, character.culture
    training: list[Training] = []
    if species:
        points.add(species, -book.species[species].cost)
        if character.rules.species and species not in character.rules.species:
            sheet.problem("species", f"The house rules do not allow a {species}.")
    else:
        sheet.decide("species", "Choose a species.")
    if not culture:
        sheet.decide("culture", "Choose a culture.")
    elif culture in book.cultures_of(species):
        training.append(book.cultures[culture])
    else:
        sheet.problem(
            "culture",
            f"{culture} is not one of a {species}'s cultures, so it adds nothing.",
        )
    offered = book.careers_of(culture)
    for career in dict.fromkeys(character.careers):
        if career in offered:
            training.append(book.careers[career])
        else:
            sheet.problem(
                "careers",
                f"{culture} does not offer the career of {career}, so it adds nothing.",
            )
        if character.careers.count(career) > 1:
            sheet.problem("careers", f"{career} is listed twice, and counts once.")
    if not character.careers:
        sheet.decide("careers", "Choose at least one career.")
    for entry in training:
        points.add(entry.name, -entry.cost)
        for written, given in entry.skills.items():
            name = sheet.spelling(written)
            sheet.given[name] = sheet.given.get(name, 0) + given


def _skills(sheet: DragonSheet, points: Figure) -> None:
    wanted = dict.fromkeys(sheet.given, 0)
    for skill, levels in sheet.character.skills.items():
        wanted[skill] = levels.level
        for specialty, level in levels.specialties.items():
            wanted[sheet.spelling(join(skill, specialty))] = level
    for name, level in wanted.items():
        given = sheet.given.get(name, 0)
        trained, paid = level_for(given), max(0, cost_of(level) - given)
        if not (trained or paid):
            continue
        figure = sheet.skills[name] = Figure(name)
        figure.add(f"{given} EP from culture and careers", trained)
        figure.add(f"Bought for {paid} EP", level - trained if paid else 0)
        sheet.spare[name] = given + paid - cost_of(figure.value)
        points.add(name, -paid)


def _check_specialties(sheet: DragonSheet) -> None:
    for name in sheet.skills:
        skill = split(name)[0]
        if skill not in sheet.skills:
            sheet.problem(f"skills.{name}", f"{name} needs {skill} at level 1 or more.")


def _advance(sheet: DragonSheet, points: Figure) -> None:
    spent, label, gains = 0, "Bought in play", sheet.character.advancement
    for talent, levels in Counter(gain.talent for gain in gains if gain.talent).items():
        figure = sheet.talents[talent]
        spent += sum(_talent_cost(figure.value + step) for step in range(levels))
        figure.add(label, levels)
        sheet.gained[talent] = levels
    raised: Counter[str] = Counter()
    for written, levels in Counter(
        g.skill for g in gains if g.skill and not g.talent
    ).items():
        raised[sheet.spelling(written)] += levels
    for name, levels in raised.items():
        figure = sheet.skills.setdefault(name, Figure(name))
        sheet.gained[name] = levels
        paid = cost_of(figure.value) + sheet.spare.pop(name, 0)
        spent += cost_of(figure.add(label, levels).value) - paid
    points.add("Awarded in play", sheet.character.play.experience).add(
        "Spent in play", -spent
    )
    if points.value < 0 <= sheet.creation_points_left:
        sheet.problem(
            "advancement", f"Advancement costs {-points.value} EP more than you have."
        )


def _effects(sheet: DragonSheet) -> None:
    """Those on a skill, or on every task, come in with `DragonSheet.total`."""
    for effect in sheet.character.play.effects:
        if effect.to in sheet.talents:
            sheet.talents[effect.to].add(effect.name, effect.modifier)
        elif effect.to == sheet.resistance.name:
            sheet.resistance.add(effect.name, effect.modifier)


def without_effects(sheet: DragonSheet) -> DragonSheet:
    """What is bought with EP goes by these figures."""
    character = sheet.character
    if not character.play.effects:
        return sheet
    return derive(
        evolve(character, play=evolve(character.play, effects=[])), sheet.book
    )


def _combat(sheet: DragonSheet) -> None:
    talents = sheet.talents
    body = ("BOD", talents["BOD"].value)
    sheet.attributes["unconscious"] = Figure(
        "Unconscious", ("Base", 25), body, ("WIL", talents["WIL"].value)
    )
    sheet.attributes["death"] = Figure("Death", ("Base", 40), body)
    for name, (talent, skill, specialty) in COMBAT.items():
        sheet.combat[name] = sheet.total(join(skill, specialty), talent, name)
        if specialty:
            sheet.fixed_talents[key(join(skill, specialty))] = talent

    for item in sheet.gear:
        if item.tag in sheet.broken:
            continue
        if isinstance(item, Weapon):
            talent, skill, specialty = COMBAT[item.kind.capitalize()]
            used = join(skill, item.specialty or specialty)
            total = sheet.total(used, talent, item.name)
            if used != skill:
                sheet.fixed_talents.setdefault(key(used), talent)
            damage = Figure(
                "Damage", ("Impact", item.impact), ("STR", talents["STR"].value)
            )
            sheet.attacks.append(
                Attack(item, total, damage.add("Minimum STR", -item.minimum_strength))
            )
        elif isinstance(item, Armour):
            sheet.resistance.add(item.name, item.resistance)
