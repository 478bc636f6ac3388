"""The panels that printed sheets are made of, and their place on the page."""
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from characters.printing.canvas import LINE, WIDTH, Canvas, length, wrap

GAP = 4.0
HEADING = 5.6
TILE = 14.0
PAGE = 259.0  # what US Letter has room for; A4 has a little more
MOST_SEPARATE_LINES = 600
MOST_RUN_ON_LINES = 2500  # of one list
POINTS = {"": 9.0, "bold": 9.4, "small": 7.4}

Row = Sequence[str]
T = TypeVar("T")
Ornament = Callable[[Canvas, float, float], None]  # drawn at a height, over a width


class Column(NamedTuple):
    head: str
    width: float = 0  # 0 takes what the others leave
    face: str = ""  # a key of POINTS
    align: str = ""  # centre or right


def heading(canvas: Canvas, x: float, y: float, width: float, title: str) -> None:
    canvas.text(x, y + 0.4, width, [title], "heading")
    canvas.rule(x, y + HEADING, width, "frame")


def _plain_bar(canvas: Canvas, y: float, width: float) -> None:
    canvas.box(0, y - 0.3, width, 0.7, "ink")


def _tiles(
    canvas: Canvas, y: float, width: float, pairs: Sequence[tuple[str, str]]
) -> None:
    """A row of boxes, each with a label and a figure."""
    each = (width + 1.5) / len(pairs) - 1.5
    for index, (label, value) in enumerate(pairs):
        left = index * (each + 1.5)
        canvas.box(left, y, each, 4.4, "shade")
        canvas.box(left, y, each, TILE)
        fits = length(label, POINTS["small"]) < each
        canvas.text(
            left, y - 0.1, each, [label], "label centre" if fits else "squeezed centre"
        )
        canvas.text(left, y + 7, each, [value], "large centre")


def about_line(facts: Iterable[str], breaks_a_rule: bool) -> str:
    warning = "Breaks a rule: see the review in Muster" if breaks_a_rule else ""
    return " · ".join(filter(None, [*facts, warning]))


def paragraphs(text: str) -> list[Row]:
    """A row for each line. Very many are run together, or they would fill a book."""
    lines = text.splitlines()
    if len(lines) > MOST_SEPARATE_LINES:
        lines = [" ¶ ".join(filter(None, lines))]
    return [[line] for line in lines]


def prompts(*labels: str) -> str:
    """Labels with room to write after each, for a blank sheet."""
    return (" " * 45).join(labels)


def ticks(
    canvas: Canvas,
    x: float,
    y: float,
    count: int,
    marked: int = 0,
    size: float = 2.6,
    shaded_from: int | None = None,
) -> None:
    """Boxes to tick, in fives."""
    for index in range(count):
        left = x + index * (size + 0.5) + index // 5 * 0.8
        canvas.box(left, y, size, size)
        if shaded_from is not None and index >= shaded_from:
            canvas.box(left, y, size, size, "grey")
        if index < marked:
            canvas.path(
                "frame", f"M{left:.2f} {y:.2f}l{size} {size}m0 {-size}l{-size} {size}"
            )


def ticks_that_fit(width: float, size: float = 2.6) -> int:
    return int((width + 1.3) / (size + 0.66))


def _fitted(columns: Sequence[Column], width: float) -> list[Column]:
    rest = width - sum(column.width for column in columns)
    return [column._replace(width=column.width or rest) for column in columns]


def _wrapped(columns: Sequence[Column], row: Row) -> list[Row]:
    cells = [
        wrap(text.expandtabs(4), c.width - 1, POINTS[c.face])
        for c, text in zip(columns, row)
    ]
    cells += [[]] * (len(columns) - len(cells))
    return [
        [cell[index] if index < len(cell) else "" for cell in cells]
        for index in range(max(map(len, cells)))
    ]


def _after(text: str, letters: int) -> str:
    """What follows so many letters, not counting spaces."""
    for index, letter in enumerate(text):
        if letter != " ":
            if not letters:
                return text[index:]
            letters -= 1
    return ""


def lines_needed(width: float, columns: Sequence[Column], rows: Iterable[Row]) -> int:
    columns = _fitted(columns, width)
    return sum(len(_wrapped(columns, row)) for row in rows)


class Pages:
    """Builds a document strip by strip. What a panel has no room for runs on."""

    def __init__(self) -> None:
        self.canvas = Canvas()
        self._used = 0.0
        self._html: list[str] = []
        self._running_on: list[tuple[str, Sequence[Column], list[Row]]] = []

    def end_strip(self, height: float, new_page: bool = False) -> None:
        """`new_page` puts the strip just drawn at the top of a page."""
        # Left to itself, WeasyPrint strews a strip's text across a page break.
        new_page = new_page or self._used + height > PAGE
        self._used = height if new_page else self._used + height
        self._html.append(self.canvas.html(height, new_page))
        self.canvas = Canvas()

    def masthead(
        self,
        name: str,
        about: Sequence[str],
        game: str,
        width: float = WIDTH,
        ornament: Ornament = _plain_bar,
    ) -> float:
        """A name, however long, and some lines under it. Returns the height."""
        room = width - 36
        style, points, step = (
            ("title", 26, 10.0) if length(name, 26) < room else ("subtitle", 15, 6.2)
        )
        lines = wrap(name, room, points)
        self.canvas.text(0, 0, room, lines, style)
        self.canvas.path("ink", f"M{width} 0h-34l2.5 3.5l-2.5 3.5h34z")
        self.canvas.text(width - 32, 1.3, 32, [game], "heading centre white")
        y = max(len(lines) * step, 10) + 1
        ornament(self.canvas, y + 0.2, width)
        under = [line for text in about for line in wrap(text, width, 9)]
        self.canvas.text(0, y + 1.5, width, under)
        return y + 3.5 + LINE * max(len(under), 1)

    def head(
        self,
        name: str,
        about: str,
        game: str,
        rows: Sequence[Sequence[tuple[str, str]]],
        portrait: bytes | None,
        ornament: Ornament,
    ) -> None:
        """The strip that starts a sheet: the masthead, rows of tiles and a portrait."""
        width = WIDTH - 40 if portrait else WIDTH
        y = self.masthead(name, [about], game, width, ornament)
        for pairs in rows:
            _tiles(self.canvas, y, width, pairs)
            y += TILE + 1.5
        if portrait:
            self.canvas.picture(WIDTH - 37, 0, 37, y - 1.5, portrait)
        self.end_strip(y + 0.5)

    def table(
        self,
        x: float,
        y: float,
        width: float,
        title: str,
        columns: Sequence[Column],
        rows: Iterable[Row],
        room: int,
    ) -> float:
        """A ruled list with `room` lines. Returns where the next panel may start."""
        columns = _fitted(columns, width)
        lines: list[Row] = []
        rest: list[Row] = []
        for row in rows:
            wrapped, free = [] if rest else _wrapped(columns, row), room - len(lines)
            if not rest and len(wrapped) <= free:
                lines += wrapped
            elif not rest and len(columns) == 1 and free > 2:
                # A long paragraph starts here, and only what is left of it runs on.
                lines += wrapped[:free]
                shown = len(
                    "".join(line[0] for line in wrapped[:free]).replace(" ", "")
                )
                rest.append([_after(row[0].expandtabs(4), shown)])
            else:
                rest.append(row)
        if rest:
            self._running_on.append((title, columns, rest))
        return self._draw(
            x, y, f"{title} (runs on)" if rest else title, columns, lines, room
        )

    def _draw(
        self,
        x: float,
        y: float,
        title: str,
        columns: Sequence[Column],
        lines: list[Row],
        room: int,
    ) -> float:
        canvas, width = self.canvas, sum(column.width for column in columns)
        heading(canvas, x, y, width, title)
        for line in range(1, room + 1):
            canvas.rule(x, y + HEADING + line * LINE, width)
        for index, column in enumerate(columns):
            canvas.text(x, y + 1, column.width, [column.head], f"label {column.align}")
            cells = [line[index] for line in lines]
            first = next((number for number, cell in enumerate(cells) if cell), 0)
            canvas.text(
                x,
                y + HEADING + 0.1 + first * LINE,  # A blank line costs as much as any.
                column.width,
                cells[first:],
                f"{column.face} {column.align}",
            )
            x += column.width
        return y + HEADING + room * LINE + GAP / 2

    def _pagefuls(self, lines: list[T]) -> Iterator[list[T]]:
        """The lines in parts, each of which fills what is left of its page."""
        start = 0
        while start < len(lines):
            room, whole = (
                int((PAGE - used - HEADING - GAP) / LINE) for used in (self._used, 0)
            )
            room = room if room >= min(4, len(lines) - start) else whole
            yield lines[start : start + room]
            start += room

    def long_table(
        self, title: str, columns: Sequence[Column], rows: Iterable[Row], most: int = 0
    ) -> None:
        """A list across the page, as long as it needs to be or up to `most` lines."""
        columns = _fitted(columns, WIDTH)
        wrapped = (line for row in rows for line in _wrapped(columns, row))
        lines = list(islice(wrapped, most + 1 if most else None))
        if most and lines[most:]:
            cut = ["… The rest is in the character's file.", *[""] * len(columns)]
            lines[most:] = [cut[: len(columns)]]
        for part in self._pagefuls(lines):
            self.end_strip(self._draw(0, 0, title, columns, part, len(part)))

    def html(self) -> str:
        for title, columns, rows in self._running_on:
            widest = max(columns, key=lambda column: column.width)
            widened = [c._replace(width=0) if c is widest else c for c in columns]
            self.long_table(f"{title}, continued", widened, rows, MOST_RUN_ON_LINES)
        return "".join(self._html)
