"""The PDFs that Muster makes. No Django here, so commands and workers can use it."""
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from io import BytesIO
from itertools import islice
from typing import Any, NamedTuple

from characters.printing import engine, overviews
from rules.games import GAMES
from rules.schema import build

# Memory grows with the size of a document, so long ones are made in parts and joined.
AT_ONCE = {"sheets": 5, "blocks": 120, "summary": 5000}


class Subject(NamedTuple):
    data: dict[str, Any]
    portrait: bytes | None = None


class Order(NamedTuple):
    kind: str  # a key of AT_ONCE
    subjects: Iterable[Subject]
    title: str
    paper: str = "a4"
    fresh: bool = False


def _sheet(subject: Subject, fresh: bool) -> Any:
    game = GAMES[subject.data["system"]]
    character: Any = build(subject.data, game.character_type)
    if fresh:
        game.refresh(character)
    return game.derive(character)


def _printout(system: str) -> Any:
    return import_module(f"characters.{system}.printout")


def _parts(order: Order, report: Callable[[int], None]) -> Iterator[bytes]:
    waiting, start = iter(order.subjects), 0
    while subjects := list(islice(waiting, AT_ONCE[order.kind])):
        sheets = [_sheet(subject, order.fresh) for subject in subjects]
        if order.kind == "blocks":
            sections = [overviews.stat_blocks(sheets, start + 1)]
        elif order.kind == "summary":
            sections = [
                overviews.summary(sheets, order.title, GAMES[sheets[0].system].title)
            ]
        else:
            sections = [
                _printout(sheet.system).html(sheet, subject.portrait)
                for sheet, subject in zip(sheets, subjects)
            ]
        yield engine.pdf(sections, order.title, order.paper)
        start += len(subjects)
        report(start)


def pdf(order: Order, report: Callable[[int], None] = lambda done: None) -> bytes:
    """`report` hears how many subjects are done."""
    first, *more = _parts(order, report)
    if not more:
        return first
    from PyPDF2 import PdfReader, PdfWriter

    writer, joined = PdfWriter(), BytesIO()
    for reader in [PdfReader(BytesIO(part)) for part in (first, *more)]:
        writer.append_pages_from_reader(reader)
    writer.add_metadata({"/Title": order.title})
    writer.write(joined)
    return joined.getvalue()


def blank(system: str, paper: str) -> bytes:
    game = GAMES[system]
    section = _printout(system).html(game.derive(game.new()), None, blank=True)
    return engine.pdf([section], f"{game.title} sheet", paper)
