"""Who a random adventurer is: species, culture, trade, scores and name."""

from collections.abc import Mapping
from random import Random

from rules.dice import Roller
from rules.errors import Refusal
from rules.legend import picks
from rules.legend.book import LegendBook
from rules.legend.character import Adventurer, Person
from rules.legend.characteristics import roll_age, roll_score, swap_scores
from rules.legend.entries.archetypes import Archetype
from rules.legend.sheet import LegendSheet
from rules.legend.terms import CHARACTERISTICS


def choose_origins(
    character: Adventurer,
    book: LegendBook,
    random: Random,
    wishes: Mapping[str, str],
    idea: Archetype,
) -> None:
    rules = character.rules
    if idea.profession:
        wishes = {"profession": idea.profession, **wishes}
    character.tier = character.tier or wishes.get("tier", "") or rules.tier
    if rules.tier and wishes.get("tier", rules.tier) != rules.tier:
        raise Refusal(f"The house rules call for {rules.tier} adventurers.")
    if "species" in wishes:
        character.species = wishes["species"]
    elif rules.species and not character.characteristics.scores:
        if character.species not in rules.species or len(rules.species) > 1:
            character.species = random.choice(rules.species)
    culture, profession = character.culture, character.profession
    if culture.name and profession.name:
        return
    cultures = _candidates(
        culture.name, wishes.get("culture"), rules.cultures or book.cultures
    )
    trades = _candidates(
        profession.name, wishes.get("profession"), rules.professions or book.professions
    )
    random.shuffle(cultures)
    random.shuffle(trades)
    cultures.sort(key=lambda name: name not in idea.cultures)
    for people in cultures:
        for name in trades:
            trade = book.professions[name]
            if picks.has_its_magic(character, trade) and book.admits(trade, people):
                culture.name, profession.name = people, name
                return
    wanted = " ".join(filter(None, map(wishes.get, ("culture", "profession"))))
    raise Refusal(f"The rules allow no {wanted or 'culture and profession that fit'}.")


def _candidates(
    chosen: str, wish: str | None, allowed: list[str] | Mapping[str, object]
) -> list[str]:
    return [chosen] if chosen else [name for name in allowed if wish in (None, name)]


def choose_characteristics(sheet: LegendSheet, roller: Roller, idea: Archetype) -> None:
    character, species, random = sheet.character, sheet.species, roller.random
    chosen, allowed = character.characteristics, character.rules.methods
    favoured = idea.favours or sheet.book.professions[character.profession.name].favours
    if not chosen.method:
        preference = ["assign", "points", "roll", "entered"]
        if chosen.scores:
            preference.insert(0, "entered")
        chosen.method = next(m for m in preference if not allowed or m in allowed)
    missing = [name for name in CHARACTERISTICS if name not in chosen.scores]
    if chosen.method == "points":
        _buy_scores(sheet, random, favoured)
    else:
        for name in missing:
            roll_score(character, species, name, roller)
    if chosen.method in ("assign", "entered"):
        for name in favoured:
            if name in missing:
                alike = [
                    c for c in missing if species.dice_for(c) == species.dice_for(name)
                ]
                swap_scores(character, name, max(alike, key=chosen.scores.__getitem__))
                missing.remove(name)
    if sheet.tier.extra:
        _spend_extra_points(sheet, roller, favoured)
    if character.age is None and sheet.tier.extra:
        character.age = sheet.tier.age + random.randrange(7)
    elif character.age is None:
        roll_age(character, roller)


def _buy_scores(sheet: LegendSheet, random: Random, favoured: tuple[str, ...]) -> None:
    species, scores = sheet.species, sheet.character.characteristics.scores
    most = {name: species.bought_range(name)[1] for name in CHARACTERISTICS}
    for name in CHARACTERISTICS:
        scores.setdefault(name, species.bought_range(name)[0])
    for _ in range(species.points_left(scores)):
        room = [
            name for name in (*CHARACTERISTICS, *favoured) if scores[name] < most[name]
        ]
        scores[random.choice(room)] += 1


def _spend_extra_points(
    sheet: LegendSheet, roller: Roller, favoured: tuple[str, ...]
) -> None:
    character = sheet.character
    chosen = character.characteristics
    if "extra_points" not in character.rolls:
        character.rolls["extra_points"] = roller.roll(sheet.tier.extra, "Extra points")
    moved = {chosen.move.target: chosen.move.points}
    for _ in range(character.rolls["extra_points"].total - sum(chosen.extra.values())):
        room = [
            name
            for name in (*CHARACTERISTICS, *favoured, *favoured)
            if chosen.scores[name] + chosen.extra.get(name, 0) + moved.get(name, 0)
            < sheet.species.limits(name)[1]
        ]
        if not room:
            break
        name = roller.random.choice(room)
        chosen.extra[name] = chosen.extra.get(name, 0) + 1


def random_name(sheet: LegendSheet, random: Random) -> str:
    lists = sheet.book.names
    names = lists.get(sheet.character.culture.name) or random.choice(
        list(lists.values())
    )
    return f"{random.choice(names.given)} {random.choice(names.bynames)}"


def choose_names(sheet: LegendSheet, random: Random) -> None:
    character = sheet.character
    character.name = character.name or random_name(sheet, random)
    for kinds in sheet.acquaintances:
        character.people.append(
            Person(random.choice(kinds), random_name(sheet, random))
        )
