"""Dice expressions, and a roller that remembers every die."""

import re
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Annotated, NamedTuple

from attrs import Factory, define, frozen

from rules.errors import Refusal, Unreadable, quoted
from rules.values import LINE, Resolver, Spec, Whole

MOST_DICE = 100
_TERM = r"(?:\d{0,3}D[1-9]\d{0,2}|\d{1,4})"
_EXPRESSION = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*")


@frozen
class Dice:
    text: str
    sides: tuple[int, ...]  # one a die; negative for a die that is taken away
    bonus: int
    low: int
    high: int


@lru_cache(maxsize=512)
def parse(text: str) -> Dice:
    """Reads `2d6 + 6`, `1D8+1-1D4` or a plain number."""
    compact = re.sub(r" ?([+-]) ?", r"\1", re.sub("[−–]", "-", LINE.read(text))).upper()
    if not _EXPRESSION.fullmatch(compact):
        raise Unreadable(f"{quoted(text)} is not dice. Write them like 2D6+1.")
    sides: list[int] = []
    bonus = 0
    for term in re.findall(r"[+-]?[^+-]+", compact):
        sign = -1 if term[0] == "-" else 1
        count, is_dice, faces = term.lstrip("+-").partition("D")
        if is_dice:
            sides += [sign * int(faces)] * int(count or 1)
        else:
            bonus += sign * int(count)
        if len(sides) > MOST_DICE:
            raise Unreadable(f"{quoted(text)} has more than {MOST_DICE} dice.")
    low = bonus + sum(min(side, 1) for side in sides)
    high = bonus + sum(max(side, -1) for side in sides)
    return Dice(compact, tuple(sides), bonus, low, high)


@frozen
class DiceText(Spec):
    def read(self, text: str, names: Resolver | None = None) -> str:
        return parse(text).text


@frozen
class Faces(Spec):
    """What real dice showed, in the order that they are called for."""

    def read(self, text: str, names: Resolver | None = None) -> list[int]:
        return [Whole(0, 999).read(n) for n in re.findall(r"[^ ,;]+", LINE.read(text))]


@define
class Roll:
    """A stored roll. It has no faces if the player typed the result."""

    shorthand = "total"

    total: Annotated[int, Whole(-9999, 9999)]
    faces: list[Annotated[int, Whole(1, 999)]] = Factory(list)


class Throw(NamedTuple):
    label: str
    text: str
    faces: list[int]
    typed: int = 0  # how many of the faces


class Roller:
    """Rolls dice, taking any typed faces first, and notes each roll for the log."""

    def __init__(self, random: Random, typed: Sequence[int] = ()) -> None:
        self.random = random
        self.typed = list(typed)
        self.throws: list[Throw] = []
        # When an action is done again, these stand. One with no faces is thrown anew.
        self.standing: list[Throw] = []

    def roll(self, text: str, label: str) -> Roll:
        dice = parse(text)
        throw = self._standing(label, dice.text)
        if not (throw and throw.faces):
            typed = min(len(self.typed), len(dice.sides))
            faces = [self._face(abs(side)) for side in dice.sides]
            throw = Throw(label, dice.text, faces, typed)
        if throw.faces:
            self.throws.append(throw)
        signed = (f if side > 0 else -f for f, side in zip(throw.faces, dice.sides))
        return Roll(dice.bonus + sum(signed), throw.faces)

    def total(self, text: str, label: str) -> int:
        return self.roll(text, label).total

    def die(self, sides: int, label: str) -> int:
        return self.total(f"1D{sides}", label)

    def stated(self, label: str) -> int | None:
        """The whole result of a roll of several dice, if someone has given it."""
        return None

    def _standing(self, label: str, text: str) -> Throw | None:
        for index, throw in enumerate(self.standing):
            if (throw.label, throw.text) == (label, text):
                return self.standing.pop(index)
        return None

    def _face(self, sides: int) -> int:
        if not self.typed:
            return int(self.random.random() * sides) + 1
        face = self.typed.pop(0)
        if face == 0 and sides in (10, 100):
            return sides
        if not 1 <= face <= sides:
            raise Refusal(f"A D{sides} cannot show {face}.")
        return face

    def log(self) -> str:
        """Every die rolled. Refuses typed faces that no roll called for."""
        if self.typed:
            raise Refusal(
                f"You typed more dice than this takes: {self.typed[0]} is spare."
            )
        return " · ".join(
            f"{label} {text}: "
            + ", ".join(
                f"{face} (typed)" if index < typed else str(face)
                for index, face in enumerate(faces)
            )
            for label, text, faces, typed in self.throws
        )
