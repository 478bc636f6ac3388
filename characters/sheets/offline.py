"""What a phone keeps for when it has no signal. `static/js/offline.js` asks for it."""

import json

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from characters import access
from characters.pages import digest_of, page
from characters.storage import documents
from characters.storage.summaries import edition
from rules.book import FIXTURES

MOST_KEPT = 20
ASSETS = (
    *(
        "vendor/bootstrap-5.1.3.min.css",
        "css/theme.css",
        "css/controls.css",
        "css/sheet.css",
    ),
    *("fonts/source-sans-pro-latin-400.woff2", "fonts/source-sans-pro-latin-700.woff2"),
    *("fonts/alegreya-latin-700.woff2", "icon.svg"),
)


def _recent(request: HttpRequest) -> list[tuple[str, str, str, int]]:
    own = access.own_characters(request).filter(binned=False, archived=False)
    latest = own.order_by("-updated").only("system", "name", "revision")[:MOST_KEPT]
    return [(row.system, row.id, row.name, row.revision) for row in latest]


@require_safe
def wanted(request: HttpRequest) -> JsonResponse:
    """Each address to keep, with a mark that changes when its content does."""
    assets, recent = [static(name) for name in ASSETS], _recent(request)
    marks = dict.fromkeys(assets, edition())
    for system, id, _, revision in recent:
        marks[reverse("offline-sheet", args=[system, id])] = digest_of(
            (revision, assets, edition())
        )
    marks[reverse("offline")] = digest_of(
        ([each[:3] for each in sorted(recent)], assets)
    )
    return JsonResponse(marks if recent else {}, headers={"Cache-Control": "no-store"})


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return page(request, "characters/offline.html", recent=_recent(request))


@require_safe
def sheet(request: HttpRequest, system: str, id: str) -> HttpResponse:
    grant = access.readable(request, id)
    if not grant.is_owner:
        raise Http404
    return page(
        request,
        "characters/offline.html",
        sheet=documents.sheet_of(grant.record),
        now=timezone.now(),
    )


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """A service worker looks after only the addresses below its own."""
    script = (FIXTURES.parent / "static" / "js" / "worker.js").read_bytes()
    return HttpResponse(
        script, "text/javascript", headers={"Cache-Control": "no-cache"}
    )


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
        }
        for size in (192, 512)
    ]
    data = {
        "name": "Muster",
        "short_name": "Muster",
        "start_url": reverse("mine"),
        "scope": "/",
        "display": "standalone",
        "background_color": "#f6f1e7",
        "theme_color": "#2b211c",
        "icons": icons,
    }
    return HttpResponse(json.dumps(data), "application/manifest+json")
