from collections import Counter
from fractions import Fraction
from math import sqrt
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import Roller
from rules.dnet import odds, tasks
from rules.errors import Refusal
from tests.helpers import dice

# One die, followed for twelve tens: short of the whole by a million millionth.
DIE = {
    10 * tens + unit: 0.1 ** (tens + 1) for tens in range(12) for unit in range(1, 10)
}
ROLL = Counter()
for plus, p in DIE.items():
    for minus, q in DIE.items():
        ROLL[plus - minus] += p * q
NEAR = st.integers(-12, 12)


def test_the_table():
    found = [str(odds.task(1, td)) for td in (-5, 0, 5, 10, 15, 20)]
    assert found == "59/66 62/99 79/330 31/495 79/3300 31/4950".split()


@given(st.integers(-60, 60))
def test_one_roll_against_a_long_sum(target):
    assert float(odds.at_least(target)) == pytest.approx(
        sum(p for v, p in ROLL.items() if v >= target), abs=1e-10
    )


@given(st.integers(-1500, 1500))
def test_the_roll_is_symmetric_and_never_certain(target):
    assert odds.at_least(target) + odds.at_least(1 - target) == 1
    assert 0 < odds.at_least(target + 1) < odds.at_least(target) < 1


@given(NEAR, NEAR, NEAR)
def test_two_rolls_against_a_long_sum(total, first, second):
    def then(margin):
        return float(odds.task(total + margin, second))

    carried = sum(
        p * then(v + total - first) for v, p in ROLL.items() if v + total >= first
    )
    assert float(odds.extended(total, (first, second), True)) == pytest.approx(
        carried, abs=1e-9
    )
    meditated = sum(p * then(v + first - second) for v, p in ROLL.items())
    assert float(odds.meditated(first, total, second)) == pytest.approx(
        meditated, abs=1e-9
    )


@pytest.mark.parametrize(
    "total, tds", [(0, [0, 0, 0]), (6, [0, 10, 15, -5]), (2, [5] * 6)]
)
def test_many_carried_stages_against_a_long_sum(total, tds):
    margins = {0: 1.0}
    for td in tds:
        reached = Counter()
        for margin, p in margins.items():
            for roll, q in ROLL.items():
                reached[margin + roll + total - td] += p * q
        margins = {margin: p for margin, p in reached.items() if margin >= 0}
    assert float(odds.extended(total, tuple(tds), True)) == pytest.approx(
        sum(margins.values()), abs=1e-9
    )


@given(NEAR)
def test_grades_share_out_the_rolls(total):
    bands = {
        "Bonus": (10, 999),
        "Success": (1, 9),
        "Partial": (-1, 0),
        "Failure": (-9, -2),
        "Mishap": (-999, -10),
    }
    graded = odds.graded(total, 5)
    assert sum(graded.values()) == 1
    for name, (low, high) in bands.items():
        assert float(graded[name]) == pytest.approx(
            sum(p for v, p in ROLL.items() if low <= v + total - 5 <= high), abs=1e-9
        )
        assert tasks.grade(low) == tasks.grade(high) == name


@pytest.mark.parametrize(
    "task",
    [
        tasks.Task(3, 5),
        tasks.Task(8, 6),
        tasks.composite([4, 7, 6], 0),
        tasks.Cooperative([1, 3, -2], 10),
        tasks.Extended(6, [0, 5, 5]),
        tasks.Extended(6, [0, 10, 15], True),
        tasks.Meditated(4, 2, 5),
    ],
    ids=repr,
)
def test_a_simulation_agrees(task):
    random, runs, chance = Random(1), 8000, float(task.chance())
    won = sum(task.attempt(Roller(random)).success for _ in range(runs))
    assert abs(won / runs - chance) < 4 * sqrt(chance * (1 - chance) / runs)


@pytest.mark.parametrize("quality", [1, 3, 5, 8])
def test_quality_checks_agree(quality):
    roller, runs = Roller(Random(2)), 6000
    results = Counter(
        tasks.quality_result(quality, tasks.quality_roll(quality, roller))
        for _ in range(runs)
    )
    for name, chance in tasks.quality_odds(quality).items():
        assert results[name] / runs == pytest.approx(float(chance), abs=0.025)


def test_extremes_are_answered_or_refused():
    assert odds.task(-1000, 1000) < Fraction(1, 10**199)
    with pytest.raises(Refusal):
        odds.task(0, 10**9)


@pytest.mark.parametrize(
    "faces, value", [((10, 2, 3), 11), ((7, 10, 3), -6), ((10, 10, 10, 3, 1), 8)]
)
def test_the_books_dice(faces, value):
    roller = dice(*faces)
    assert (tasks.roll(roller).value, roller.typed) == (value, [])
