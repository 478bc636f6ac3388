"""The seven characteristics, species and age."""

from rules.dice import Roller
from rules.legend.character import Adventurer
from rules.legend.entries.origins import Species
from rules.legend.sheet import LegendSheet
from rules.legend.terms import CHARACTERISTICS
from rules.names import labelled, listed
from rules.sheet import Figure

METHOD_NAMES = {
    "roll": "Roll in order",
    "assign": "Roll and assign",
    "points": "Spend points",
    "entered": "Enter scores",
}
ORIGINS = {"roll": "Rolled", "assign": "Rolled", "points": "Bought"}
NOVICE_AGE = "1D4+16"
LOW_ROLL = 6
MOST_MOVED = 2


def roll_score(
    character: Adventurer, species: Species, name: str, roller: Roller
) -> None:
    character.rolls[name] = roller.roll(species.dice_for(name).text, name)
    character.characteristics.scores[name] = character.rolls[name].total


def roll_age(character: Adventurer, roller: Roller) -> None:
    character.rolls["age"] = roller.roll(NOVICE_AGE, "Age")
    character.age = character.rolls["age"].total


def swap_scores(character: Adventurer, one: str, other: str) -> None:
    """Two characteristics change places, each taking its dice along."""
    scores, rolls = character.characteristics.scores, character.rolls
    scores[one], scores[other] = scores[other], scores[one]
    moved = {a: rolls.pop(b) for a, b in ((one, other), (other, one)) if b in rolls}
    rolls.update(moved)


def apply(sheet: LegendSheet) -> None:
    character = sheet.character
    chosen, rules = character.characteristics, character.rules
    for name in CHARACTERISTICS:
        origin = ORIGINS.get(chosen.method, "Entered")
        if origin == "Rolled" and name not in character.rolls:
            origin = "Typed"
        sheet.characteristics[name] = Figure(name, (origin, chosen.scores.get(name, 0)))
    missing = [name for name in CHARACTERISTICS if name not in chosen.scores]
    sheet.has_scores = not missing
    if missing:
        which = listed(missing) if chosen.scores else "your characteristics"
        sheet.decide("characteristics.scores", f"Set {which}.")
    elif not chosen.method:
        sheet.decide("characteristics.method", "Say how the scores were set.")
    if chosen.method and rules.methods and chosen.method not in rules.methods:
        allowed = listed((METHOD_NAMES[m].lower() for m in rules.methods), "or")
        sheet.problem(
            "characteristics.method", f"The house rules allow only: {allowed}."
        )
    if rules.species and character.species not in rules.species:
        sheet.problem("species", f"The house rules do not allow a {character.species}.")
    _check_scores(sheet)
    _move_points(sheet)
    _add_extra_points(sheet)
    sheet.scores = {name: f.value for name, f in sheet.characteristics.items()}
    _check_age(sheet)


def allowed_range(sheet: LegendSheet, name: str) -> tuple[int, int]:
    species, character = sheet.species, sheet.character
    if character.characteristics.method in ("roll", "assign"):
        return species.dice_for(name).low, species.dice_for(name).high
    if character.characteristics.method == "points":
        low, high = species.bought_range(name)
        beyond = 3 if character.rules.buy_to_21 else 0
        return low, min(high + beyond, species.limits(name)[1])
    return species.limits(name)


def _check_scores(sheet: LegendSheet) -> None:
    character, species = sheet.character, sheet.species
    chosen = character.characteristics
    for name, score in chosen.scores.items():
        low, high = allowed_range(sheet, name)
        where = f"characteristics.scores.{name}"
        roll = (
            character.rolls.get(name) if chosen.method in ("roll", "assign") else None
        )
        if not low <= score <= high:
            sheet.problem(where, f"{name} must be {low} to {high}, not {score}.")
        elif roll and roll.total != score:
            sheet.problem(where, f"{name} is {score}, but its dice gave {roll.total}.")
    if chosen.method == "points":
        left = sheet.left["Characteristic points"] = species.points_left(chosen.scores)
        sheet.budget("characteristics.scores", left, "characteristic points")


def _move_points(sheet: LegendSheet) -> None:
    character, where = sheet.character, "characteristics.move"
    move = character.characteristics.move
    if not move.points:
        return
    if not character.rules.move_points:
        sheet.problem(where, "Moving points is an option that these rules do not have.")
    elif character.characteristics.method not in ("roll", "assign"):
        sheet.problem(where, "Points can only be moved between rolled scores.")
    elif not (move.source and move.target):
        sheet.decide(where, "Choose where the moved points come from and go.")
    else:
        source = sheet.characteristics[move.source].add("Moved away", -move.points)
        target = sheet.characteristics[move.target].add("Moved here", move.points)
        least = sheet.species.limits(move.source)[0]
        most = sheet.species.dice_for(move.target).high
        if move.points > MOST_MOVED:
            sheet.problem(where, f"At most {MOST_MOVED} points can be moved.")
        elif move.target in ("SIZ", "INT"):
            sheet.problem(where, "Neither SIZ nor INT can gain moved points.")
        elif sheet.has_scores and (source.value < least or target.value > most):
            sheet.problem(
                where, f"A move may take no score below {least} or over {most}."
            )


def _add_extra_points(sheet: LegendSheet) -> None:
    extra, where = sheet.character.characteristics.extra, "characteristics.extra"
    if not sheet.tier.extra:
        if any(extra.values()):
            sheet.problem(where, "A novice has no extra characteristic points.")
        return
    for name, points in extra.items():
        figure = sheet.characteristics[name].add(labelled(sheet.tier.name), points)
        most = sheet.species.limits(name)[1]
        if points and figure.value > most:
            sheet.problem(f"{where}.{name}", f"{name} cannot go above {most}.")
    total = sheet.ask(
        "extra_points", "Extra characteristic points", sheet.tier.extra
    ).total
    if total is not None:
        left = sheet.left["Extra points"] = total - sum(extra.values())
        room = sum(
            sheet.species.limits(name)[1] - figure.value
            for name, figure in sheet.characteristics.items()
        )
        sheet.budget(where, min(left, max(room, 0)), "extra characteristic points")


def _check_age(sheet: LegendSheet) -> None:
    age, tier = sheet.character.age, sheet.tier
    if age is None:
        sheet.decide("age", "Set an age.")
    elif sheet.species.name != "Human":
        return
    elif tier.extra and age < tier.age:
        sheet.problem("age", f"A {tier.name} adventurer is at least {tier.age}.")
    elif not tier.extra and not tier.age <= age <= 20:
        sheet.problem(
            "age", "A novice is 17 to 20. To be older, choose more experience."
        )
