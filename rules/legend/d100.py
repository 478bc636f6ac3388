"""Skill tests: reading a roll, and the exact odds."""

from bisect import bisect_left
from fractions import Fraction
from functools import lru_cache

from rules.legend.terms import share

LEVELS = ("critical", "success", "failure", "fumble")
CRITICAL, SUCCESS, FAILURE, FUMBLE = range(4)
_PERCENT = [Fraction(count, 100) for count in range(101)]


def critical_range(skill: int) -> int:
    return share(max(skill, 0), 10)


@lru_cache(maxsize=1024)
def bands(skill: int) -> tuple[int, int, int]:
    """The highest roll that is a critical, a success and a mere failure."""
    succeeds = min(max(skill, 5), 95)
    return min(max(critical_range(skill), 1), succeeds), succeeds, 98 + (skill >= 100)


def level(skill: int, roll: int) -> int:
    return bisect_left(bands(skill), roll)


def percentages(skill: int) -> tuple[int, int, int, int]:
    critical, succeeds, fails = bands(skill)
    return critical, succeeds - critical, fails - succeeds, 100 - fails


def odds(skill: int) -> dict[str, Fraction]:
    return {name: _PERCENT[count] for name, count in zip(LEVELS, percentages(skill))}


def levelled(skill: int, other: int) -> tuple[int, int]:
    """Opposed skills, after any excess over 100 comes off both."""
    excess = max(skill, other, 100) - 100
    return skill - excess, other - excess


def contest(skill: int, roll: int, other: int, other_roll: int) -> str:
    """`win`, `lose`, `stalemate`, or `tie` when it takes a coin."""
    if skill > 100 or other > 100:
        skill, other = levelled(skill, other)
    mine, theirs = level(skill, roll), level(other, other_roll)
    if mine > SUCCESS and theirs > SUCCESS:
        return "stalemate"
    lead = theirs - mine or roll - other_roll or skill - other
    if not lead:
        return "tie"
    return "win" if lead > 0 else "lose"


def opposed_odds(skill: int, other: int) -> dict[str, Fraction]:
    skill, other = levelled(skill, other)
    critical, succeeds, _ = bands(skill)
    other_critical, other_succeeds, _ = bands(other)
    # Counted in halves of the 10,000 pairs of rolls, since a coin splits some.
    tie = 1 + (skill > other) - (skill < other)
    halves = 2 * succeeds * (100 - other_succeeds)
    halves += 2 * critical * (other_succeeds - other_critical)
    for mine, theirs in (
        ((1, critical), (1, other_critical)),
        ((critical + 1, succeeds), (other_critical + 1, other_succeeds)),
    ):
        higher, equal = _compare_bands(*mine, *theirs)
        halves += 2 * higher + tie * equal
    stalemates = 2 * (100 - succeeds) * (100 - other_succeeds)
    return {
        "win": Fraction(halves, 20_000),
        "lose": Fraction(20_000 - halves - stalemates, 20_000),
        "stalemate": Fraction(stalemates, 20_000),
    }


def _compare_bands(
    low: int, high: int, their_low: int, their_high: int
) -> tuple[int, int]:
    """Of all pairs of rolls from two bands: how many mine is higher in, and equal."""
    first, last = max(low, their_low), min(high, their_high)
    equal = max(0, last - first + 1)
    inside = equal * (first + last - 2 * their_low) // 2
    above = max(0, high - max(low - 1, their_high)) * (their_high - their_low + 1)
    return inside + above, equal
