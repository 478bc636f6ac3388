"""A creature's sheet, and the first stage of deriving it."""

from typing import Any

from attrs import define

from rules.legend import magic
from rules.legend.book import LegendBook
from rules.legend.character import Adventurer
from rules.legend.entries.bodies import BodyPlan
from rules.legend.entries.creatures import Creature, location_key
from rules.legend.entries.origins import Species
from rules.legend.entries.skills import Skill
from rules.legend.holdings import HeldSkill, Possession
from rules.legend.sheet import LegendSheet
from rules.legend.terms import CHARACTERISTICS, COMMON_MAGIC
from rules.names import counted, join, split
from rules.sheet import Figure

ABSENT = 10  # what formulas take for a characteristic that a creature lacks
WOUND_NOTES = {
    "general": "One total of Hit Points. A blow of more than half is a Critical Wound.",
    "underling": "Dead at 0 Hit Points, and senseless after any critical hit.",
}


@define(kw_only=True)
class CreatureSheet(LegendSheet):
    creature: Creature

    def headline(self) -> str:
        return self.creature.kind or "Creature"

    def shown_scores(self) -> dict[str, int]:
        given = self.creature.characteristics
        return {name: score for name, score in self.scores.items() if name in given}

    def traits(self) -> dict[str, str]:
        creature, found = self.creature, {}
        if creature.wounds in WOUND_NOTES:
            found[creature.wounds.capitalize()] = WOUND_NOTES[creature.wounds]
        if creature.undead:
            found["Undead"] = "No pain, bleeding, fatigue, poison or fear."
        if creature.fear:
            found["Fear"] = f"Foes oppose {creature.fear}% with Persistence, or −20%."
        if creature.regeneration:
            points = counted(creature.regeneration, "Hit Point")
            found["Regeneration"] = f"{points} a round, to its worst wound."
        if creature.flies:
            found["Flight"] = f"{creature.flies} m. Close attacks on it are at −20%."
        if creature.leaps:
            found["Leaping"] = "Athletics against Evade knocks a foe down."
        for attack in self.attacks:
            own, notes = attack.own, []
            if own and own.venom:
                potency = own.potency or self.book.afflictions[own.venom].potency
                notes.append(f"A wound brings {own.venom}, of Potency {potency}.")
            if own and own.breath:
                notes.append(f"Reaches {counted(own.breath, 'foe')}; evaded only.")
            if own and own.recharge:
                notes.append(f"Once in {counted(own.recharge + 1, 'round')}.")
            if notes:
                found[attack.name] = " ".join(notes)
        return found | creature.traits

    def figures_json(self) -> dict[str, Any]:
        return super().figures_json() | {"traits": self.traits()}


def _plan(creature: Creature, book: LegendBook) -> BodyPlan:
    if not creature.locations:
        return book.bodies[creature.body or "Humanoid"]
    ranges = {location_key(place.name): place.d20 for place in creature.locations}
    for plan in book.bodies.values():
        if plan.locations.keys() == ranges.keys():
            return BodyPlan(
                name=plan.name,
                locations=ranges,
                four_legged=plan.four_legged,
                outlines=plan.outlines,
            )
    legs = [place for place in creature.locations if place.part == "leg"]
    return BodyPlan(name="Its own", locations=ranges, four_legged=len(legs) > 2)


def blank_sheet(character: Adventurer, book: LegendBook) -> CreatureSheet:
    creature = character.creature
    assert creature
    is_human = creature.kind.startswith("Human")
    return CreatureSheet(
        system="legend",
        name=character.name,
        character=character,
        creature=creature,
        book=book,
        tier=book.tiers["novice"],
        species=Species(
            name="Human" if is_human else creature.kind or "Creature",
            natural_armour=creature.armour,
        ),
        plan=_plan(creature, book),
        has_scores=True,
        abilities=list(creature.abilities),
    )


def apply(sheet: LegendSheet) -> None:
    """In place of every stage of creation."""
    creature, book = sheet.character.creature, sheet.book
    assert creature
    for name in CHARACTERISTICS:
        given = creature.characteristics.get(name)
        part = ("Given", given) if given else ("Absent, and taken as", ABSENT)
        sheet.characteristics[name], sheet.scores[name] = Figure(name, part), part[1]
    for name, entry in book.skills.items():
        if entry.universal:
            sheet.learn(name)
    for name, value in creature.skills.items():
        skill = sheet.skills[name] = HeldSkill(name, ("Given", value), form="{}%")
        known = book.learnable.get(name) or book.learnable.get(split(name)[0])
        skill.entry = known or Skill(name=name, base=())
    _magic(sheet, creature)
    for location in sheet.plan.locations if creature.wears else ():
        if location not in creature.bare:
            sheet.worn[location] = (creature.wears, book.materials[creature.wears].ap)
    for name, count in sheet.character.gear.items():
        sheet.at_creation[name] = count * book.items[name].bundle
        sheet.possessions[name] = Possession(name, sheet.at_creation[name], 0)


def _magic(sheet: LegendSheet, creature: Creature) -> None:
    for name, magnitude in creature.common_magic.items():
        sheet.learn(COMMON_MAGIC)
        magic.know(sheet, "common", name, COMMON_MAGIC, magnitude)
    for name in creature.divine_spells:
        pact = sheet.learn([*sheet.held("Pact"), "Pact (Its God)"][0]).name
        sheet.learn(join("Lore", split(pact)[1]))
        magic.know(sheet, "divine", name, pact)
    for name in creature.sorcery_spells:
        grimoire = sheet.learn([*sheet.held("Sorcery"), "Sorcery (Its Grimoire)"][0])
        sheet.learn("Manipulation")
        magic.know(sheet, "sorcery", name, grimoire.name)
