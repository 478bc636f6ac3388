"""Puts messages in the queue. Only what every player may see is ever given to it."""

import re

from django.db import transaction

from characters.chat import sending
from characters.models import Campaign, ChatPost, Revision

TOPICS = {"rolls": "Open rolls", "fights": "Fight results", "recaps": "Recaps"}
MOST_LENGTH = 2000  # Discord's limit on a message, in UTF-16 units to be safe
MOST_PARTS = 5
MOST_WAITING = 500
_MARKUP = re.compile(r"[\\*_~`|>#\-\[\]()<@:]")


def escaped(text: str) -> str:
    """A backslash makes Discord show any sign as it is."""
    return _MARKUP.sub(r"\\\g<0>", text)


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def parts(title: str, lines: list[str]) -> list[str]:
    """Messages within the limit. No escape is cut in two."""
    pieces = [f"**{escaped(title[:200])}**"]
    for line in lines:
        pieces += [escaped(line[at : at + 600]) for at in range(0, len(line), 600)]
    messages = [pieces[0]]
    for piece in pieces[1:]:
        if _length(f"{messages[-1]}\n{piece}") > MOST_LENGTH - 2:
            messages.append(piece)
        else:
            messages[-1] += f"\n{piece}"
    if messages[MOST_PARTS:]:
        messages[MOST_PARTS - 1 :] = [f"{messages[MOST_PARTS - 1]}\n…"]
    return messages


def post(campaign: Campaign | None, topic: str, title: str, lines: list[str]) -> None:
    """A `topic` that is blank is always sent."""
    if not (campaign and campaign.webhook) or topic not in (
        "",
        *campaign.webhook_topics,
    ):
        return
    if campaign.chat_posts.count() < MOST_WAITING:
        ChatPost.objects.bulk_create(
            ChatPost(campaign=campaign, text=text) for text in parts(title, lines)
        )
    transaction.on_commit(sending.wake)


def post_roll(campaign: Campaign | None, entry: Revision) -> None:
    if campaign and campaign.webhook:
        lines = [line["text"] for line in entry.told] or [entry.description]
        post(campaign, "rolls", entry.name, lines)
