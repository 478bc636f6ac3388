"""What the bestiaries of both games have in common."""

from typing import Annotated

from attrs import frozen

from rules.book import Entry
from rules.values import OneOf, described

GROUPS = ("beast", "mount", "person", "humanoid", "undead", "monster")


@frozen(kw_only=True)
class BeastEntry(Entry):
    """Each game adds `dice` and `creature`."""

    group: Annotated[str, OneOf("group", GROUPS)] = described("monster", "Group")
