"""A sheet as plain text: whole, or cut to fit a chat message."""

import textwrap

from rules.sheet import Outline, Sheet

CHAT_LIMIT = 2000


def _lines(outline: Outline) -> list[str]:
    return [f"{heading}: {' · '.join(items)}" for heading, items in outline if items]


def full_text(sheet: Sheet) -> str:
    paragraphs = [f"{sheet.title}\n{sheet.headline()}".strip()]
    for heading, items in (
        sheet.stat_block()
        + sheet.story()
        + [
            ("Problems", [f"{i.where}: {i.message}" for i in sheet.problems]),
            ("To do", [f"{i.where}: {i.message}" for i in sheet.todo]),
        ]
    ):
        if items:
            paragraphs.append(heading + "\n" + textwrap.indent("\n".join(items), "  "))
    return "\n\n".join(paragraphs) + "\n"


def chat_text(sheet: Sheet) -> str:
    """The stat block. If it is too long, its longest lists lose their last items."""
    head = [sheet.title, sheet.headline()]
    outline = [(heading, list(items)) for heading, items in sheet.stat_block()]
    room = CHAT_LIMIT
    while _chat_length(text := "\n".join(head + _lines(outline))) > CHAT_LIMIT:
        room = room * 3 // 4
        outline = [(heading, _within(items, room)) for heading, items in outline]
        head = [line[: room + 50] for line in head]
    return text


def _chat_length(text: str) -> int:
    # Chat services count UTF-16 units, in which an emoji is two.
    return len(text.encode("utf-16-le")) // 2


def _within(items: list[str], room: int) -> list[str]:
    for index, item in enumerate(items):
        room -= len(item) + 3
        if room < 0:
            return [*items[:index], "…"]
    return items
