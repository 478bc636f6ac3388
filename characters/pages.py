"""What all views share: rendering, refusals and downloads."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from characters.limits import TooOften
from rules.errors import Refusal


def page(
    request: HttpRequest, template: str, status: int = 200, **context: Any
) -> HttpResponse:
    """The whole page, or for HTMX only the part that changes."""
    partial = bool(getattr(request, "htmx", False))
    context["base"] = "fragment.html" if partial else "base.html"
    response = render(request, template, context, status=status, using="jinja2")
    patch_vary_headers(response, ("HX-Request",))
    response["Cache-Control"] = "private, no-store"
    return response


def attempt(request: HttpRequest, action: Callable[[], str | None]) -> bool:
    """Runs an action, and has the next page say how it went."""
    try:
        if done := action():
            messages.success(request, done)
        return True
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return False


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """A redirect that takes the whole browser along, even from an HTMX request."""
    return (
        HttpResponseClientRedirect(url)
        if getattr(request, "htmx", False)
        else redirect(url)
    )


def download(content: bytes, name: str) -> FileResponse:
    response = FileResponse(BytesIO(content), filename=name, as_attachment=True)
    response["Cache-Control"] = "private, no-store"
    return response


class RefusalMiddleware(MiddlewareMixin):
    """A refusal that no view dealt with becomes a page that names the cause."""

    def process_exception(
        self, request: HttpRequest, error: Exception
    ) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        status = 429 if isinstance(error, TooOften) else 400
        return page(
            request, "error.html", status, title="That cannot be done", cause=str(error)
        )
