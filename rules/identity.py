"""Each thing owned has a number of its own, so that two of one name stay apart."""

from collections.abc import Iterable
from typing import Annotated

from rules.values import Whole

Identity = Annotated[int, Whole(0, 999_999)]


def numbered(ids: Iterable[int], first: int = 1) -> list[int]:
    """The ids, with a new one in place of each that is missing or repeated."""
    given = list(ids)
    fresh = max([first - 1, *given])
    taken, result = set(range(first)), []
    for number in given:
        if number in taken:
            number = fresh = fresh + 1
        taken.add(number)
        result.append(number)
    return result


def tag(name: str, number: int) -> str:
    """How the state of play refers to one thing. A bare name means all of them."""
    return f"{name[:190]} #{number}"
