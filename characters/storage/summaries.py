"""What lists show of a character, worked out when it is written."""

import hashlib
from functools import cache
from typing import Any

from characters.storage.terms import Data, Terms
from rules.book import FIXTURES
from rules.sheet import Sheet


@cache
def edition() -> str:
    """Changes whenever the rules or their data do, and so summaries may have."""
    sources = [*FIXTURES.rglob("*.yaml"), *(FIXTURES.parent / "rules").rglob("*.py")]
    content = b"".join(path.read_bytes() for path in sorted(sources))
    return hashlib.sha256(content).hexdigest()[:16]


def derived_columns(sheet: Sheet, data: Data, terms: Terms | None) -> dict[str, Any]:
    return {
        "name": sheet.title,
        "edition": edition(),
        "skills": sheet.skill_values(),
        "summary": {
            "headline": sheet.headline(),
            "figures": list(sheet.key_figures().items()),
            "condition": sheet.condition_text(),
            "plight": sheet.plight(),
            "problems": len(sheet.problems),
            "todo": len(sheet.todo),
            "outside_homebrew": [e["name"] for e in terms.lacks(data)] if terms else [],
        },
    }
