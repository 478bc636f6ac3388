"""One character's PDF, and blank sheets."""
import json
from collections.abc import Sequence
from functools import cache

from django.http import FileResponse, HttpRequest
from django.views.decorators.http import require_safe

from characters import access, limits
from characters.exchange.stored_portraits import portraits_of
from characters.models import Character
from characters.pages import download
from characters.printing import documents, engine
from rules.files import file_stem
from rules.values import OneOf

PAPER = OneOf("size of paper", tuple(engine.PAPERS))
_blank = cache(documents.blank)


def order_for(
    request: HttpRequest, kind: str, records: Sequence[Character], title: str
) -> documents.Order:
    asked = request.POST or request.GET
    portraits = portraits_of(records) if kind == "sheets" else {}
    subjects = [
        documents.Subject(json.loads(r.document), portraits.get(r.pk)) for r in records
    ]
    return documents.Order(
        kind, subjects, title, PAPER.read(asked.get("paper", "a4")), "fresh" in asked
    )


def pdf_of(request: HttpRequest, record: Character) -> FileResponse:
    limits.count_use(request, "PDFs")
    content = documents.pdf(order_for(request, "sheets", [record], record.name))
    return download(content, f"{file_stem(record.name)}.pdf")


@require_safe
def sheet(request: HttpRequest, system: str, id: str) -> FileResponse:
    return pdf_of(request, access.readable(request, id).record)


@require_safe
def blank(request: HttpRequest, system: str) -> FileResponse:
    paper = PAPER.read(request.GET.get("paper", "a4"))
    return download(_blank(system, paper), f"{system}-blank.pdf")
