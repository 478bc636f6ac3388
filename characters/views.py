"""The home page, lists of characters, and a character's sheet."""

from random import SystemRandom
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model, login
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from characters import access, limits, saving
from characters.kit import kit_for
from characters.pages import page
from rules.errors import Refusal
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


def visitor(request: HttpRequest) -> int:
    """The user's id. A visitor becomes a guest: a user with no name or password."""
    if not request.user.is_authenticated:
        if not settings.MUSTER_OPEN_SIGNUP:
            raise Refusal(
                "This Muster is for invited players. Sign in, or ask your GM for a"
                " link."
            )
        limits.count_use(request, "new guests")
        manager: Any = get_user_model().objects
        login(
            request, manager.create_guest(), "django.contrib.auth.backends.ModelBackend"
        )
    return access.user_id(request)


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


@require_POST
def new(request: HttpRequest, system: str) -> HttpResponse:
    game, kit = GAMES[system], kit_for(system)
    campaign, npc = None, "npc" in request.POST
    if npc or request.POST.get("campaign"):
        seat = access.gm_seat if npc else access.seat
        campaign = seat(request, access.posted_id(request, "campaign")).campaign
        if campaign.system != system:
            raise Http404
    author = visitor(request)
    if "surprise" in request.POST:
        rules, homebrew = (campaign.rules, campaign.homebrew) if campaign else ({}, {})
        made = list(random_characters(game, 1, SystemRandom(), {}, rules, homebrew))
        line, step = "Made at random", kit.creation[-1]
    else:
        character = saving.opened(game, {"format": FORMAT, "system": system}, campaign)
        game.begin(character)
        made = [(character, game.derive(character))]
        line, step = "Began", kit.creation[0]
    [record] = saving.create(made, author, line, campaign, npc, hidden=npc)
    return redirect("step", system, record.id, "build", step.slug)


@require_safe
def character(request: HttpRequest, system: str, id: str) -> HttpResponse:
    view = access.readable(request, id)
    return page(
        request, "characters/sheet.html", view=view, sheet=saving.sheet_of(view.record)
    )


@require_safe
def pulse(request: HttpRequest, system: str, id: str) -> HttpResponse:
    return pulse_reply(request, str(access.revision_number(request, id)))


def pulse_reply(request: HttpRequest, now: str) -> HttpResponse:
    """204 while the page is up to date."""
    return (
        HttpResponse(status=204)
        if request.GET.get("seen") == now
        else HttpResponse(now)
    )
