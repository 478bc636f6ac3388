"""What wounds, conditions and spells keep someone from doing, and at what penalty."""

from collections.abc import Mapping

from rules.legend.entries.ailments import ConditionKind
from rules.legend.holdings import Spot
from rules.legend.state import Condition, Play
from rules.legend.terms import share
from rules.names import key

CRAWL = 1  # metres


class Hindrance:
    __slots__ = (
        *("conditions", "helpless", "forbidden", "disabled"),
        *("halved", "skills", "fighting"),
    )

    def __init__(
        self, play: Play, spots: Mapping[str, Spot], kinds: Mapping[str, ConditionKind]
    ) -> None:
        self.conditions = play.conditions[:]
        self.helpless = ""  # the condition that stops every deed
        self.forbidden: dict[str, str] = {}  # a deed, and why
        self.disabled: list[str] = []  # limbs
        self.halved = ""  # the condition that halves every skill
        self.skills = 0  # to every skill
        self.fighting = 0  # to attacks, parries and Evade, on top of that
        for location, damage in play.damage.items():
            if location in spots and damage >= spots[location].major_at:
                self._add_major_wound(play, location, spots[location])
        for condition in self.conditions:
            if not condition.location or condition.location in spots:
                self._add(condition, kinds[condition.name], spots)
        for effect in play.effects:
            for bonus in effect.bonuses:
                for deed in bonus.of if bonus.does == "forbid" else ():
                    self.forbidden.setdefault(key(deed), f"under {effect.name}")

    def _add_major_wound(self, play: Play, location: str, spot: Spot) -> None:
        """These last just as long as the wound does."""
        if location in play.maimed:
            self.conditions.append(Condition("maimed", location))
        else:
            if location not in play.overruled:
                self.conditions.append(Condition("incapacitated", location))
            if location in play.stable:
                self.conditions.append(Condition("stable", location))
        if not spot.vital:
            self.disabled.append(location)

    def _add(
        self, condition: Condition, kind: ConditionKind, spots: Mapping[str, Spot]
    ) -> None:
        location = condition.location
        if kind.disables and location and not spots[location].vital:
            if location not in self.disabled:
                self.disabled.append(location)
        elif kind.helpless or kind.disables:
            if self.helpless not in ("dead", "unconscious") or kind.name == "dead":
                self.helpless = "in agony" if kind.name == "agony" else kind.name
        for deed in kind.forbids:
            self.forbidden.setdefault(deed, kind.name)
        self.skills += kind.skills + condition.modifier
        self.fighting += kind.fighting
        if kind.halves_skills:
            self.halved = kind.name


def lamed(movement: int, four_legged: bool) -> int:
    """What is left of Movement with one more leg out of use."""
    return min(movement, share(movement, 2) if four_legged else CRAWL)
