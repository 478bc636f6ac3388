"""Exact chances, put into words."""

from fractions import Fraction


def percent(chance: Fraction) -> str:
    """Rounded, but never to a false 0% or 100%."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    if Fraction(999, 1000) < chance < 1:
        return ">99.9%"
    return f"{float(chance) * 100:.1f}%".replace(".0%", "%")


def exactly(chance: Fraction) -> str:
    """The fraction, unless it is too long to read."""
    return str(chance) if chance.denominator < 10**24 else ""
