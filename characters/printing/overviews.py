"""Printouts of many characters: stat blocks, and the GM's summary."""
from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil

from characters.printing.canvas import LINE, WIDTH, Canvas, wrap
from characters.printing.panels import GAP, Column, Pages, ticks, ticks_that_fit
from rules.sheet import Boxes, Sheet

BLOCK = (WIDTH - GAP) / 2
LEAST_HEIGHT = 60
TALLEST = 245
TINY_LINE, TINY_POINTS = 2.85, 6.8
LABELS = 18
TICK = 2.0
TRACK_LABELS = 34
MOST_BOXES = 120
MOST_POWERS = 8
PARTY_COLUMNS = 8
SHARED_SKILLS = 24


def _joined(items: list[str]) -> str:
    """No line breaks inside a short item, before a last number, or before a dot."""
    return "\xa0· ".join(
        "\xa0".join(item.rsplit(" ", -1 if len(item) < 36 else 1)) for item in items
    )


def _cut(text: str, width: float) -> str:
    first, *rest = wrap(text, width, TINY_POINTS)
    return f"{wrap(first, width - 2, TINY_POINTS)[0]}…" if rest else first


def _at_most(count: int, text: str, width: float) -> list[str]:
    lines = wrap(text, width, TINY_POINTS)
    last = " ".join(lines[count - 1 :])
    return lines[: count - 1] + ([_cut(last, width)] if last else [])


def _rows(sheet: Sheet, width: float) -> Iterator[tuple[str, list[str]]]:
    """The locations are with their boxes. A few spells have a line each."""
    powers, traits = sheet.powers(), sheet.traits()
    for label, items in [("Who", [sheet.headline()]), *sheet.stat_block()]:
        if label in traits:
            yield label, wrap(items[0], width, TINY_POINTS)
        elif label in ("Spells", "Heroic Abilities") and len(powers) <= MOST_POWERS:
            each = 2 if len(powers) <= MOST_POWERS // 2 else 1
            lines = [
                line
                for name in dict.fromkeys(items)
                for line in _at_most(each, f"{name}: {powers[name]}", width)
            ]
            yield from [(label, lines)] if lines else []
        elif items and label != "AP/HP":
            yield label, wrap(_joined(items), width, TINY_POINTS)


def _block(canvas: Canvas, x: float, sheet: Sheet, number: int) -> float:
    """Returns its height."""
    names = wrap(f"{number}. {sheet.title}", BLOCK - 4, 11)
    canvas.box(x, 0, BLOCK, 0.8 + LINE * len(names), "shade")
    canvas.text(x + 2, 0.6, BLOCK - 4, names, "heading")
    y, inner = 1.6 + LINE * len(names), BLOCK - 3 - LABELS
    labels: list[str] = []
    texts: list[str] = []
    for label, lines in _rows(sheet, inner):
        labels += [_cut(label, LABELS - 1), *[""] * (len(lines) - 1)]
        texts += lines
    canvas.text(x + 2, y, LABELS, labels, "tiny strong")
    canvas.text(x + 2 + LABELS, y, inner, texts, "tiny")
    y += len(texts) * TINY_LINE + 1
    canvas.rule(x + 2, y, BLOCK - 4)
    return _wound_tracks(canvas, x + 2, y + 0.8, sheet.wound_tracks()) + 1


def _wound_tracks(canvas: Canvas, x: float, y: float, tracks: list[Boxes]) -> float:
    """Boxes past zero Hit Points are shaded."""
    per_line = ticks_that_fit(BLOCK - 4 - TRACK_LABELS, TICK) // 5 * 5
    labels: list[str] = []
    for label, size, ticked, grave_from in tracks:
        top, left = y + len(labels) * TINY_LINE + 0.3, x + TRACK_LABELS
        starts = range(0, size if size <= MOST_BOXES else 0, per_line)
        for start in starts:
            count = min(per_line, size - start)
            ticks(canvas, left, top, count, ticked - start, TICK, grave_from - start)
            top += TINY_LINE
        lines = _at_most(2, "\xa0".join(label.rsplit(" ", 1)), TRACK_LABELS)
        labels += lines + [""] * (len(starts) - len(lines))
    canvas.text(x, y, TRACK_LABELS, labels, "tiny")
    return y + len(labels) * TINY_LINE


def stat_blocks(sheets: Sequence[Sheet], first_number: int = 1) -> str:
    pages = Pages()
    for start in range(0, len(sheets), 2):
        pair = list(enumerate(sheets[start : start + 2]))
        heights = [
            _block(
                pages.canvas, side * (BLOCK + GAP), sheet, first_number + start + side
            )
            for side, sheet in pair
        ]
        height = max(LEAST_HEIGHT, *heights)
        if height > TALLEST:  # No frame can hold it.
            pages.canvas = Canvas()
            for _, sheet in pair:
                rows = [
                    [label, _joined(items)]
                    for label, items in sheet.stat_block()
                    if items
                ]
                pages.long_table(
                    sheet.title[:60], [Column("", 30, "bold"), Column("")], rows
                )
            continue
        for side, _ in pair:
            pages.canvas.box(side * (BLOCK + GAP), 0, BLOCK, height)
        pages.end_strip(height + 2.5)
    return pages.html()


def _starred(value: int | None, best: int) -> str:
    if value is None:
        return "–"
    return f"{value}*" if value == best else str(value)


def summary(sheets: Sequence[Sheet], title: str, game: str) -> str:
    pages = Pages()
    pages.end_strip(
        pages.masthead(title, ["A star marks the best at each skill."], game)
    )
    *brief, last = sheets[0].key_figures()
    columns = [
        Column("", 0, "bold"),
        *(
            Column(name, 15 if len(name) > 5 or name == "HP" else 12, "", "centre")
            for name in brief
        ),
        Column(last, 36, "small"),
    ]
    named = [
        (f"{number}. {sheet.title}", sheet) for number, sheet in enumerate(sheets, 1)
    ]
    pages.long_table(
        "Who",
        columns,
        [[name, *sheet.key_figures().values()] for name, sheet in named],
    )

    values = [sheet.skill_values() for sheet in sheets]
    holders = Counter(skill for held in values for skill in held)
    shared = sorted(skill for skill, _ in holders.most_common(SHARED_SKILLS))
    best = {
        skill: max(held[skill] for held in values if skill in held) for skill in shared
    }
    across = ceil(len(sheets) / ceil(len(sheets) / PARTY_COLUMNS))
    for start in range(0, len(sheets), across):
        some = range(start, min(start + across, len(sheets)))
        width = min(26, 144 / len(some))
        heads = [
            Column(
                wrap(f"{i + 1}.\xa0{sheets[i].title.split()[0]}", width - 1, 7.4)[0],
                width,
                "",
                "centre",
            )
            for i in some
        ]
        rows = [
            [
                s,
                *(_starred(values[i].get(s), best[s]) for i in some),
            ]
            for s in shared
        ]
        pages.long_table("Skills", [Column(""), *heads], rows)
    others = [
        [
            str(number),
            " · ".join(
                filter(
                    None,
                    [
                        sheet.headline(),
                        sheet.condition_text(),
                        *(f"{s} {n}" for s, n in held.items() if s not in best),
                    ],
                )
            ),
        ]
        for number, (sheet, held) in enumerate(zip(sheets, values), 1)
    ]
    pages.long_table("Also", [Column("", 8, "bold"), Column("", 0, "small")], others)
    return pages.html()
