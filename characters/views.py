"""The home page, lists of characters, and a character's sheet and history."""

from random import SystemRandom
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model, login
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from characters import access, limits, saving
from characters.kit import kit_for
from characters.models import Revision
from characters.pages import attempt, page
from rules.errors import Refusal
from rules.game import FORMAT
from rules.games import GAMES
from rules.generate import random_characters
from rules.names import sort_key
from rules.values import Whole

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


@require_safe
def history(request: HttpRequest, system: str, id: str) -> HttpResponse:
    view = access.editable(request, id)
    entries = access.history(view).select_related("author")
    rolls_only = "rolls" in request.GET
    entries = entries.exclude(dice="") if rolls_only else entries
    return page(
        request,
        "characters/history.html",
        view=view,
        entries=Paginator(entries, 50).get_page(request.GET.get("page", 1)),
        rolls_only=rolls_only,
        latest=saving.last_undoable(view.record),
    )


@require_POST
def undo(request: HttpRequest, system: str, id: str) -> HttpResponse:
    access.editable(request, id)

    def act() -> str:
        number = Whole(1, 10**9).read(request.POST.get("number", ""))
        entry = saving.undo(id, access.user_id(request), number).entry
        return entry.description if entry else ""

    attempt(request, act)
    return redirect("history", system, id)


def _earlier(view: access.View, number: int) -> Revision:
    if number > view.record.revision:
        raise Http404
    return get_object_or_404(access.history(view).exclude(before=None), number=number)


@require_safe
def revision(request: HttpRequest, system: str, id: str, number: int) -> HttpResponse:
    view = access.editable(request, id)
    entry, game = _earlier(view, number), view.record.game
    sheet = game.derive(saving.opened(game, saving.earlier_data(entry)))
    return page(
        request, "characters/revision.html", view=view, entry=entry, sheet=sheet
    )


@require_POST
def restore(request: HttpRequest, system: str, id: str, number: int) -> HttpResponse:
    entry = _earlier(access.editable(request, id), number)

    def change(draft: saving.Draft) -> str:
        draft.replace(saving.earlier_data(entry))
        return f"Went back to before: {entry.description}"

    saving.write(
        id, access.user_id(request), change, request=access.posted_id(request, "token")
    )
    return redirect("history", system, id)
