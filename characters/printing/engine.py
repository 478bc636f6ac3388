"""HTML to PDF, with WeasyPrint."""
import atexit
import gc
import re
import threading
import unicodedata
from functools import cache, lru_cache
from html import escape
from pathlib import Path
from typing import Any

PAPERS = {
    "a4": "size: A4; margin: 16mm 12mm",
    "letter": "size: letter; margin: 10mm 14.9mm",
}
FONTS = Path(__file__).resolve().parents[2] / "static" / "fonts"
FACES = (
    ("Text", "source-sans-pro", 400),
    ("Text", "source-sans-pro", 700),
    ("Display", "alegreya", 700),
)
FALLBACKS = "DejaVu Sans,IPAGothic,WenQuanYi Micro Hei,sans-serif"  # as in print.css
UNKNOWN_GLYPH, EMPTY_GLYPH = 0x10000000, 0x0FFFFFFF  # Pango's
_BEYOND_LATIN = re.compile("[^\x00-\xac\xae-\xffŒœ–—‘’“”•…−]")
_lock = threading.Lock()  # WeasyPrint is not safe across threads.


def _fetch(url: str) -> dict[str, Any]:
    """Only our own fonts, and the portrait that is inside the document."""
    from weasyprint import default_url_fetcher

    if (
        not url.startswith(("data:image/jpeg;base64,", f"{FONTS.as_uri()}/"))
        or ".." in url
    ):
        raise ValueError("A sheet may not load this.")
    return dict(default_url_fetcher(url))


@cache
def _styles(latin: bool) -> tuple[Any, Any]:
    from weasyprint import CSS
    from weasyprint.text.fonts import FontConfiguration

    css = Path(__file__).with_name("print.css").read_text("utf-8")
    for family, stem, weight in FACES:
        # WeasyPrint would take a tenth of a second to unpack the pages' own files.
        file = FONTS / (
            f"{stem}-latin-{weight}.ttf" if latin else f"{stem}-all-{weight}.woff"
        )
        css += (
            f"@font-face {{ font-family: {family}; font-weight: {weight}; src:"
            f' url("{file.as_uri()}") }}'
        )
    fonts = FontConfiguration()
    # It deletes its temporary files in __del__, which fails late in shutdown.
    atexit.register(fonts._filenames.clear)
    atexit.register(fonts.__del__)
    return CSS(string=css, font_config=fonts, url_fetcher=_fetch), fonts


@lru_cache(maxsize=65_536)
def width_of(letter: str) -> float | None:
    """In ems, in the widest of our typefaces. None if no font here has the letter."""
    from weasyprint.text.ffi import ffi, gobject, pango, units_to_double

    if unicodedata.category(letter) in ("Cf", "Cc"):
        return 0
    widths = []
    with _lock:
        context = ffi.gc(
            pango.pango_font_map_create_context(_styles(False)[1].font_map),
            gobject.g_object_unref,
        )
        for family, _, weight in FACES:
            font = ffi.gc(
                pango.pango_font_description_new(), pango.pango_font_description_free
            )
            pango.pango_font_description_set_family(
                font, f"{family},{FALLBACKS}".encode()
            )
            pango.pango_font_description_set_weight(font, weight)
            pango.pango_font_description_set_absolute_size(font, 100 * 1024)
            layout = ffi.gc(pango.pango_layout_new(context), gobject.g_object_unref)
            pango.pango_layout_set_font_description(layout, font)

            pango.pango_layout_set_text(layout, letter.encode(), -1)
            run = pango.pango_layout_get_line_readonly(layout, 0).runs
            if run == ffi.NULL:
                return 0
            glyphs = ffi.cast("PangoGlyphItem *", run.data).glyphs
            shapes = [glyphs.glyphs[index] for index in range(glyphs.num_glyphs)]
            if any(
                shape.glyph & UNKNOWN_GLYPH and shape.glyph != EMPTY_GLYPH
                for shape in shapes
            ):
                return None
            widths.append(
                sum(units_to_double(shape.geometry.width) for shape in shapes) / 100
            )
    return 0 if unicodedata.category(letter) == "Mn" else float(max(widths))


def pdf(sections: list[str], title: str, paper: str) -> bytes:
    """Each section starts a page."""
    from weasyprint import HTML

    class BareHTML(HTML):
        """A browser's default styles would take a twentieth of the time."""

        def _ua_stylesheets(self) -> list[object]:
            return []

    html = (
        f'<html lang="en"><title>{escape(title)}</title><style>@page {{'
        f" {PAPERS[paper]} }}</style>"
        + "".join(f"<section>{section}</section>" for section in sections)
    )
    latin = not _BEYOND_LATIN.search(html)
    with _lock:
        styles, fonts = _styles(latin)
        # The Latin fonts are so small that subsetting them would only cost time.
        subset = () if latin else ("fonts",)
        content = BareHTML(string=html, url_fetcher=_fetch).write_pdf(
            stylesheets=[styles], font_config=fonts, optimize_size=subset
        )
        # A layout is all cycles, and holds Pango's memory until it is collected.
        # Subsetting takes long enough for its garbage to reach the oldest generation.
        gc.collect(1 if latin else 2)
    return bytes(content)
