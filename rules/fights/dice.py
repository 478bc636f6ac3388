"""Dice for fights: named ones that a move may give, and quick ones for forecasts."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from rules.dice import Roll, Roller, Throw, parse
from rules.errors import Refusal
from rules.names import key

WHOLE = "result"  # as a throw's dice: the number was given whole


class ImpossibleDie(Refusal):
    def __init__(self, label: str, sides: int, face: int) -> None:
        super().__init__(f"The die “{label}” is a D{sides}, which cannot show {face}.")
        self.label = label


class NamedDice(Roller):
    """Takes the faces given under a roll's label. With no `random`, it rolls none."""

    def __init__(self, random: Random | None) -> None:
        super().__init__(random)  # type: ignore[arg-type]
        self.may_roll = random is not None
        self.given: dict[str, list[int]] = {}
        self.label = ""
        # Dice to roll a second time, each with what pays for that.
        self.again: dict[str, Callable[[str], None]] = {}

    def give(self, dice: Mapping[str, Sequence[int]]) -> None:
        """Starts a move."""
        self.given = {key(name): list(faces) for name, faces in dice.items()}
        self.throws, self.again = [], {}

    def roll(self, text: str, label: str) -> Roll:
        self.label, self.typed = label, self.given.get(key(label), [])
        rolled = super().roll(text, label)
        if pay := self.again.pop(key(label), None):
            pay(label)
            rolled = super().roll(text, label)
        self.typed = []
        return rolled

    def stated(self, label: str) -> int | None:
        throw = self._standing(label, WHOLE)
        if throw is None and self.given.get(key(label)):
            throw = Throw(label, WHOLE, [self.given[key(label)].pop(0)], 1)
        if throw is None:
            if not (self.may_roll or self.given.get("plus")):
                raise _missing(label, "")
            return None
        self.throws.append(throw)
        return throw.faces[0]

    def _face(self, sides: int) -> int:
        if self.typed and not 0 <= self.typed[0] <= sides:
            raise ImpossibleDie(self.label.lower(), sides, self.typed[0])
        if self.typed or self.may_roll:
            return super()._face(sides)
        if self.label == "Coin":  # A tie then goes by the order of the file.
            return 1
        raise _missing(self.label, f", a D{sides},")


def _missing(label: str, kind: str) -> Refusal:
    return Refusal(
        f"The die “{label.lower()}”{kind} is missing. Give it under dice, or give a"
        " seed."
    )


class QuickDice(Roller):
    """Rolls just what a `Roller` would from the same `random`, and notes nothing."""

    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self.fraction = random.random

    def die(self, sides: int, label: str) -> int:
        return int(self.fraction() * sides) + 1

    def total(self, text: str, label: str) -> int:
        dice = parse(text)
        total = dice.bonus
        for sides in dice.sides:
            if sides > 0:
                total += int(self.fraction() * sides) + 1
            else:
                total -= int(self.fraction() * -sides) + 1
        return total
