"""What a page may know of the campaign that its character is in."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from django.db.models import F, QuerySet

from characters import access
from characters.controls.items import Option
from characters.controls.table import Table, Waiting
from characters.models import Character
from characters.storage import documents
from rules.errors import Refusal
from rules.names import sort_key
from rules.sheet import Sheet

MOST_LISTED = 100


def _listed(records: QuerySet[Character]) -> list[Option]:
    """The players' characters, then the NPCs most recently played."""
    order = records.order_by(F("owner_id").desc(nulls_last=True), "-updated")
    rows = list(order.values_list("owner_id", "name", "pk")[:MOST_LISTED])
    rows.sort(key=lambda row: (row[0] is None, sort_key(row[1]), row[2]))
    namesakes = Counter(name for _, name, _ in rows)
    return [
        Option(str(id), name if namesakes[name] == 1 else f"{name} ({id!s:.4})")
        for _, name, id in rows
    ]


class CampaignTable(Table):
    def __init__(self, grant: access.Grant) -> None:
        assert grant.record.campaign
        self.grant = grant
        self.campaign_url = grant.record.campaign.get_absolute_url()
        self.is_gm = self.may_rule = grant.is_gm

    @cached_property
    def _fellows(self) -> list[Option]:
        return _listed(access.fellows(self.grant))

    @cached_property
    def _opponents(self) -> list[Option]:
        return _listed(access.opponents(self.grant))

    def fellows(self) -> Sequence[Option]:
        return self._fellows

    def opponents(self) -> Sequence[Option]:
        return self._opponents

    def sheet_of(self, fellow: str) -> Sheet:
        record = access.opponents(self.grant).filter(pk=fellow).first()
        if record is None:
            raise Refusal("That character is no longer in the campaign.")
        record.campaign = self.grant.record.campaign
        return documents.sheet_of(record)

    def waiting(self) -> Sequence[Waiting]:
        offers = self.grant.record.offers.order_by("cause_id")
        return [
            Waiting(str(id), text)
            for id, text in offers.values_list("id", "description")
        ]
