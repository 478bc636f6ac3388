"""One character's PDF, and blank sheets."""
from functools import cache

from django.http import FileResponse, HttpRequest
from django.views.decorators.http import require_safe

from characters import access, limits, turns
from characters.exchange.stored_portraits import portraits_of
from characters.models import Character
from characters.pages import download
from characters.printing import documents, engine
from characters.storage.documents import character_of, data_of, stored
from characters.storage.terms import terms_of
from rules.files import file_stem
from rules.values import OneOf

PAPER = OneOf("size of paper", tuple(engine.PAPERS))
_blank = cache(documents.blank)


def paper_of(request: HttpRequest) -> str:
    return PAPER.read((request.POST or request.GET).get("paper", "a4"))


def subject_of(record: Character, with_portrait: bool = True) -> documents.Subject:
    portraits = portraits_of([record]) if with_portrait else {}
    character = character_of(record, data_of(record), terms_of(record))
    data = stored(record.game, character, in_campaign=bool(record.campaign))
    return documents.Subject(data, portraits.get(record.pk))


def pdf_of(request: HttpRequest, record: Character) -> FileResponse:
    fresh = "fresh" in request.GET
    order = documents.Order(
        "sheets", [subject_of(record)], record.name, paper_of(request), fresh
    )
    return pdf_reply(request, order)


def pdf_reply(request: HttpRequest, order: documents.Order) -> FileResponse:
    limits.count_use(request, "PDFs")
    with turns.heavy_work(request):
        content = documents.pdf(order)
    return download(content, f"{file_stem(order.title)}.pdf")


@require_safe
def sheet(request: HttpRequest, system: str, id: str) -> FileResponse:
    return pdf_of(request, access.readable(request, id).record)


@require_safe
def blank(request: HttpRequest, system: str) -> FileResponse:
    with turns.heavy_work(request):
        return download(_blank(system, paper_of(request)), f"{system}-blank.pdf")
