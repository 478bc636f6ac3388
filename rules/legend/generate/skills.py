"""A random adventurer's picks, free points and Heroic Abilities."""

from random import Random

from rules.legend import experience, picks, standing
from rules.legend.book import LegendBook
from rules.legend.character import Picks
from rules.legend.entries.archetypes import Archetype
from rules.legend.entries.origins import Upbringing
from rules.legend.entries.skills import Style
from rules.legend.sheet import LegendSheet
from rules.names import join, split

STAPLES = ("Evade", "Perception", "Persistence", "Resilience", "Athletics")
FALLBACK_SUBJECTS = (
    "Old Ways",
    "Borderlands",
    "Court",
    "Coast",
    "Hills",
    "North",
    "South",
    "East",
    "West",
)


def make_picks(sheet: LegendSheet, random: Random, idea: Archetype) -> None:
    character, book = sheet.character, sheet.book
    culture = book.cultures[character.culture.name]
    profession = book.professions[character.profession.name]
    for name in list(character.free_points):
        if book.is_open(name):
            taken = list(character.free_points)
            character.rename_skill(name, _with_subject(name, book, taken, random))
    for connection in character.connections:
        if connection.with_ and not connection.skill:
            connection.skill = random.choice(STAPLES)
    _pick_for(sheet, culture, character.culture, random, idea)
    _pick_for(sheet, profession, character.profession, random, idea)
    if profession.magic:  # Choosing a Pact opens a further choice, of its Lore.
        _pick_for(sheet, profession, character.profession, random, idea)


def _with_subject(
    option: str, book: LegendBook, taken: list[str], random: Random
) -> str:
    if not book.is_open(option):
        return option
    base = split(option)[0]
    gods = [split(name)[1] for name in taken if split(name)[0] == "Pact"]
    for subjects in (
        gods if base == "Lore" else [],
        book.skill(base).suggestions,
        FALLBACK_SUBJECTS,
    ):
        if names := [name for s in subjects if (name := join(base, s)) not in taken]:
            return random.choice(names)
    return join(base, str(len(taken)))


def _pick_for(
    sheet: LegendSheet,
    entry: Upbringing,
    chosen: Picks,
    random: Random,
    idea: Archetype,
) -> None:
    character, book = sheet.character, sheet.book
    choices = list(picks.choices_of(entry, character, book))
    for column in dict.fromkeys(choice.column for choice, _ in choices):
        made: list[str] = getattr(chosen, column)
        for pick in [pick for pick in made if book.is_open(pick)]:
            named = _with_subject(pick, book, made, random)
            made[made.index(pick)] = named
            if pick not in made:
                character.rename_skill(pick, named)
        slots = [o for c, o in choices if c.column == column for _ in range(c.count)]
        seated = picks.assign(made, slots, book) if made else {}
        # The narrowest choices go first, lest a wider one take their only option.
        for options in sorted(
            (o for i, o in enumerate(slots) if i not in seated), key=len
        ):
            free = [o for o in options if o not in made]
            if liked := [name for name in (*idea.styles, *idea.skills) if name in free]:
                free = liked[:1]
            elif column == "styles":
                free = _likely_styles(sheet, free, made)
            if free:
                made.append(_with_subject(random.choice(free), book, made, random))


def _likely_styles(
    sheet: LegendSheet, options: list[str], made: list[str]
) -> list[str]:
    """People train on in the styles that they grew up with, and can lift the arms."""
    book, scores = sheet.book, sheet.scores

    def handy(name: str) -> bool:
        style = book.styles.get(name)
        uses = [book.weapons[w].uses[0] for w in style.kit[:1]] if style else []
        return bool(uses) and all(
            use.damage
            and use.strength <= scores["STR"]
            and use.dexterity <= scores["DEX"]
            for use in uses
        )

    usable = [name for name in options if handy(name)] or options
    return [name for name in usable if name in sheet.character.culture.styles] or usable


def spend_free_points(sheet: LegendSheet, random: Random, idea: Archetype) -> None:
    character, book = sheet.character, sheet.book
    total, cap = experience.budget(sheet)
    spent = character.free_points
    left = total - sum(spent.values())
    if left <= 0:
        return
    most = total if cap is None else cap
    # Without a cap, a share of the points keeps a veteran from being one skill.
    usual = min(most, max(30, total // 8))
    liked = [
        name
        for base in (*idea.styles[:1], *idea.skills)
        for name in _held_as(sheet, base)
    ]
    rest = [name for name in _priorities(sheet, random) if name not in liked]
    if idea.styles:  # Any other style stays as it was learnt.
        rest = [n for n in rest if n in idea.styles or n not in book.styles]
    for name in (*liked, *rest):
        is_full = name in liked or not spent
        step = usual * (6 if is_full else random.choice((6, 6, 5, 4, 3))) // 6
        points = min(left, max(0, step - spent.get(name, 0)))
        if points and points + spent.get(name, 0) >= experience.price(sheet, name):
            spent[name] = spent.get(name, 0) + points
            left -= points
        if not left:
            return
    plain = [
        n for n, s in book.skills.items() if s.kind == "advanced" and not s.specialised
    ]
    _top_up(sheet, [*spent, *sheet.skills, *book.styles, *plain], left, most, random)


def _held_as(sheet: LegendSheet, base: str) -> list[str]:
    """A skill with a subject is the one that came with the profession's magic."""
    if not sheet.book.is_open(base):
        return [base]
    return [n for n in sheet.character.profession.magic if split(n)[0] == base]


def _top_up(
    sheet: LegendSheet, names: list[str], left: int, most: int, random: Random
) -> None:
    """Places what is left under unusual rules, buying new Lores if all else is full."""
    spent = sheet.character.free_points
    while left and (names or most >= experience.PRICE_OF_SKILL):
        name = (
            names.pop(0)
            if names
            else _with_subject("Lore", sheet.book, [*spent, *sheet.skills], random)
        )
        points = min(left, max(0, most - spent.get(name, 0)))
        short = experience.price(sheet, name) - points - spent.get(name, 0)
        if short > 0:
            if most < experience.PRICE_OF_SKILL:
                return
            for lender in sorted(sheet.granted):
                lent = min(short, spent.get(lender, 0))
                if lent:
                    spent[lender] -= lent
                    left, points, short = left + lent, points + lent, short - lent
        if points:
            spent[name] = spent.get(name, 0) + points
            left -= points


def _priorities(sheet: LegendSheet, random: Random) -> list[str]:
    """Skills in the order that this person would work at them."""
    profession = sheet.book.professions[sheet.character.profession.name]
    picked = sheet.character.profession
    trade = {*profession.bonuses, *profession.grants, *picked.common, *picked.advanced}
    magical = {*picked.magic, "Manipulation"}
    styles = sorted(
        (skill for skill in sheet.skills.values() if isinstance(skill.entry, Style)),
        key=lambda skill: -skill.value,
    )
    weights = {}
    for name, skill in sheet.skills.items():
        weight = (
            5
            if name in magical
            else 3
            if name in trade
            else 2
            if name in STAPLES
            else 1
        )
        if skill.value > 55 and skill.entry.name in (
            "Language",
            "Culture (Own)",
            "Lore (Regional)",
        ):
            weight -= 2
        weights[name] = weight + 2.5 * random.random()
    for style, keenness in zip(styles, (9, 5) if profession.martial else (4.5, 2)):
        weights[style.name] = keenness + random.random()
    hobby = random.choice(
        [s for s in sheet.book.skills.values() if s.kind == "advanced"]
    )
    name = _with_subject(hobby.name, sheet.book, list(sheet.skills), random)
    weights.setdefault(name, 2 + 3 * random.random())
    return sorted(weights, key=weights.__getitem__, reverse=True)


def choose_abilities(sheet: LegendSheet, random: Random) -> None:
    character = sheet.character
    if (wanted := sheet.tier.abilities - len(character.abilities)) > 0:
        sheet.abilities = list(character.abilities)
        options = standing.within_reach(sheet)
        character.abilities += random.sample(options, min(wanted, len(options)))
