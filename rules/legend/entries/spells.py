"""Spells of the three traditions."""

from typing import Annotated

from attrs import frozen

from rules.book import Facts
from rules.legend.entries.powers import Power
from rules.legend.entries.shelves import Shelves
from rules.names import counted, key
from rules.values import Flag, Line, Whole, described

DIVINE_RANKS = ("Lay Member", "Initiate", "Acolyte", "Priest", "High Priest")


@frozen(kw_only=True)
class Spell(Power):
    specialised: Flag = described(False, "Takes a subject, as in Detect (Gold)")
    traits: tuple[Line, ...] = described(
        (), "Traits", "Muster acts on Duration 5 (in minutes) and Resist (Persistence)."
    )

    suggestions = ()

    def facts(self) -> Facts:
        return [("Cost", self.cost()), ("Traits", ", ".join(self.traits))]

    def trait(self, name: str) -> str | None:
        """What follows a trait's name, or None if the spell lacks the trait."""
        for trait in self.traits:
            if key(trait).startswith(key(name)):
                return trait[len(name) :].strip(" ()")
        return None

    def cost(self) -> str:
        return "1 Magic Point, and 1 for each thing manipulated"


@frozen(kw_only=True)
class CommonSpell(Spell):
    magnitude: Annotated[int, Whole(1, 99)] = 1
    progressive: Flag = described(
        False, "Progressive: it can be learnt at higher Magnitudes"
    )
    everyone: Flag = described(False, "Every culture teaches it")

    def cost(self) -> str:
        if self.progressive:
            return "1 Magic Point for each Magnitude"
        return counted(self.magnitude, "Magic Point")

    def caution(self, book: Shelves) -> str:
        taught = self.everyone or any(
            self.name in c.spells for c in book.shelves["cultures"].values()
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

    def cost(self) -> str:
        return "No Magic Points. It holds 1 dedicated POW"

    def facts(self) -> Facts:
        return [("Rank", DIVINE_RANKS[self.rank]), *super().facts()]
