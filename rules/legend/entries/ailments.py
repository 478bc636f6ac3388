"""Conditions, and the poisons and diseases that bring some of them."""

from typing import Annotated

from attrs import frozen

from rules.book import Entry, Facts
from rules.durations import Unit
from rules.legend.terms import ConditionName, Deed, DiceRoll, Modifier
from rules.names import labelled, listed
from rules.values import Count, Flag, Line, OneOf


@frozen(kw_only=True)
class ConditionKind(Entry):
    helpless: Flag = False  # it stops every deed
    disables: Flag = False  # its limb; or, with none, the whole body
    located: Flag = False
    forbids: tuple[Deed, ...] = ()
    skills: Modifier = 0
    halves_skills: Flag = False
    fighting: Modifier = 0  # to attacks, parries and Evade

    def facts(self) -> Facts:
        return [
            ("Cannot", "act" if self.helpless else listed(self.forbids, "or")),
            (
                "Skills",
                "halved"
                if self.halves_skills
                else f"{self.skills}%"
                if self.skills
                else "",
            ),
            ("Attack and defence", f"{self.fighting}%" if self.fighting else ""),
        ]


@frozen(kw_only=True)
class Span:
    dice: DiceRoll = ""
    unit: Unit = "minutes"

    def __str__(self) -> str:
        unit = self.unit.removesuffix("s") if self.dice == "1" else self.unit
        return f"{self.dice} {unit}"


@frozen(kw_only=True)
class Stage:
    onset: Span = Span()
    at: Annotated[str, OneOf("moment", ("halfway", "the end"))] = ""  # of the duration
    tested: Flag = True
    conditions: tuple[ConditionName, ...] = ()
    local: Flag = False  # the conditions are on the poisoned location
    saps: DiceRoll = ""  # Magic Points

    def __str__(self) -> str:
        what = listed(
            [
                *self.conditions,
                *([f"{self.saps} Magic Points lost"] if self.saps else []),
            ]
        )
        return (
            f"{labelled(what)}, {f'at {self.at}' if self.at else f'after {self.onset}'}"
        )


@frozen(kw_only=True)
class Affliction(Entry):
    kind: Annotated[str, OneOf("kind", ("poison", "disease"))]
    magical: Flag = False
    potency: Count
    resist: Line = "Resilience"
    duration: Span
    # Whether the duration runs from the dose, and not from the first onset.
    from_dose: Flag = False
    repeats: Span = Span()  # how often the first stage is tested again
    shaken_off: Flag = False  # one test won ends it
    stages: tuple[Stage, ...]

    def facts(self) -> Facts:
        return [
            ("Potency", f"{self.potency}, against {self.resist}"),
            *(("Brings", str(stage)) for stage in self.stages),
            ("Lasts", str(self.duration)),
            ("Tested again", f"every {self.repeats}" if self.repeats.dice else ""),
        ]
