"""Storing the journal's entries."""

from collections.abc import Iterable

from django.db import transaction

from characters import limits
from characters.exchange import portraits
from characters.journal import markdown
from characters.models import Campaign, Handout, JournalEntry, Reader, new_id
from rules.names import sort_key
from rules.values import Text

ENTRY_TEXT = Text(2_000_000, lines=True)
NOTES = "The GM's notes"
HANDOUT_SIDE = 1600  # pixels


def handout_from(content: bytes) -> bytes:
    return portraits.shrunk(content, longest=HANDOUT_SIDE)


def searchable(text: str) -> str:
    """Case and accents do not count, on any database."""
    return sort_key.__wrapped__(text).replace("’", "'")


def fill(entry: JournalEntry, title: str, text: str, is_markdown: bool = True) -> None:
    entry.title, entry.text = title, text
    entry.html = markdown.rendered(text) if is_markdown else ""
    entry.words = searchable(f"{title} {text}")


@transaction.atomic
def store(
    entry: JournalEntry, readers: Iterable[int] = (), jpeg: bytes | None = None
) -> None:
    others = JournalEntry.objects.filter(campaign=entry.campaign_id).exclude(
        pk=entry.pk
    )
    limits.refuse_over(
        others.count() + 1, limits.JOURNAL_ENTRIES, "entries in the journal"
    )
    if jpeg:
        pictures = others.exclude(picture_version="").count() + 1
        limits.refuse_over(pictures, limits.HANDOUTS, "pictures in the journal")
        entry.picture_version = new_id()
    entry.save()
    entry.readers.all().delete()
    Reader.objects.bulk_create(Reader(entry=entry, user_id=user) for user in readers)
    if jpeg or not entry.picture_version:
        Handout.objects.filter(entry=entry).delete()
    if jpeg:
        Handout.objects.create(entry=entry, jpeg=jpeg)


def keep_note(campaign_id: str, title: str, text: str) -> None:
    """Plain text for GMs. No limit stops it, since it would otherwise be lost."""
    day = Campaign.objects.only("day").get(pk=campaign_id).day
    entry = JournalEntry(
        campaign_id=campaign_id, audience=JournalEntry.Audience.GM, day=day
    )
    fill(entry, title, text, is_markdown=False)
    entry.save()
