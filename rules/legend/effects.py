"""Stages of `derive` that make spells at work into named parts of the numbers."""

from collections.abc import Iterator

from rules.legend import gains
from rules.legend.entries.powers import EVERY_SKILL
from rules.legend.holdings import HeldSkill
from rules.legend.sheet import LegendSheet
from rules.legend.state import Bonus, Effect
from rules.legend.terms import share
from rules.names import key
from rules.sheet import Figure

# Other spells can at most double a characteristic.
NEW_BODIES = ("Beast Form", "Shapechange")


def bonuses(sheet: LegendSheet, does: str) -> Iterator[tuple[Effect, Bonus]]:
    for effect in sheet.character.play.effects:
        for bonus in effect.bonuses:
            if bonus.does == does:
                yield effect, bonus


def size(bonus: Bonus, figure: int) -> int:
    """What a bonus adds to a figure. A share of it rounds the result up."""
    return bonus.amount + share(figure * bonus.percent, 100)


def add_all(sheet: LegendSheet, does: str, figure: Figure, least: int = 0) -> Figure:
    for effect, bonus in bonuses(sheet, does):
        floor = min(least, figure.value) - figure.value
        figure.add(effect.label, max(size(bonus, figure.value), floor))
    return figure


def helps(bonus: Bonus, skill: HeldSkill) -> bool:
    """A characteristic stands for every skill that starts from it."""
    return any(
        key(name) == EVERY_SKILL
        or skill.matches(name)
        or name.upper() in skill.entry.base
        for name in bonus.of
    )


def apply(sheet: LegendSheet) -> None:
    if sheet.character.play.effects:
        _characteristics(sheet)
        _skills(sheet)


def _characteristics(sheet: LegendSheet) -> None:
    natural = dict(sheet.scores)
    for effect, bonus in bonuses(sheet, "characteristic"):
        for name, figure in sheet.characteristics.items():
            if key(name) in map(key, bonus.of):
                score = max(1, figure.value + size(bonus, figure.value))
                if effect.name.partition(" (")[0] not in NEW_BODIES:
                    score = min(score, 2 * natural[name])
                figure.add(effect.label, score - figure.value)
        gains.follow_characteristics(sheet, effect.label)


def _skills(sheet: LegendSheet) -> None:
    found = list(bonuses(sheet, "skill"))
    for skill in sheet.skills.values() if found else ():
        parts = [(e, size(b, skill.value)) for e, b in found if helps(b, skill)]
        boons = [part for part in parts if part[1] > 0 and part[0].magnitude]
        if any(effect.sole for effect, _ in boons):
            best = max(boons, key=lambda part: part[1])
            parts = [part for part in parts if part is best or part not in boons]
        for effect, amount in parts:
            skill.add(effect.label, amount)
