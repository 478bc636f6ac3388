"""New characters, and deleting old ones, without holding the write lock for long."""

import datetime
from collections.abc import Iterable, Iterator
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from characters import limits, turns
from characters.models import Campaign, Character, Revision
from characters.storage import documents, summaries
from characters.storage.terms import Terms
from rules.games import GAMES
from rules.sheet import Sheet

ROWS_AT_ONCE = 40
TEXT_AT_ONCE = 1_000_000  # characters


def new_row(sheet: Sheet, terms: Terms | None, **columns: Any) -> Character:
    """Not yet stored. A character for a campaign must already have its terms."""
    game = GAMES[sheet.system]
    game.record(sheet)
    data = documents.stored(game, sheet.character, in_campaign=bool(terms))
    return Character(
        system=sheet.system,
        document=documents.within_limit(documents.as_text(data)),
        **summaries.derived_columns(sheet, data, terms),
        **columns,
    )


def _batches(records: list[Character]) -> Iterator[list[Character]]:
    batch: list[Character] = []
    size = 0
    for record in records:
        if len(batch) == ROWS_AT_ONCE or size > TEXT_AT_ONCE:
            yield batch
            turns.between_writes()
            batch, size = [], 0
        batch.append(record)
        size += len(record.document)
    yield batch


def stage(records: list[Character], author: int, description: str) -> None:
    """Stores rows with no owner and no campaign, which nobody can see."""
    for batch in _batches(records):
        with transaction.atomic():
            Character.objects.bulk_create(batch)
            Revision.objects.bulk_create(
                Revision(
                    character=r, number=1, author_id=author, description=description
                )
                for r in batch
            )


def reveal(
    records: list[Character], owner: int | None, campaign: Campaign | None
) -> None:
    """Gives staged rows their home. Call it in a transaction."""
    limits.check_room(owner, campaign, len(records))
    staged = Character.objects.filter(pk__in=[record.pk for record in records])
    staged.update(owner_id=owner, campaign=campaign)
    for record in records:
        record.owner_id, record.campaign = owner, campaign


def create(
    sheets: Iterable[Sheet],
    author: int,
    description: str,
    campaign: Campaign | None = None,
    npc: bool = False,
    **columns: Any,
) -> list[Character]:
    """All of them, or none."""
    terms = Terms.of(campaign) if campaign else None
    owner = None if npc else author
    records = [new_row(sheet, terms, **columns) for sheet in turns.politely(sheets)]
    limits.check_room(owner, campaign, len(records))
    stage(records, author, description)
    with transaction.atomic():
        reveal(records, owner, campaign)
    return records


def delete(records: QuerySet[Character]) -> None:
    ids = list(records.values_list("pk", flat=True))
    for start in range(0, len(ids), ROWS_AT_ONCE):
        some = ids[start : start + ROWS_AT_ONCE]
        lines = Revision.objects.filter(character__in=some).values_list("pk", flat=True)
        while old := list(lines[:500]):
            Revision.objects.filter(pk__in=old).only("pk").delete()
            turns.between_writes()
        Character.objects.filter(pk__in=some).only("pk").delete()


def clear_strays() -> None:
    """Rows that a refusal or a crash left staged."""
    yesterday = timezone.now() - datetime.timedelta(days=1)
    delete(Character.objects.filter(owner=None, campaign=None, updated__lt=yesterday))
