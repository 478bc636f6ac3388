"""Rolling a skill: simple and opposed tests."""

from rules.dice import Roller
from rules.errors import Refusal
from rules.legend import d100
from rules.legend.sheet import LegendSheet
from rules.sheet import Figure

OVERLOAD_PENALTY = -20


def chance(
    sheet: LegendSheet,
    skill: Figure,
    difficulty: str = "Routine",
    modifier: int = 0,
    augment: str = "",
) -> Figure:
    """A skill or an attack, with every modifier that applies now."""
    held = sheet.skills.get(skill.name)
    parts = [(skill.name, skill.value)] if skill is held else skill.parts
    total = Figure(skill.name, *parts, form="{}%")
    total.add(sheet.character.play.fatigue, sheet.now["skill_modifier"].value)
    if sheet.overloaded and (held is None or held.entry.physical):
        total.add("Overloaded", OVERLOAD_PENALTY)
    total.add(difficulty, sheet.book.difficulties[difficulty].modifier)
    if augment and augment != skill.name:
        total.add(
            f"Helped by {augment}", d100.critical_range(sheet.skills[augment].value)
        )
    return total.add("Other modifiers", modifier)


def roll(skill: Figure, roller: Roller) -> tuple[int, str]:
    """The level of success, and the words for it."""
    rolled = roller.total("1D100", skill.name)
    level = d100.level(skill.value, rolled)
    return level, f"{skill.name} {skill}: rolled {rolled:02}, {d100.LEVELS[level]}"


def oppose(
    skill: Figure, other: Figure, roller: Roller, other_roll: int | None = None
) -> tuple[str, str]:
    """`win`, `lose` or `stalemate`, and the words for it."""
    mine = roller.total("1D100", skill.name)
    theirs = other_roll or roller.total("1D100", other.name)
    result = d100.contest(skill.value, mine, other.value, theirs)
    if result == "tie":
        result = "win" if roller.total("1D2", "Coin") == 2 else "lose"
    levels = map(d100.level, d100.levelled(skill.value, other.value), (mine, theirs))
    my_level, their_level = (d100.LEVELS[level] for level in levels)
    verdict = {"win": "Won", "lose": "Lost", "stalemate": "Stalemate"}[result]
    return (
        result,
        f"{skill.name} {skill} ({mine:02}, {my_level}) against "
        f"{other.name} {other} ({theirs:02}, {their_level}). {verdict}",
    )


def spend_hero_points(sheet: LegendSheet, points: int = 1) -> None:
    have = sheet.attributes["hero_points"].value
    if points > have:
        raise Refusal(f"That takes more Hero Points than the {have} you have.")
    sheet.character.play.hero_points -= points
