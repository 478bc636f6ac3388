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

Handler = Callable[[HttpRequest], HttpResponse]
log = logging.getLogger("muster")
SLOW_SECONDS = 2


def front_door(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/health":  # Before the checks on host and HTTPS.
            return _health()
        if settings.MUSTER_URL and (chain := request.META.get("HTTP_X_FORWARDED_FOR")):
            # The proxy wrote the last address; a client could have written the rest.
            request.META["REMOTE_ADDR"] = chain.rsplit(",", 1)[-1].strip()
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > settings.MUSTER_REQUEST_BYTES:
            return errors.too_large(request)
        if "\x00" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return errors.bad_request(request)
        start = time.monotonic()
        response = respond(request)
        seconds = time.monotonic() - start
        if seconds > SLOW_SECONDS or response.status_code in (403, 429):
            # The route, not the path: paths hold invitation and share tokens.
            route = getattr(request.resolver_match, "route", "?")
            log.info(
                "%s /%s: %d in %.1f s",
                request.method,
                route,
                response.status_code,
                seconds,
            )
        return response

    return middleware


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
