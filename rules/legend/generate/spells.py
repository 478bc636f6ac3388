"""A random adventurer's faction and spells."""

from random import Random

from rules.legend import magic, standing
from rules.legend.character import Pact, Status
from rules.legend.entries.archetypes import Archetype
from rules.legend.entries.spells import Spell
from rules.legend.sheet import LegendSheet
from rules.names import join, split

SUBJECTS = {
    "Detect": ("Enemy", "Gold", "Water", "Magic"),
    "Blessing": ("Perception", "Influence", "Resilience"),
    "True": ("Spear", "Sword", "Axe"),
    "Abjure": ("Air", "Food", "Sleep"),
    "Attract": ("Missiles", "Spells"),
    "Diminish": ("STR", "DEX", "SIZ"),
    "Enhance": ("STR", "DEX", "CON"),
    "Dominate": ("Wolves", "Birds", "Serpents"),
    "Phantom": ("Sight", "Sound"),
    "Project": ("Sight", "Hearing"),
    "Shapechange": ("Human to Raven", "Human to Wolf"),
    "Tap": ("STR", "POW"),
}
SUBSTANCES = ("Stone", "Water", "Fire", "Wood", "Iron")


def _named(name: str, spell: Spell | None, random: Random) -> str:
    if spell and spell.specialised and not split(name)[1]:
        return join(name, random.choice(SUBJECTS.get(name, SUBSTANCES)))
    return name


def choose_status(sheet: LegendSheet, random: Random) -> None:
    character = sheet.character
    if character.status.faction or not sheet.tier.rank:
        return
    martial = sheet.book.professions[character.profession.name].martial
    faction = "Chivalric Order" if martial else "Guild"
    for base, kind in (("Sorcery", "Sorcery Order"), ("Pact", "Divine Cult")):
        faction = kind if sheet.held(base) else faction
    most = standing.highest_rank(sheet)
    character.status = Status(faction, rank=random.randint(max(1, most - 1), most))


def choose_spells(sheet: LegendSheet, random: Random, idea: Archetype) -> None:
    character, book = sheet.character, sheet.book
    if character.rules.common_magic:
        _common(sheet, random, idea)
    for name in sheet.held("Pact"):
        pact = character.pacts.setdefault(name, Pact())
        most = magic.dedication_limit(sheet, name)
        pact.dedicated = pact.dedicated or max(
            1, len(pact.spells), min(most, random.randint(3, 8))
        )
        rank = magic.pact_rank(sheet, name)
        options = [n for n, s in book.divine_spells.items() if s.rank <= rank]
        wanted = pact.dedicated - len(pact.spells) if magic.theology(sheet, name) else 0
        liked = [name for name in idea.prayers if name in options]
        others = random.sample(options, len(options)) * 4
        pact.spells += (liked + others)[: max(0, wanted)]
        pact.spells = [
            _named(n, book.divine_spells.get(n), random) for n in pact.spells
        ]
    for name in sheet.held("Sorcery"):
        count = min(magic.GRIMOIRE_SPELLS, sheet.scores["INT"])
        spells = (
            character.grimoires.get(name)
            or list(idea.grimoire[:count])
            or random.sample(list(book.sorcery_spells), count)
        )
        character.grimoires[name] = [
            _named(n, book.sorcery_spells.get(n), random) for n in spells
        ]


def _common(sheet: LegendSheet, random: Random, idea: Archetype) -> None:
    character, shelf = sheet.character, sheet.book.common_spells
    known = character.common_magic = {
        _named(name, shelf.get(name), random): magnitude
        for name, magnitude in character.common_magic.items()
    }
    left = magic.SPELL_POINTS - sum(known.values())
    options = magic.cultural_spells(sheet)
    liked = [shelf[name] for name in idea.spells if shelf[name] in options]
    while left > 0 and options:
        spell = liked.pop(0) if liked else options.pop(random.randrange(len(options)))
        name = _named(spell.name, spell, random)
        affordable = [m for m in magic.starting_magnitudes(sheet, spell) if m <= left]
        if spell.name in idea.spells:  # One must not take the points of them all.
            affordable = affordable[:2][-1:]
        if affordable and name not in known:
            known[name] = random.choice(affordable)
            left -= known[name]
