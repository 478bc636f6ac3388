"""What a page may know of a character's campaign."""

from collections.abc import Sequence
from typing import NamedTuple

from characters.controls.items import Option
from rules.sheet import Sheet


class Waiting(NamedTuple):
    """Something that a fellow player would do to this character."""

    id: str
    description: str


class Table:
    """This one is for no campaign."""

    campaign_url = ""
    is_gm = False
    may_rule = True  # whether the user may set anything by fiat

    def fellows(self) -> Sequence[Option]:
        """Whom this character may act on."""
        return ()

    def opponents(self) -> Sequence[Option]:
        """Whose skills it may be tested against."""
        return ()

    def sheet_of(self, fellow: str) -> Sheet:
        raise LookupError(fellow)

    def waiting(self) -> Sequence[Waiting]:
        return ()
