"""A stored character, opened to look at or to change."""

from collections.abc import Callable
from functools import cached_property
from random import SystemRandom
from typing import Any

from django.db.models import QuerySet

from characters.models import Character, Revision
from characters.storage import documents
from characters.storage.terms import Data, Terms, terms_of
from rules.dice import Roller
from rules.errors import Refusal
from rules.events import Event
from rules.schema import build
from rules.sheet import Sheet


def rows() -> QuerySet[Character]:
    """Characters with their campaigns, less what is bulky and seldom wanted."""
    return Character.objects.select_related("campaign").defer(
        "campaign__homebrew_json", "own_terms", "skills"
    )


class Draft:
    def __init__(self, record: Character) -> None:
        self.record = record
        self.game = record.game
        self.roller = Roller(SystemRandom())
        # What a change may set, beside the character itself.
        self.line: str | None = None
        self.told: list[dict[str, Any]] = []
        self.deed: dict[str, Any] | None = None
        self.secret = False
        self.request = ""  # noted in the history, to recognise the sender again
        self.columns: dict[str, Any] = {}
        self.belongs_to: dict[str, str | int] = {}  # columns for its line of history
        self.others: dict[str, "Draft"] = {}
        self.with_the_write: list[Callable[[], object]] = []  # in its transaction
        self.events: list[Event] = []  # of the action that has just been done
        self.entry: Revision | None = None  # the line of history that a write made

    @cached_property
    def data(self) -> Data:
        return documents.data_of(self.record)

    @cached_property
    def terms(self) -> Terms | None:
        return terms_of(self.record)

    @cached_property
    def character(self) -> Any:
        return documents.character_of(self.record, self.data, self.terms)

    @cached_property
    def sheet(self) -> Sheet:
        return self.game.derive(self.character)

    @property
    def is_open(self) -> bool:
        """False if nothing has had the character, which then cannot have changed."""
        return "character" in vars(self)

    @cached_property
    def was_unrecorded(self) -> bool:
        """Whether opening the document added to it, as it does to one of format 1."""
        bare: Data = self.data | {"homebrew": {}, "advancement": []}
        return not self.game.is_recorded(build(bare, self.game.character_type))

    def replace(self, data: Data) -> None:
        self.character = documents.character_of(self.record, data, self.terms)
        vars(self).pop("sheet", None)

    def other(self, id: str) -> "Draft":
        """Another character of the campaign. If given a `line`, it is written too."""
        if id == self.record.pk:
            return self
        if id not in self.others:
            fellows = rows().filter(campaign_id=self.record.campaign_id, binned=False)
            record = fellows.filter(pk=id).first() if self.record.campaign_id else None
            if record is None:
                raise Refusal("That character is no longer in the campaign.")
            self.others[id] = Draft(record)
        return self.others[id]
