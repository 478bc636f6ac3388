"""Hands the sheet that one reply drew to the next request for the same document.

That spares an edit half of its deriving. Actions change a sheet in place, so each
is handed over only once.
"""
from typing import Any, NamedTuple

from characters.models import Character

MOST_KEPT = 200
LONGEST_DOCUMENT = 30_000


class Opened(NamedTuple):
    data: dict[str, Any]
    character: Any
    sheet: Any


_kept: dict[tuple[str, str, str], Opened] = {}


def _key(record: Character) -> tuple[str, str, str]:
    campaign = record.campaign
    return (
        record.document,
        repr(campaign and campaign.rules),
        campaign.homebrew_json if campaign else "",
    )


def leave(record: Character, opened: Opened) -> None:
    """The caller must be done with it, and have changed nothing since deriving it."""
    key = _key(record)
    if sum(map(len, key)) <= LONGEST_DOCUMENT:
        if len(_kept) >= MOST_KEPT:
            _kept.clear()
        _kept[key] = opened


def take(record: Character) -> Opened | None:
    return _kept.pop(_key(record), None)
