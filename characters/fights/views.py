"""The fight screen, for a GM, a player, or a screen that the table shares."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from characters import access
from characters.fights import moving
from characters.fights.bouts import Bout
from characters.fights.onlookers import Onlooker
from characters.fights.panels import Panel
from characters.fights.presses import Press
from characters.models import Encounter, Move
from characters.pages import page, pulse_reply
from rules.errors import Refusal, Unreadable
from rules.schema import Missing

MOVES_SHOWN = 12


def _moves(onlooker: Onlooker) -> Any:
    moves = moving.latest(onlooker.bout.row).defer("before")
    return moves if onlooker.is_gm else moves.filter(secret=False)


def _told(onlooker: Onlooker, moves: list[Move]) -> list[tuple[list[Any], str]]:
    """Each move's lines, with its dice for a GM. Others learn only that some were
    real."""
    told = []
    for move in moves:
        typed = "With real dice" if "(typed)" in move.dice else ""
        if lines := onlooker.lines(move.lines):
            told.append((lines, move.dice if onlooker.is_gm else typed))
    return told


def _screen(
    request: HttpRequest, side: access.Ringside, onlooker: Onlooker, **more: Any
) -> HttpResponse:
    bout, row = onlooker.bout, onlooker.bout.row
    moves = list(_moves(onlooker)[:MOVES_SHOWN])
    told = _told(onlooker, moves)
    if bout.pending and (lines := onlooker.lines(bout.pending["lines"])):
        told.insert(0, (lines, ""))
    last = moves[0] if moves and moves[0].number == bout.progress.get("moves") else None
    panel = Panel(onlooker, request.POST, last)
    if request.POST.get("actor", panel.actors_name) != panel.actors_name:
        more["typed"] = {}  # It was for someone else's move.
    return page(
        request,
        "fights/screen.html",
        side=side,
        encounter=row,
        onlooker=onlooker,
        fight=bout.fight,
        rows=onlooker.rows(),
        told=told,
        panel=panel,
        seen=row.pulse if onlooker.is_gm else row.open_pulse,
        summary=bout.progress.get("summary", {}).get(
            "gm" if onlooker.is_gm else "open"
        ),
        **more,
    )


@require_http_methods(["GET", "HEAD", "POST"])
def fight(request: HttpRequest, id: str) -> HttpResponse:
    side, user = access.ringside(request, id), access.user_id(request)
    if side.encounter.stage == Encounter.Stage.PLANNED:
        return redirect("fight-plan", id)
    bout, refusal = None, ""
    if request.POST.get("act"):
        try:
            token = access.posted_id(request, "token")
            bout = Press(request.POST, user, side.is_gm, token).apply(side.encounter)
        except Refusal as error:
            refusal = error.cause if isinstance(error, Unreadable) else str(error)
            if isinstance(error, Missing):
                refusal = "That form needs more filled in, from its first box on."
            side = access.ringside(request, id)
    # What was typed for a move that has been made must not go with the next.
    typed = {} if bout else request.POST
    onlooker = Onlooker(bout or Bout(side.encounter), user, side.is_gm)
    return _screen(request, side, onlooker, refusal=refusal, typed=typed, shared=False)


@require_safe
def shared_screen(request: HttpRequest, id: str) -> HttpResponse:
    side = access.ringside(request, id)
    onlooker = Onlooker(Bout(side.encounter), None, False)
    return _screen(request, side, onlooker, refusal="", typed={}, shared=True)


@require_safe
def pulse(request: HttpRequest, id: str) -> HttpResponse:
    return pulse_reply(request, access.fight_pulse(request, id, as_player=False))


@require_safe
def open_pulse(request: HttpRequest, id: str) -> HttpResponse:
    return pulse_reply(request, access.fight_pulse(request, id, as_player=True))


@require_safe
def log(request: HttpRequest, id: str) -> HttpResponse:
    side = access.ringside(request, id)
    onlooker = Onlooker(Bout(side.encounter), access.user_id(request), side.is_gm)
    moves = Paginator(_moves(onlooker).reverse(), 200).get_page(
        request.GET.get("page", 1)
    )
    return page(
        request,
        "fights/log.html",
        side=side,
        encounter=side.encounter,
        moves=moves,
        told=_told(onlooker, list(moves)),
    )
