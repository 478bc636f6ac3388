from collections import Counter
from fractions import Fraction
from math import ceil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.legend import d100

SKILL = st.integers(-50, 260)
ROLLS = range(1, 101)


def level(skill, roll):
    """The ruling, read literally. 0 is a critical, and 3 a fumble."""
    if roll == 100 or (roll == 99 and skill < 100):
        return 3
    if roll > 95:
        return 2
    if roll == 1 or roll <= ceil(skill / 10):
        return 0
    return 1 if roll <= max(skill, 5) else 2


@pytest.mark.parametrize(
    "skill, odds",
    [
        (75, "2/25 67/100 23/100 1/50"),
        (102, "11/100 21/25 1/25 1/100"),
        (-20, "1/100 1/25 93/100 1/50"),
    ],
)
def test_known_odds(skill, odds):
    assert list(map(str, d100.odds(skill).values())) == odds.split()


@pytest.mark.parametrize(
    "skill, odds",
    [(75, "5757/10000 3243/10000 1/10"), (120, "8719/10000 981/10000 3/100")],
)
def test_known_opposed_odds(skill, odds):
    assert list(map(str, d100.opposed_odds(skill, 60).values())) == odds.split()


@given(SKILL)
def test_odds_count_the_rolls(skill):
    levels = [level(skill, roll) for roll in ROLLS]
    assert levels == [d100.level(skill, roll) for roll in ROLLS]
    assert list(d100.odds(skill).values()) == [
        Fraction(levels.count(n), 100) for n in range(4)
    ]


@settings(max_examples=40)
@given(SKILL, SKILL, st.booleans())
def test_opposed_odds_count_the_pairs(mine, theirs, equal):
    theirs = mine if equal else theirs
    excess, halves = max(mine, theirs, 100) - 100, Counter()
    ours, others = (
        [(-level(s - excess, r), r, s) for r in ROLLS] for s in (mine, theirs)
    )
    for a in ours:
        for b in others:
            if max(a[0], b[0]) < -1:
                halves["stalemate"] += 2
            else:
                halves.update(["win" if a >= b else "lose", "win" if a > b else "lose"])
    assert d100.opposed_odds(mine, theirs) == {
        n: Fraction(halves[n], 20_000) for n in ("win", "lose", "stalemate")
    }


def test_the_books_examples():
    assert d100.level(102, 100) == d100.FUMBLE
    assert d100.level(58 - 20, 52) == d100.FAILURE
    assert [d100.contest(75, roll, 60, 59) for roll in (71, 54)] == ["win", "lose"]
    assert d100.contest(35, 2, 95, 94) == "win"
    assert d100.levelled(120, 60) == (100, 40)
    assert d100.critical_range(81) == 9
