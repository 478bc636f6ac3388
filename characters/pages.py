"""What all views share: rendering, refusals and downloads."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from io import BytesIO
from typing import IO, Any
from urllib.parse import urlsplit

from attrs import define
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


def download(content: bytes | IO[bytes], name: str) -> FileResponse:
    file = BytesIO(content) if isinstance(content, bytes) else content
    response = FileResponse(file, filename=name, as_attachment=True)
    response["Cache-Control"] = "private, no-store"
    return response


def pulse_reply(request: HttpRequest, now: str) -> HttpResponse:
    """204 while the page is up to date."""
    if request.GET.get("seen") == now:
        return HttpResponse(status=204)
    return HttpResponse(now, "text/plain")


@define
class Unconfirmed(Exception):
    """Becomes a page that asks, and that sends the same form again on a yes."""

    question: str
    button: str
    consequences: Sequence[str]
    carried: Mapping[str, str]  # further fields, in place of a file
    typed: bool  # Cancel sends the form too, with `cancelled`, to be shown again


def confirm(
    request: HttpRequest,
    question: str,
    button: str,
    *consequences: str,
    typed: bool = False,
    **carried: str,
) -> None:
    """Goes on only once the user has agreed to these very words."""
    if request.POST.get("agreed") != digest_of((question, consequences)):
        raise Unconfirmed(question, button, consequences, carried, typed)


def digest_of(value: object) -> str:
    """Sent with a form, to tell whether what it showed has changed since."""
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def _ask(request: HttpRequest, asking: Unconfirmed) -> HttpResponse:
    carried = {name: [value] for name, value in asking.carried.items()}
    fields = [
        (name, value)
        for name, values in (dict(request.POST.lists()) | carried).items()
        for value in values
        if name not in ("agreed", "csrfmiddlewaretoken")
    ]
    back = urlsplit(request.headers.get("Referer", "")).path.lstrip("/\\")
    agreed = digest_of((asking.question, asking.consequences))
    return page(
        request,
        "confirm.html",
        asking=asking,
        fields=fields,
        agreed=agreed,
        back=f"/{back}",
    )


class RefusalMiddleware(MiddlewareMixin):
    """A refusal that no view dealt with becomes a page that names the cause."""

    def process_exception(
        self, request: HttpRequest, error: Exception
    ) -> HttpResponse | None:
        if isinstance(error, Unconfirmed):
            return _ask(request, error)
        if not isinstance(error, Refusal):
            return None
        status = 429 if isinstance(error, TooOften) else 400
        return page(
            request, "error.html", status, title="That cannot be done", cause=str(error)
        )
