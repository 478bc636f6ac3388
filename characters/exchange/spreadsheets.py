"""CSV in which a user's text stays text."""

import csv
import io
import re
from collections.abc import Iterable

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_FORMULA = r"\s*[=+\-@＝＋－＠]"
_WORKED_OUT = re.compile(
    rf"""{_FORMULA}
    | \d+[/.:-]\d+([/.:-]\d+)?(\s*[ap]m)?$
    | (\d+[ /-]?)?{_MONTH}[ /-]?\d+(,?[ /-]\d+)?$
    | \d+[ /-]?{_MONTH}$
    | \d+e[+-]?\d+$ | 0\d+$ | (true|false)$""",
    re.IGNORECASE | re.VERBOSE,
)


def _cell(value: object, column: int) -> str:
    text = str(value)
    if _WORKED_OUT.match(text) and not re.fullmatch(r"[+-]\d+", text):
        text = f"'{text}"
    # A spreadsheet that splits at semicolons sees only the first column's quotes.
    return re.sub(f"(?<=[;\t])(?={_FORMULA})", "'", text) if column else text


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """An apostrophe goes before any text that a spreadsheet would work out."""
    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_ALL).writerows(
        [_cell(value, column) for column, value in enumerate(row)] for row in rows
    )
    return buffer.getvalue().encode("utf-8-sig")
