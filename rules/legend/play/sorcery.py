"""A casting of Sorcery, as Manipulation shapes it."""

from collections.abc import Sequence

from attrs import astuple, frozen

from rules.errors import Refusal
from rules.legend.holdings import KnownSpell
from rules.legend.play import rolls
from rules.legend.play.actor import Who
from rules.legend.sheet import LegendSheet
from rules.legend.terms import share
from rules.sheet import Figure
from rules.values import Count

RANGE_PER_POW = (0, 1, 5, 10, 50, 100, 500, 1000, 5000, 10_000, 15_000)
OVER_AT_ONCE = ("Banish", "Teleport")


@frozen
class Manipulation:
    """The points put into each component."""

    magnitude: Count = 0
    range: Count = 0
    duration: Count = 0
    targets: Count = 0


@frozen
class Plan:
    spells: list[KnownSpell]
    skill: Figure
    strength: int  # steps of 10% of the grimoire's skill, which the effect goes by
    points: int
    most_points: int
    magnitude: int
    metres: int
    minutes: int
    targets: int
    cost: int
    actions: int

    @property
    def reach(self) -> str:
        if self.metres >= 1000:
            return f"{self.metres / 1000:g} km"
        return f"{self.metres} m" if self.metres else "Touch"


def _best(sheet: LegendSheet, name: str) -> KnownSpell:
    known = [
        s
        for s in sheet.spells
        if (s.name, s.tradition) == (name, "sorcery") and s.skill
    ]
    if not known:
        raise Refusal(f"You lack the skill that casts {name}.")
    return max(known, key=lambda spell: sheet.skills[spell.skill].value)


def plan(
    sheet: LegendSheet,
    names: Sequence[str],
    points: Manipulation,
    modifier: int = 0,
    who: Who | None = None,
) -> Plan:
    """A spell in two grimoires takes the better skill; combined spells the worst."""
    spells = [_best(sheet, name) for name in dict.fromkeys(names)]
    if not spells:
        raise Refusal("Choose a spell to cast.")
    grimoire = min(
        (sheet.skills[spell.skill] for spell in spells), key=lambda s: s.value
    )
    extra, power = len(spells) - 1, sheet.scores["POW"]
    if who:  # The sheet may know nothing of the latest wounds.
        skill = rolls.fixed(grimoire.name, who.chance(grimoire.name) + modifier)
    else:
        skill = rolls.chance(sheet, grimoire.name, modifier=modifier)
    raised = len([count for count in astuple(points) if count])
    manipulation = sheet.skills.get("Manipulation")
    return Plan(
        spells=spells,
        skill=skill.add("Combined spells", -10 * extra),
        strength=max(1, share(grimoire.value, 10)),
        points=sum(astuple(points)) + extra,
        most_points=share(manipulation.value, 10) if manipulation else 0,
        magnitude=1 + points.magnitude,
        metres=power
        * (RANGE_PER_POW[min(points.range, 10)] + 5000 * max(0, points.range - 10)),
        minutes=power * (1 + points.duration),
        targets=1 + points.targets,
        cost=1 + raised + extra,
        actions=max(1, raised + min(extra, 1)),
    )
