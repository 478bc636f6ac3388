"""The campaign's log of rolls, with its filters and its download."""

import re

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters import access, turns
from characters.exchange.spreadsheets import as_csv
from characters.models import Revision
from characters.pages import download, page
from rules.files import file_stem

MOST_DOWNLOADED = 50_000


def _filtered(request: HttpRequest, at: access.Seat) -> QuerySet[Revision]:
    rolls, asked = (
        access.roll_log(at).select_related("author").defer("before", "deed"),
        request.GET,
    )
    if who := asked.get("who"):
        rolls = rolls.filter(character_id=re.sub("[^0-9a-f]", "", who[:24]))
    for word in asked.get("q", "")[:200].split()[:8]:
        rolls = rolls.filter(Q(description__icontains=word) | Q(name__icontains=word))
    evening = asked.get("evening", "")[:24]
    if evening == "this":
        return rolls.filter(at__gte=at.campaign.evening_began)
    recaps = access.journal(request, at).filter(since__isnull=False)
    for since, until in recaps.filter(pk=evening).values_list("since", "written"):
        rolls = rolls.filter(at__range=(since, until))
    return rolls


@require_safe
def log(request: HttpRequest, id: str) -> HttpResponse:
    at = access.seat(request, id)
    seen = access.campaign_pulse(at)
    recaps = (
        access.journal(request, at).filter(since__isnull=False).order_by("-written")
    )
    people = access.roster(at).order_by("owner_id", "name").values_list("pk", "name")
    asked = request.GET.copy()
    asked.pop("page", None)
    return page(
        request,
        "campaigns/log.html",
        at=at,
        entries=Paginator(_filtered(request, at), 50).get_page(
            request.GET.get("page", 1)
        ),
        seen=seen,
        query=asked.urlencode(),
        filters={
            "who": ("Anyone", list(people[:300])),
            "evening": (
                "Any time",
                [("this", "This evening"), *recaps.values_list("pk", "title")[:100]],
            ),
        },
    )


@require_safe
def log_csv(request: HttpRequest, id: str) -> FileResponse:
    at = access.seat(request, id)
    with turns.heavy_work(request):
        rolls = _filtered(request, at).defer("told")[:MOST_DOWNLOADED]
        rows = [
            (
                r.at.isoformat(),
                r.name,
                r.author or "",
                r.description,
                r.dice,
                "yes" if r.undone else "",
            )
            for r in turns.politely(rolls)
        ]
        table = [("When", "Character", "By", "What", "Dice", "Undone"), *rows]
        return download(as_csv(table), f"{file_stem(at.campaign.name)}-rolls.csv")
