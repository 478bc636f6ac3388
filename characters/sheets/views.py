"""The home page, lists of characters, and a character's sheet."""

from random import SystemRandom
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from characters import access, repeats
from characters.kit import kit_for
from characters.pages import page, pulse_reply
from characters.storage import creating, documents
from characters.storage.terms import Terms
from characters.visitors import visitor
from rules.game import FORMAT
from rules.games import GAMES
from rules.generate import random_characters
from rules.names import sort_key

LISTED = (
    "id",
    "system",
    "name",
    "summary",
    "approved",
    "archived",
    "portrait_version",
    "review_note",
    "campaign__name",
)


def _listed(records: Any) -> list[dict[str, Any]]:
    return sorted(records.values(*LISTED), key=lambda row: sort_key(row["name"]))


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    recent = (
        access.own_characters(request)
        .filter(binned=False, archived=False)
        .order_by("-updated")
    )
    return page(request, "home.html", recent=recent.values(*LISTED)[:4])


@require_safe
def mine(request: HttpRequest) -> HttpResponse:
    rows = _listed(access.own_characters(request).filter(binned=False))
    shown = Paginator(rows, 250).get_page(request.GET.get("page", 1))
    return page(request, "characters/list.html", rows=shown)


@require_safe
def bin(request: HttpRequest) -> HttpResponse:
    return page(request, "characters/bin.html", rows=_listed(access.own_bin(request)))


@require_safe
def ideas(request: HttpRequest, system: str) -> HttpResponse:
    return page(request, "characters/ideas.html", game=GAMES[system])


@require_POST
def new(request: HttpRequest, system: str) -> HttpResponse:
    game, kit = GAMES[system], kit_for(system)
    campaign, npc = None, "npc" in request.POST
    if npc or request.POST.get("campaign"):
        seat = access.gm_seat if npc else access.seat
        campaign = seat(request, access.posted_id(request, "campaign")).campaign
        if campaign.system != system:
            raise Http404
    author, terms = visitor(request), Terms.of(campaign) if campaign else None
    if "surprise" in request.POST or "archetype" in request.POST:
        wishes = {"archetype": request.POST.get("archetype", "")}
        rules, book = (terms.rules, terms.book(npc)) if terms else (None, None)
        [sheet] = random_characters(game, 1, SystemRandom(), wishes, rules, book)
        line, step = "Made at random", kit.creation[-1]
    else:
        blank = {"format": FORMAT, "system": system}
        character = documents.opened(game, blank, terms, npc)
        game.begin(character)
        sheet, line, step = game.derive(character), "Began", kit.creation[0]
    with repeats.once(request) as is_new:
        if not is_new:
            return redirect(campaign or "mine")
        [record] = creating.create([sheet], author, line, campaign, npc, hidden=npc)
    return redirect("step", system, record.id, "build", step.slug)


@require_safe
def character(request: HttpRequest, system: str, id: str) -> HttpResponse:
    grant = access.readable(request, id)
    return page(
        request,
        "characters/sheet.html",
        grant=grant,
        sheet=documents.sheet_of(grant.record),
    )


@require_safe
def pulse(request: HttpRequest, system: str, id: str) -> HttpResponse:
    return pulse_reply(request, str(access.revision_number(request, id)))
