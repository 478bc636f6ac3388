"""Random DragonNet characters. Only what is undecided is filled in."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from attrs import evolve

from rules.dnet.book import TALENTS, DragonBook, Item
from rules.dnet.character import Character, SkillLevels
from rules.dnet.derive import COMBAT, TALENT_LIMIT, derive
from rules.dnet.sheet import DragonSheet
from rules.errors import Refusal
from rules.names import join, listed, split

TRAITS = (
    "wary",
    "cheerful",
    "stubborn",
    "soft-spoken",
    "restless",
    "proud",
    "weary",
    "curious",
)
DRIVES = (
    *("with a debt to pay", "far from home", "out to make a name", "sworn to a friend"),
    *(
        "who has seen too much",
        "in search of a lost sibling",
        "one step ahead of the law",
    ),
)


def finish(
    character: Character, book: DragonBook, random: Random, wishes: Mapping[str, str]
) -> None:
    idea = book.archetypes.get(wishes.get("archetype", ""))
    if idea:
        wishes = {"career": idea.career, **wishes}
    _choose_origins(character, book, random, wishes)
    favoured = [t for career in character.careers for t in book.careers[career].favours]
    _buy_talents(character, book, random, idea.favours * 2 if idea else favoured)
    career = book.careers[character.careers[0]]
    for thing in [book.gear[name].thing() for name in idea.gear] if idea else ():
        character.list_for(thing).append(thing)
    if not (character.weapons or character.armour or character.items):
        character.weapons = [
            evolve(w, quality=random.randint(2, 4)) for w in career.weapons
        ]
        character.armour = [
            evolve(a, quality=random.randint(2, 4)) for a in career.armour
        ]
        character.items = [
            Item(name=n, quality=random.randint(2, 4)) for n in career.items
        ]
    _buy_skills(derive(character, book), random, idea.skills if idea else ())
    culture = book.cultures[character.culture]
    if not culture.given:
        culture = random.choice(book.packs[0].cultures)
    if not character.name:
        names = [
            random.choice(pool) for pool in (culture.given, culture.bynames) if pool
        ]
        character.name = " ".join(names)
    if not character.concept:
        character.concept = (
            f"A {random.choice(TRAITS)} {career.name.lower()} {random.choice(DRIVES)}"
        )


def _choose_origins(
    character: Character, book: DragonBook, random: Random, wishes: Mapping[str, str]
) -> None:
    """Keeps each choice that still fits, and stays within the EP if that can be."""
    if character.culture not in book.cultures_of(character.species):
        character.culture = ""
    offered = book.careers_of(character.culture)
    character.careers = [career for career in character.careers if career in offered]
    if character.species and character.culture and character.careers:
        return
    cheapest, most_left = None, 0
    for origin in _possible_origins(character, book, random, wishes):
        left = derive(origin, book).creation_points_left
        if cheapest is None or left > most_left:
            cheapest, most_left = origin, left
        if left >= 0:
            break
    if cheapest is None or (most_left < 0 and not character.skills):
        wanted = listed(wishes.values()) or "species, culture and career"
        raise Refusal(f"No {wanted} go together under these rules, within the EP.")
    character.species, character.culture = cheapest.species, cheapest.culture
    character.careers = cheapest.careers


def _possible_origins(
    character: Character, book: DragonBook, random: Random, wishes: Mapping[str, str]
) -> Iterator[Character]:
    def candidates(kind: str, chosen: str, allowed: list[str]) -> list[str]:
        names = [chosen] if chosen else [n for n in allowed if wishes.get(kind, n) == n]
        return random.sample(names, len(names))

    allowed = character.rules.species or list(book.species)
    everyone = candidates("species", character.species, allowed)
    if "Human" in everyone and random.random() < 0.5:
        everyone.insert(0, "Human")
    for species in everyone:
        cultures = book.cultures_of(species)
        for culture in candidates("culture", character.culture, cultures):
            offered = book.careers_of(culture)
            if culture not in cultures or not {*character.careers} <= {*offered}:
                continue
            origin = evolve(character, species=species, culture=culture)
            if character.careers:
                yield origin
            else:
                for career in candidates("career", "", offered):
                    yield evolve(origin, careers=[career])


def _buy_talents(
    character: Character, book: DragonBook, random: Random, favoured: Sequence[str]
) -> None:
    rules, talents = character.rules, character.talents
    modifiers = book.species[character.species].talents
    low = {
        t: max(rules.lowest_talent, -TALENT_LIMIT - modifiers.get(t, 0))
        for t in TALENTS
    }
    high = {
        t: min(rules.highest_talent, TALENT_LIMIT - modifiers.get(t, 0))
        for t in TALENTS
    }
    untouched = not talents
    if untouched:
        weak = random.sample([t for t in TALENTS if t not in favoured] or TALENTS, 1)
        for talent in TALENTS:
            start = -random.randint(1, 2) if talent in weak else 0
            talents[talent] = min(max(start, low[talent]), high[talent])
    while left := rules.talent_points - sum(talents.values()):
        if left > 0:
            room = [
                t for t in (*TALENTS, *[*favoured] * 4) if talents.get(t, 0) < high[t]
            ]
        else:
            room = [t for t in TALENTS if untouched and talents[t] > low[t]]
        if not room:
            break
        talent = random.choice(room)
        talents[talent] = talents.get(talent, 0) + (1 if left > 0 else -1)
    character.talents = {t: talents[t] for t in TALENTS if talents.get(t)}


def _buy_skills(sheet: DragonSheet, random: Random, liked: Sequence[str]) -> None:
    character, book, left = sheet.character, sheet.book, sheet.creation_points_left
    if character.advancement:
        return
    wanted = [*sheet.skills, *sheet.skills, *random.sample(list(book.skills), 3)]
    for weapon in character.weapons[:1]:
        _, skill, specialty = COMBAT[weapon.kind.capitalize()]
        wanted = [skill, skill, join(skill, weapon.specialty or specialty), *wanted]
    levels = {name: figure.value for name, figure in sheet.skills.items()}
    first = [sheet.spelling(name) for name in (*wanted[:3], *liked, *liked)]
    while left > 0:
        name = first.pop(0) if first else sheet.spelling(random.choice(wanted))
        skill, specialty = split(name)
        cost = levels.get(name, 0) + 1 - sheet.spare.get(name, 0)
        if cost > left or (specialty and not levels.get(skill)):
            # A new skill or specialty costs 1, so the last points always find a home.
            base = random.choice(list(book.skills))
            topic = random.choice(book.skills[base].specialties or ("Basics",))
            wanted = [n for n in wanted if n != name] or [base, join(base, topic)]
            if len(levels) > 130:
                return
            continue
        left -= cost
        levels[name], sheet.spare[name] = levels.get(name, 0) + 1, 0
        held = character.skills.setdefault(skill, SkillLevels())
        if specialty:
            held.specialties = {
                s: n
                for s, n in held.specialties.items()
                if sheet.spelling(join(skill, s)) != name
            } | {specialty: levels[name]}
        else:
            held.level = levels[name]
