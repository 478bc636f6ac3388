"""Exact odds for d10-d10*.

A die that is rolled again on a 10 shows 10K + U, where K counts the tens and U is
1 to 9. So the roll is 10J + V. J = K₁ − K₂ is j with chance 9/11 · 10^−|j|, and
V = U₁ − U₂ is v with chance (9 − |v|) / 81. The infinite sums are all in J, and
are geometric.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import prod

from rules.chances import percent
from rules.errors import Refusal

FARTHEST = 2000
FARTHEST_CARRIED = 60
MOST_STAGES = 6
GRADES = (
    ("Bonus", 10),
    ("Success", 1),
    ("Partial", -1),
    ("Failure", -9),
    ("Mishap", None),
)
_UNITS = {v: 9 - abs(v) for v in range(-8, 9)}
_TWO_UNITS = {
    total: sum(ways * _UNITS.get(total - v, 0) for v, ways in _UNITS.items())
    for total in range(-16, 17)
}
TENTH = Fraction(1, 10)


def _reach(
    target: int, units: dict[int, int], tail: Callable[[int], Fraction]
) -> Fraction:
    if abs(target) > FARTHEST:
        raise Refusal(f"Muster gives odds for totals within {FARTHEST:,} of the TD.")
    by_tens: dict[int, int] = {}
    for value, ways in units.items():
        tens = -((value - target) // 10)
        by_tens[tens] = by_tens.get(tens, 0) + ways
    # The tens are symmetric about 0, so a tail from below 1 is a complement.
    chance = sum(
        w * (tail(m) if m > 0 else 1 - tail(1 - m)) for m, w in by_tens.items()
    )
    return Fraction(chance, sum(units.values()))


def at_least(target: int) -> Fraction:
    """The chance that one roll is `target` or more."""
    return _reach(target, _UNITS, lambda m: Fraction(10, 11 * 10**m))


def two_at_least(target: int) -> Fraction:
    """The same for two rolls added. Their tens are j with chance
    81/121 · 10^−|j| · (|j| + 101/99)."""
    return _reach(
        target, _TWO_UNITS, lambda m: Fraction(10 * (99 * m + 112), 1331 * 10**m)
    )


def task(total: int, td: int) -> Fraction:
    return at_least(td - total)


def task_percent(total: int, td: int) -> str:
    """For a label. Far out, one more point no longer shows."""
    return percent(at_least(min(max(td - total, -100), 100)))


def graded(total: int, td: int) -> dict[str, Fraction]:
    odds, better = {}, Fraction(0)
    for name, least in GRADES:
        reached = Fraction(1) if least is None else task(total, td + least)
        odds[name], better = reached - better, reached
    return odds


def eased_td(td: int, people: int) -> int:
    """The TD that each faces in a co-operative task."""
    return td - (people - 1)


def cooperative(totals: Sequence[int], td: int) -> Fraction:
    eased = eased_td(td, len(totals))
    return 1 - Fraction(prod(1 - task(total, eased) for total in totals))


def meditated(meditation: int, total: int, td: int) -> Fraction:
    """A task that first gains, or loses, the margin of a meditation."""
    return two_at_least(2 * td - meditation - total)


@lru_cache(maxsize=64)
def extended(total: int, tds: tuple[int, ...], carry: bool) -> Fraction:
    """The chance that every stage succeeds. With `carry`, each adds the last margin."""
    if not 1 <= len(tds) <= MOST_STAGES:
        raise Refusal(f"An extended task has 1 to {MOST_STAGES} stages.")
    if not carry or len(tds) == 1:
        return Fraction(prod(task(total, td) for td in tds))
    shifts = [total - td for td in tds]
    if any(abs(shift) > FARTHEST_CARRIED for shift in shifts):
        raise Refusal(
            f"Carried margins need each TD within {FARTHEST_CARRIED} of the total."
        )
    # Far enough out, the chance of each margin is a polynomial over a power of ten.
    terms = len(tds) + 1
    size = sum(abs(shift) + 18 for shift in shifts) + 10 * (terms + 1)
    margins = [Fraction(1), *[Fraction(0)] * size]
    for shift in shifts:
        margins = _next_margins(margins, shift, terms)
    beyond = (_tail(margins[unit::10], terms, Fraction(1)) for unit in range(10))
    return sum([*margins, *beyond], Fraction(0))


def _next_margins(margins: list[Fraction], shift: int, terms: int) -> list[Fraction]:
    """The chance of each margin from 0 up, after a further roll plus `shift`."""
    lead = 10 * ((max(shift, 0) + 17) // 10)
    spread = [Fraction(0)] * lead + margins
    for unit in range(10):
        column = spread[unit::10]
        below = list(accumulate(column, lambda carried, own: TENTH * carried + own))
        beyond = _tail(column, terms, TENTH)
        above = list(
            accumulate(
                reversed(column),
                lambda carried, own: TENTH * (carried + own),
                initial=beyond,
            )
        )
        spread[unit::10] = [b + a for b, a in zip(below, reversed(above[:-1]))]
    for _ in range(2):  # V is the sum of two runs of nine values.
        sums = [Fraction(0), *accumulate(spread)]
        spread = [high - low for low, high in zip(sums, sums[9:])]
    return [chance / 99 for chance in spread[lead - shift - 8 :]]


def _tail(column: list[Fraction], terms: int, weight: Fraction) -> Fraction:
    """The sum of the entries past the end of `column`, the nth times `weight`ⁿ.
    They go on as a polynomial over powers of ten, so finite differences give it."""
    values = [value * 10**power for power, value in enumerate(column[-terms:])]
    ratio, total = weight / 10, Fraction(0)
    for order in range(terms):
        total += values[-1] / (1 - ratio) ** (order + 1)
        values = [after - before for before, after in zip(values, values[1:])]
    return total * ratio / 10 ** (terms - 1)
