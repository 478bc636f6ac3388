"""The party's stash. Each of these belongs in the transaction of a transfer."""

import hashlib
import json
from collections.abc import Iterable

from attrs import evolve
from django.db.models import F

from characters import limits
from characters.models import Campaign, Encounter, StashLot, Transfer
from rules.errors import Refusal
from rules.goods import Lot
from rules.schema import build, plain


def key_of(lot: Lot) -> str:
    text = json.dumps(plain(evolve(lot, count=1)), sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def lots(campaign: Campaign) -> list[Lot]:
    rows = campaign.stash.order_by("pk").values_list("thing", "count")
    return [evolve(build(thing, Lot), count=count) for thing, count in rows]


def change(campaign_id: str, changes: Iterable[Lot]) -> None:
    """A lot with a count below 0 comes out, if that many are still there."""
    campaign = Campaign.objects.filter(pk=campaign_id)
    campaign.update(pulse=F("pulse") + 1)  # It also makes transfers take turns.
    rows = StashLot.objects.filter(campaign_id=campaign_id)
    for lot in changes:
        row = rows.filter(key=key_of(lot))
        if row.filter(count__gte=-lot.count).update(count=F("count") + lot.count):
            row.filter(count=0).delete()
        elif lot.count < 0:
            raise Refusal(f"The stash no longer has {lot.name or 'that much money'}.")
        elif lot.count:
            thing = plain(evolve(lot, count=1))
            rows.create(
                campaign_id=campaign_id, key=key_of(lot), thing=thing, count=lot.count
            )
    limits.refuse_over(rows.count(), limits.STASH_LOTS, "kinds of thing in the stash")


def reverse(transfer: Transfer) -> None:
    if not Transfer.objects.filter(pk=transfer.pk, undone=False).update(undone=True):
        raise Refusal("That has been undone already.")
    moved = [build(data, Lot) for data in transfer.stash]
    change(transfer.campaign_id, [evolve(lot, count=-lot.count) for lot in moved])
    Encounter.objects.filter(pk=transfer.encounter_id).update(looted=False)
