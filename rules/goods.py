"""Things and coins that pass between characters, or lie in the party's stash."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Protocol

from attrs import Factory, evolve, frozen

from rules.actions import Action
from rules.errors import Refusal
from rules.values import Line, Whole

Amount = Annotated[int, Whole(-(10**12), 10**12)]


@frozen(kw_only=True)
class Lot:
    """Some number of one thing. With no name it is money, in the smallest coin."""

    name: Line = ""
    count: Amount = 1
    figures: dict[Line, Line] = Factory(dict)  # all that its next owner needs to know

    def times(self, count: int) -> "Lot":
        return evolve(self, count=count)

    def is_like(self, other: "Lot") -> bool:
        return (self.name, self.figures) == (other.name, other.figures)


class Goods(Protocol):
    """A game's way of owning things."""

    def owned(self, sheet: Any) -> list[Lot]:
        """All that could be given away, money first."""

    def made_with(self, sheet: Any) -> list[Lot]:
        """The arms and armour in a creature's figures, which it does not own as
        such."""

    def giving(self, lot: Lot) -> Action:
        ...

    def getting(self, lot: Lot) -> Action:
        ...

    def read(self, text: str, book: Any) -> Lot:
        """A line of loot, such as `50 SP` or `Dagger × 2`."""

    def read_money(self, text: str) -> int:
        ...

    def describe(self, lot: Lot) -> str:
        ...

    def least_share(self, amount: int, people: int) -> int:
        """Each one's even share of some money."""


def merged(lots: Iterable[Lot]) -> list[Lot]:
    """One lot of each thing."""
    found: dict[object, Lot] = {}
    for lot in lots:
        mark = (lot.name, *sorted(lot.figures.items()))
        found[mark] = lot.times(lot.count + found[mark].count) if mark in found else lot
    return list(found.values())


def named_count(lot: Lot) -> str:
    return lot.name if lot.count == 1 else f"{lot.name} × {lot.count:,}"


def need_enough(owned: list[Lot], lot: Lot, what: str, owner: str) -> None:
    if lot.count < 1:
        raise Refusal("Give an amount above nothing.")
    if sum(each.count for each in owned if each.is_like(lot)) < lot.count:
        raise Refusal(f"{owner} does not have {what}.")


def without_bullet(line: str) -> str:
    return re.sub(r"^[-*•–] ", "", line)


def counted_name(text: str) -> tuple[str, int]:
    """`Dagger × 2`, `Dagger x2` or `2 Dagger`, as a name and a number."""
    if found := re.fullmatch(r"(.+?) ?(?:×| [xX]) ?(\d{1,4})", text):
        return found[1], int(found[2])
    if found := re.fullmatch(
        r"(\d{1,4}) ?[×xX]? (?!(?:feet|ft|metres|m|yards)\b)(.+)", text
    ):
        return found[2], int(found[1])
    return text, 1
