"""What happens to every request before a view has it."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse

from rpg_site import errors
from rpg_site.accounts.models import User, today
from rpg_site.logs import route_of

Handler = Callable[[HttpRequest], HttpResponse]
log = logging.getLogger("muster")
SLOW_SECONDS = 2


def front_door(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        _drop_dead_connection()
        response = _refusal(request) or _timed(respond, request)
        response["X-Muster"] = "1"  # so that a page can tell us from a proxy
        return response

    return middleware


def _drop_dead_connection() -> None:
    """A kept connection outlives a restart of PostgreSQL, and would fail once."""
    if (
        connection.connection
        and not connection.in_atomic_block
        and not connection.is_usable()
    ):
        connection.close()


def _refusal(request: HttpRequest) -> HttpResponse | None:
    if request.path == "/health":  # Before the checks on host and HTTPS.
        return _health()
    length = str(request.META.get("CONTENT_LENGTH", ""))
    if length.isdecimal() and int(length) > settings.MUSTER_REQUEST_BYTES:
        return errors.too_large(request)
    if "\x00" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
        return errors.bad_request(request)
    return None


def _timed(respond: Handler, request: HttpRequest) -> HttpResponse:
    if settings.MUSTER_URL and (chain := request.META.get("HTTP_X_FORWARDED_FOR")):
        # The proxy wrote the last address; a client could have written the rest.
        request.META["REMOTE_ADDR"] = chain.rsplit(",", 1)[-1].strip()
    start = time.monotonic()
    response = respond(request)
    seconds, status = time.monotonic() - start, response.status_code
    if seconds > SLOW_SECONDS or status in (403, 429):
        log.info(
            "%s %s: %d in %.1f s", request.method, route_of(request), status, seconds
        )
    return response


def _health() -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        log.exception("The database does not answer")
        return HttpResponse("database down\n", "text/plain", 503)
    return HttpResponse("ok\n", "text/plain")


def note_visits(respond: Handler) -> Handler:
    """Once a day, renews a user's session and puts off a guest's expiry."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user: Any = request.user
        if user.is_authenticated and user.last_seen != today():
            User.objects.filter(pk=user.pk).update(last_seen=today())
            request.session.modified = True
        return respond(request)

    return middleware


def adopt_shared_cookie(respond: Handler) -> Handler:
    """Format 1 gave every installation's cookie one name. It is a guest's only key, so
    one that is ours is carried over, and one that is another's is left alone."""

    def middleware(request: HttpRequest) -> HttpResponse:
        key = request.COOKIES.get("muster_session")
        if key and not request.session.session_key and request.session.exists(key):
            request.session = type(request.session)(key)
            request.session.modified = True
        return respond(request)

    return middleware
