"""What the bestiaries of both games have in common."""

from typing import Annotated

from attrs import frozen

from rules.book import Entry, Facts
from rules.values import Flag, OneOf, described

GROUPS = ("beast", "mount", "person", "humanoid", "undead", "monster")


@frozen(kw_only=True)
class BeastEntry(Entry):
    """Each game adds `dice` and `creature`."""

    group: Annotated[str, OneOf("group", GROUPS)] = described("monster", "Group")
    fixed_attacks: Flag = described(False, "Every copy has just the attacks given")

    def facts(self) -> Facts:
        dice = getattr(self, "dice")
        rolled = ", ".join(f"{name} {text}" for name, text in dice.items())
        return [("Group", self.group.capitalize()), ("Dice", rolled)]
