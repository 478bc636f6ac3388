"""Spells of the three traditions."""

from typing import Annotated

from attrs import frozen

from rules.book import Entry, Facts
from rules.values import Flag, Line, Whole

DIVINE_RANKS = ("Lay Member", "Initiate", "Acolyte", "Priest", "High Priest")


@frozen(kw_only=True)
class Spell(Entry):
    specialised: Flag = False
    traits: tuple[Line, ...] = ()

    suggestions = ()

    def facts(self) -> Facts:
        return [("Traits", ", ".join(self.traits))]


@frozen(kw_only=True)
class CommonSpell(Spell):
    magnitude: Annotated[int, Whole(1, 99)] = 1
    progressive: Flag = False
    everyone: Flag = False

    def facts(self) -> Facts:
        growth = " or more" if self.progressive else ""
        return [("Magnitude", f"{self.magnitude}{growth}"), *super().facts()]


@frozen(kw_only=True)
class DivineSpell(Spell):
    rank: Annotated[int, Whole(1, 4)] = 1

    def facts(self) -> Facts:
        return [("Rank", DIVINE_RANKS[self.rank]), *super().facts()]
