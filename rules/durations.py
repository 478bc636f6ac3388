"""Time in play, which is kept in seconds."""

from typing import Annotated

from rules.names import counted
from rules.values import OneOf, Whole

ROUND, MINUTE, HOUR, DAY, WEEK = 5, 60, 3600, 86_400, 604_800
UNITS = {"rounds": ROUND, "minutes": MINUTE, "hours": HOUR, "days": DAY, "weeks": WEEK}

Seconds = Annotated[int, Whole(0, 10**10)]
Unit = Annotated[str, OneOf("unit of time", tuple(UNITS))]


def span(seconds: int) -> str:
    """In the largest unit that suits, and the next if it leaves something over."""
    for large, small in (
        ("days", "hours"),
        ("hours", "minutes"),
        ("minutes", "rounds"),
    ):
        whole, rest = divmod(seconds, UNITS[large])
        if whole > 1 or (whole and not rest):
            more = rest // UNITS[small]
            return counted(whole, large[:-1]) + (
                f" {counted(more, small[:-1])}" if more else ""
            )
    return counted(-(-seconds // ROUND), "round")
