"""A recap of the evening, drafted from what every player could see of it."""

import datetime
import json
from collections.abc import Iterator
from textwrap import shorten

from django.db.models import Q

from characters.journal.markdown import escaped
from characters.models import Campaign, Move, Revision
from rules.fights.events import Entry

MOST_IN_A_PART = 25


def _fights(campaign: Campaign, since: datetime.datetime) -> Iterator[tuple[str, str]]:
    moves = Move.objects.filter(
        encounter__campaign=campaign, at__gte=since, secret=False
    )
    ids = set()
    for id, lines in (
        moves.order_by("pk").values_list("encounter", "lines").iterator(200)
    ):
        ids.add(id)
        for line in (Entry(*stored) for stored in lines or ()):
            if line.who and line.seen and not line.hidden:
                if line.tone == "critical":
                    yield "Criticals", f"{line.who} {line.seen}"
                elif line.tone == "grave" and not line.seen.startswith("is now"):
                    yield "Wounds", f"{line.who} {line.seen}"
    for row in campaign.encounters.filter(pk__in=ids).order_by("updated"):
        summary = json.loads(row.progress).get("summary", {}).get("open")
        yield "Fights", f"{row.name}. {' '.join(summary or ['Still going on.'])}"


def _sheets(campaign: Campaign, since: datetime.datetime) -> Iterator[tuple[str, str]]:
    """Open rolls; and gains, unless players may know only each other's names."""
    seen = Q(campaign=campaign, character__hidden=False)
    if campaign.sharing != Campaign.Sharing.NAMES:
        seen |= Q(character__campaign=campaign, character__owner__isnull=False)
    entries = Revision.objects.filter(
        seen, at__gte=since, secret=False, undone=False, encounter=None, transfer=None
    )
    parts = {"critical": "Criticals", "grave": "Wounds", "gain": "Gains"}
    for name, told in entries.order_by("pk").values_list("name", "told").iterator(200):
        for line in told or ():
            if line["tone"] in parts:
                yield parts[line["tone"]], f"{name}: {line['text']}"


def drafted(campaign: Campaign, since: datetime.datetime) -> str:
    parts: dict[str, list[str]] = {
        n: [] for n in ("Fights", "Wounds", "Criticals", "Loot", "Gains")
    }
    for part, text in (*_fights(campaign, since), *_sheets(campaign, since)):
        parts[part].append(text)
    transfers = campaign.transfers.filter(at__gte=since, undone=False).order_by("at")
    parts["Loot"] = list(transfers.values_list("description", flat=True))
    blocks = []
    for title, texts in parts.items():
        lines = [
            f"- {escaped(shorten(text, 300, placeholder='…'))}"
            for text in texts[:MOST_IN_A_PART]
        ]
        lines += (
            [f"- And {len(texts) - MOST_IN_A_PART} more"]
            if texts[MOST_IN_A_PART:]
            else []
        )
        blocks += ["\n".join([f"## {title}", *lines])] if lines else []
    return "\n\n".join(blocks) or "A quiet evening."
