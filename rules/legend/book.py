"""Legend's rulebook: which lists it has, and look-ups across them."""

from functools import cached_property

from attrs import frozen

from rules.book import Shelf
from rules.legend.entries.ailments import Affliction, ConditionKind
from rules.legend.entries.archetypes import Archetype
from rules.legend.entries.bodies import BodyPlan, HitLocation
from rules.legend.entries.creatures import Beast
from rules.legend.entries.equipment import Gear, Material, Piece, Weapon
from rules.legend.entries.origins import Culture, Faction, Profession, Species
from rules.legend.entries.shelves import Shelves
from rules.legend.entries.skills import Ability, Manoeuvre, Skill, Style, formula
from rules.legend.entries.spells import CommonSpell, DivineSpell, Spell
from rules.legend.entries.tables import (
    Difficulty,
    EncounterTable,
    Fatigue,
    NameList,
    Ordeal,
    PercentileTable,
    Situation,
    Tier,
    TrainingFee,
)
from rules.names import split


@frozen(kw_only=True)
class Pack:
    species: tuple[Species, ...] = ()
    cultures: tuple[Culture, ...] = ()
    professions: tuple[Profession, ...] = ()
    skills: tuple[Skill, ...] = ()
    styles: tuple[Style, ...] = ()
    common_spells: tuple[CommonSpell, ...] = ()
    divine_spells: tuple[DivineSpell, ...] = ()
    sorcery_spells: tuple[Spell, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    materials: tuple[Material, ...] = ()
    pieces: tuple[Piece, ...] = ()
    gear: tuple[Gear, ...] = ()
    abilities: tuple[Ability, ...] = ()
    factions: tuple[Faction, ...] = ()
    bestiary: tuple[Beast, ...] = ()


@frozen(kw_only=True)
class Fixtures(Pack):
    manoeuvres: tuple[Manoeuvre, ...] = ()
    situations: tuple[Situation, ...] = ()
    locations: tuple[HitLocation, ...] = ()
    bodies: tuple[BodyPlan, ...] = ()
    conditions: tuple[ConditionKind, ...] = ()
    afflictions: tuple[Affliction, ...] = ()
    tiers: tuple[Tier, ...] = ()
    difficulties: tuple[Difficulty, ...] = ()
    fatigue_levels: tuple[Fatigue, ...] = ()
    ordeals: tuple[Ordeal, ...] = ()
    training_fees: tuple[TrainingFee, ...] = ()
    tables: tuple[PercentileTable, ...] = ()
    encounter_tables: tuple[EncounterTable, ...] = ()
    names: tuple[NameList, ...] = ()
    archetypes: tuple[Archetype, ...] = ()


class LegendBook(Shelves):
    species: Shelf[Species]
    cultures: Shelf[Culture]
    professions: Shelf[Profession]
    skills: Shelf[Skill]
    styles: Shelf[Style]
    common_spells: Shelf[CommonSpell]
    divine_spells: Shelf[DivineSpell]
    sorcery_spells: Shelf[Spell]
    weapons: Shelf[Weapon]
    materials: Shelf[Material]
    pieces: Shelf[Piece]
    gear: Shelf[Gear]
    abilities: Shelf[Ability]
    factions: Shelf[Faction]
    bestiary: Shelf[Beast]
    manoeuvres: Shelf[Manoeuvre]
    situations: Shelf[Situation]
    locations: Shelf[HitLocation]
    bodies: Shelf[BodyPlan]
    conditions: Shelf[ConditionKind]
    afflictions: Shelf[Affliction]
    tiers: Shelf[Tier]
    difficulties: Shelf[Difficulty]
    fatigue_levels: Shelf[Fatigue]
    ordeals: Shelf[Ordeal]
    training_fees: Shelf[TrainingFee]
    tables: Shelf[PercentileTable]
    encounter_tables: Shelf[EncounterTable]
    names: Shelf[NameList]
    archetypes: Shelf[Archetype]

    @cached_property
    def learnable(self) -> dict[str, Skill | Style]:
        return {**self.skills, **self.styles}

    @cached_property
    def items(self) -> dict[str, Weapon | Gear]:
        return {**self.weapons, **self.gear}

    @cached_property
    def formulas(self) -> dict[str, str]:
        return {name: formula(skill.base) for name, skill in self.learnable.items()}

    def skill(self, name: str) -> Skill | Style:
        return self.learnable.get(name) or self.learnable[split(name)[0]]

    def is_open(self, name: str) -> bool:
        """Whether a skill wants its subject, as `Lore` and `Culture (Other)` do."""
        return self.skill(name).specialised and (
            name in self.skills or split(name)[1] == "Other"
        )

    def admits(self, profession: Profession, culture: str) -> bool:
        """Whether someone of the culture may follow the profession."""
        own = self.cultures[culture].professions
        return (
            not profession.cultures
            or culture in profession.cultures
            or profession.name in own
        )

    def styles_for(self, weapon: str, grip: str) -> tuple[str, ...]:
        return self._wielders[weapon, grip]

    @cached_property
    def _wielders(self) -> dict[tuple[str, str], tuple[str, ...]]:
        """The styles for each weapon and grip. A homebrew style, which no weapon in
        the book lists, takes up the weapons of its kit in every grip."""
        listed = {
            s for w in self.packs[0].weapons for use in w.uses for s in use.styles
        }
        others = [style for name, style in self.styles.items() if name not in listed]
        return {
            (name, use.grip): (*use.styles, *(s.name for s in others if name in s.kit))
            for name, weapon in self.weapons.items()
            for use in weapon.uses
        }
