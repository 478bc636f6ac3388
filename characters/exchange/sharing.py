"""What a share link shows."""
from django.http import FileResponse, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters import access
from characters.exchange import stored_portraits
from characters.pages import page
from characters.printing.views import pdf_of
from characters.storage import documents


@require_safe
def sheet(request: HttpRequest, token: str) -> HttpResponse:
    record = access.shared(token).record
    response = page(
        request,
        "characters/shared.html",
        sheet=documents.sheet_of(record),
        portrait=record.portrait_version,
    )
    response["X-Robots-Tag"] = "noindex"
    return response


@require_safe
def pdf(request: HttpRequest, token: str) -> FileResponse:
    return pdf_of(request, access.shared(token).record)


@require_safe
def portrait(request: HttpRequest, token: str) -> HttpResponse:
    return stored_portraits.response(access.shared(token).record)
