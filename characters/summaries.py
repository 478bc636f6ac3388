"""What lists show of a character, worked out when it is written."""

import hashlib
from functools import cache
from typing import Any

from characters.models import Campaign
from rules.book import FIXTURES
from rules.names import key
from rules.sheet import Sheet

STATES = ("Breaks a rule", "Unfinished", "Ready", "Approved")


@cache
def edition() -> str:
    """Changes whenever the rules or their data do, and so summaries may have."""
    sources = [*FIXTURES.rglob("*.yaml"), *(FIXTURES.parent / "rules").rglob("*.py")]
    content = b"".join(path.read_bytes() for path in sorted(sources))
    return hashlib.sha256(content).hexdigest()[:16]


def outside_homebrew(
    data: dict[str, Any], campaign: Campaign | None
) -> list[dict[str, Any]]:
    """The homebrew that a character uses and its campaign does not offer."""
    if not campaign or "homebrew" not in data:
        return []
    offered = {
        (kind, key(e["name"]))
        for kind, entries in campaign.homebrew.items()
        for e in entries
    }
    return [
        entry
        for kind, entries in data["homebrew"].items()
        for entry in entries
        if (kind, key(entry["name"])) not in offered
    ]


def derived_columns(
    sheet: Sheet, data: dict[str, Any], campaign: Campaign | None
) -> dict[str, Any]:
    return {
        "name": sheet.title,
        "edition": edition(),
        "skills": sheet.skill_values(),
        "summary": {
            "headline": sheet.headline(),
            "figures": list(sheet.key_figures().items()),
            "condition": sheet.condition_text(),
            "problems": len(sheet.problems),
            "todo": len(sheet.todo),
            "outside_homebrew": [e["name"] for e in outside_homebrew(data, campaign)],
        },
    }


def state(summary: dict[str, Any], approved: bool) -> str:
    if summary["problems"] or summary["todo"]:
        return STATES[0] if summary["problems"] else STATES[1]
    return STATES[2 + approved]
