"""A strip of paper with text and lines at fixed places, in millimetres.

WeasyPrint's time goes with the number of boxes. So a whole column of figures is one
box, and all of a strip's lines of one weight are one SVG path.
"""
import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from html import escape

from characters.printing import engine

WIDTH = 186.0  # fits A4 and US Letter
LINE = 4.8
MM_PER_POINT = 0.3528
_UNUSUAL = re.compile("[^\x00-\xff–—‘’“”…−]")
PENS = {
    "shade": 'fill="#e9e9e9"',
    "grey": 'fill="#c8c8c8"',
    "rule": 'fill="none" stroke="#aaa" stroke-width=".12"',
    "frame": 'fill="none" stroke="#000" stroke-width=".3"',
    "plate": 'fill="#e9e9e9" stroke="#000" stroke-width=".3"',
    "ink": 'fill="#000"',
}


class Canvas:
    def __init__(self) -> None:
        self._paths: defaultdict[str, list[str]] = defaultdict(list)
        self._boxes: list[str] = []

    def text(
        self, x: float, y: float, width: float, lines: Iterable[str], style: str = ""
    ) -> None:
        """`style` names classes of print.css."""
        text = "\n".join(lines).rstrip()
        if text:
            place = f"left:{x:.1f}mm;top:{y:.1f}mm;width:{width:.1f}mm"
            self._boxes.append(
                f'<p class="{style}" style="{place}">{escape(printable(text))}</p>'
            )

    def picture(
        self, x: float, y: float, width: float, height: float, jpeg: bytes
    ) -> None:
        place = f"left:{x}mm;top:{y}mm;width:{width}mm;height:{height}mm"
        source = "data:image/jpeg;base64," + b64encode(jpeg).decode()
        self._boxes.append(f'<img style="{place}" src="{source}">')

    def path(self, pen: str, outline: str) -> None:
        self._paths[pen].append(outline)

    def rule(self, x: float, y: float, width: float, pen: str = "rule") -> None:
        self.path(pen, f"M{x:.1f} {y:.1f}h{width:.1f}")

    def box(
        self, x: float, y: float, width: float, height: float, pen: str = "frame"
    ) -> None:
        self.path(pen, f"M{x:.2f} {y:.2f}h{width:.2f}v{height:.2f}h{-width:.2f}z")

    def html(self, height: float, new_page: bool = False) -> str:
        paths = "".join(
            f'<path {pen} d="{"".join(self._paths[name])}"/>'
            for name, pen in PENS.items()
            if name in self._paths
        )
        # A millimetre spare all round, lest the outermost lines be clipped.
        frame = (
            f'viewBox="-1 -1 {WIDTH + 2} {height + 2:.1f}" width="{WIDTH + 2}mm"'
            f' height="{height + 2:.1f}mm"'
        )
        return (
            f'<div class="{"new-page" if new_page else ""}"'
            f' style="height:{height:.1f}mm"><svg'
            f' {frame}>{paths}</svg>{"".join(self._boxes)}</div>'
        )


@lru_cache(maxsize=4096)
def _ems(letter: str) -> float:
    """A little more than the letter's width in any of our typefaces. Plain letters go
    by a table, since asking the fonts would slow every sheet."""
    if letter in " \xa0.,:;'’|!ijlI":
        return 0.26
    if letter in "()-/frt·":
        return 0.35
    if letter in "mwMW%@—…":
        return 0.85
    if letter.isascii() or letter in "–×":
        return 0.62 if letter.isupper() else 0.52
    if letter in "“”‘é":
        return 0.52
    width = engine.width_of(letter)
    return 0.62 * len(_stand_in(letter)) if width is None else width * 1.03


def _stand_in(letter: str) -> str:
    return f"[U+{ord(letter):04X}]"


def printable(text: str) -> str:
    """A letter that no font has would print blank, so its number stands in for it."""
    return _UNUSUAL.sub(
        lambda m: _stand_in(m[0]) if engine.width_of(m[0]) is None else m[0], text
    )


def length(text: str, points: float) -> float:
    return sum(map(_ems, text)) * points * MM_PER_POINT


def wrap(text: str, width: float, points: float) -> list[str]:
    """Lines that fit the width. A word too long for a line is split."""
    lines, line, used = [], "", 0.0
    room = width / (points * MM_PER_POINT)
    for word in text.split(" "):
        size = sum(map(_ems, word))
        if line and used + size > room:
            lines.append(line.rstrip())
            line, used = "", 0
        if size > room:
            for letter in word:
                if line and used + _ems(letter) > room:
                    lines.append(line)
                    line, used = "", 0
                line, used = line + letter, used + _ems(letter)
            word, size = "", 0
        line, used = f"{line}{word} ", used + size + _ems(" ")
    return [*lines, line.rstrip()]
