"""Body plans: which hit locations a creature has, and what a wound there means."""

import re
from typing import Annotated

from attrs import Factory, frozen

from rules.book import Entry, Facts
from rules.errors import Unreadable, quoted
from rules.legend.terms import Location, Modifier
from rules.names import labelled
from rules.values import LINE, Brief, Count, Flag, OneOf, Resolver, Spec

VITAL_PARTS = ("head", "body")
Part = Annotated[str, OneOf("part", (*VITAL_PARTS, "arm", "leg", "limb"))]


@frozen
class D20Range(Spec):
    def read(self, text: str, names: Resolver | None = None) -> str:
        found = re.fullmatch(r"(\d\d?)(?: ?(?:[-–—−]|to) ?(\d\d?))?", LINE.read(text))
        low, high = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= low <= high <= 20:
            raise Unreadable(f"{quoted(text)} is not a range on a D20, such as 4-6.")
        return f"{low}-{high}" if low < high else str(low)


def faces(d20: str) -> range:
    low, _, high = d20.partition("-")
    return range(int(low), int(high or low) + 1)


@frozen(kw_only=True)
class HitLocation(Entry):
    part: Part
    bonus: Modifier = 0  # Hit Points beyond a fifth of CON+SIZ


@frozen(kw_only=True)
class Outline:
    """A location's shape on a figure 100 wide and 150 tall, and its number's place."""

    path: Brief
    x: Count
    y: Count


@frozen(kw_only=True)
class BodyPlan(Entry):
    locations: dict[Location, Annotated[str, D20Range()]]
    four_legged: Flag = False
    outlines: dict[Location, Outline] = Factory(dict)

    def facts(self) -> Facts:
        by_roll = sorted(self.locations.items(), key=lambda pair: faces(pair[1]).start)
        return [(d20.replace("-", "–"), labelled(name)) for name, d20 in by_roll]
