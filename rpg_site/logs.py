"""Logs name routes, not paths: some paths are invitations, share links or keys."""

import logging
import re

from django.http import HttpRequest

_SECRET = re.compile(r"/[0-9a-f]{24}|(?<=/account/reset)/\S+|(?<=/account/recover)/\S+")


def route_of(request: HttpRequest) -> str:
    return "/" + getattr(request.resolver_match, "route", "?")


class RoutesOnly(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text, request = super().format(record), getattr(record, "request", None)
        if (
            isinstance(request, HttpRequest)
            and request.resolver_match
            and request.path[1:]
        ):
            text = text.replace(request.path, route_of(request))
        # The server and other libraries give no request to go by.
        return _SECRET.sub("/…", text)
