"""Error pages. Each says what happened and what to do."""

from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse

from characters.pages import page


def _error(request: HttpRequest, status: int, title: str, cause: str) -> HttpResponse:
    return page(request, "error.html", status, title=title, cause=cause)


def not_found(request: HttpRequest, exception: Any = None) -> HttpResponse:
    cause = (
        "The link may be mistyped or withdrawn, or it leads to something private. "
        "If it is yours, sign in first."
    )
    return _error(request, 404, "Nothing to see here", cause)


def bad_request(request: HttpRequest, exception: Any = None) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return too_large(request)
    cause = (
        "The request was malformed, or came by an address that this Muster does not"
        " have."
    )
    return _error(request, 400, "Muster could not read that", cause)


def too_large(request: HttpRequest) -> HttpResponse:
    cause = (
        f"Muster takes files of up to {settings.MUSTER_REQUEST_BYTES // 10**6} MB at"
        f" once, and text of up to {settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 10**6} MB."
    )
    return _error(request, 413, "That is too large", cause)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    cause = (
        "Go back, reload the page and try again. Muster needs cookies to be allowed."
    )
    return _error(request, 403, "That page had expired", cause)


def locked_out(request: HttpRequest, credentials: Any = None) -> HttpResponse:
    return _error(
        request, 429, "Too many wrong passwords", "Wait 15 minutes, then try again."
    )


def server_error(request: HttpRequest) -> HttpResponse:
    # The fault may be the database, so the page must not ask who the user is.
    vars(request).pop("user", None)
    cause = (
        "Your last change was not saved; all before it was. The server's log has the"
        " details."
    )
    return _error(request, 500, "Muster has a fault", cause)
