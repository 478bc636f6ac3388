"""Spells of the three traditions."""

from typing import Annotated, Any

from attrs import frozen

from rules.book import Entry, Facts
from rules.values import Flag, Line, Whole, described

DIVINE_RANKS = ("Lay Member", "Initiate", "Acolyte", "Priest", "High Priest")


@frozen(kw_only=True)
class Spell(Entry):
    specialised: Flag = described(False, "Takes a subject, as in Detect (Gold)")
    traits: tuple[Line, ...] = ()

    suggestions = ()

    def facts(self) -> Facts:
        return [("Traits", ", ".join(self.traits))]


@frozen(kw_only=True)
class CommonSpell(Spell):
    magnitude: Annotated[int, Whole(1, 99)] = 1
    progressive: Flag = described(
        False, "Progressive: it can be learnt at higher Magnitudes"
    )
    everyone: Flag = described(False, "Every culture teaches it")

    def caution(self, book: Any) -> str:
        taught = self.everyone or any(
            self.name in c.spells for c in book.cultures.values()
        )
        return (
            ""
            if taught
            else f"No culture teaches {self.name}, so it can only be learnt in play."
        )

    def facts(self) -> Facts:
        growth = " or more" if self.progressive else ""
        return [("Magnitude", f"{self.magnitude}{growth}"), *super().facts()]


@frozen(kw_only=True)
class DivineSpell(Spell):
    rank: Annotated[int, Whole(1, 4)] = described(
        1, "Rank", "1 Initiate, 2 Acolyte, 3 Priest, 4 High Priest."
    )

    def facts(self) -> Facts:
        return [("Rank", DIVINE_RANKS[self.rank]), *super().facts()]
