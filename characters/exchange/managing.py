"""A character's More page: portrait, share link, copy, archive and bin."""
import json
from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from characters import access, limits, saving
from characters.campaigns import members
from characters.exchange import portraits, stored_portraits
from characters.models import Character, new_id
from characters.pages import attempt, page
from rules.errors import Refusal
from rules.text import chat_text

# What each button sets, and its line of history.
SWITCHES: dict[str, tuple[dict[str, Any], str]] = {
    "unshare": ({"share_token": None}, "Revoked the share link"),
    "archive": ({"archived": True}, "Archived"),
    "unarchive": ({"archived": False}, "Brought back from the archive"),
    "bin": ({"binned": True, "share_token": None}, "Moved to the bin"),
    "unbin": ({"binned": False}, "Put back from the bin"),
}


@require_safe
def portrait(request: HttpRequest, system: str, id: str) -> HttpResponse:
    return stored_portraits.response(access.readable(request, id).record)


@require_http_methods(["GET", "HEAD", "POST"])
def manage(request: HttpRequest, system: str, id: str) -> HttpResponse:
    act = request.POST.get("act", "")
    if act in (*SWITCHES, "share", "delete"):
        return _owner_acts(request, access.manageable(request, id).record, act)
    view = access.editable(request, id)
    user = access.user_id(request)
    if act == "copy":
        return redirect(copy(view, user))
    if act == "leave" and view.record.campaign_id and view.record.owner_id:
        campaign = view.record.campaign
        members.take_out(id, user)
        return redirect(view.record if view.is_owner else campaign or "mine")
    if act == "portrait":
        attempt(request, lambda: _upload_portrait(request, id))
    elif act == "no-portrait":
        stored_portraits.set_portrait(id, user, None)
    if request.method == "POST":
        return redirect("manage", system, id)
    return page(
        request,
        "characters/manage.html",
        view=view,
        chat=chat_text(saving.sheet_of(view.record)),
    )


def _owner_acts(request: HttpRequest, record: Character, act: str) -> HttpResponse:
    if record.binned and act not in ("bin", "unbin", "delete"):
        raise Http404
    if act == "delete":
        if not Character.objects.filter(pk=record.pk, binned=True).delete()[0]:
            raise Refusal("Only a character in the bin can be deleted.")
        return redirect("bin")
    columns, line = SWITCHES.get(act) or (
        {"share_token": record.share_token or new_id()},
        "Made a share link",
    )
    saving.write(record.pk, access.user_id(request), lambda draft: line, **columns)
    return (
        redirect("bin")
        if act == "bin"
        else redirect("manage", record.system, record.pk)
    )


def _upload_portrait(request: HttpRequest, id: str) -> str:
    if "picture" not in request.FILES:
        raise Refusal("Choose a picture first.")
    limits.count_use(request, "uploads")
    jpeg = portraits.shrunk(request.FILES.getlist("picture")[0].read())
    stored_portraits.set_portrait(id, access.user_id(request), jpeg)
    return "The portrait is saved."


@transaction.atomic
def copy(view: access.View, user: int) -> Character:
    """A GM's copy is a hidden NPC of the campaign. A player's is outside it."""
    record = view.record
    campaign = record.campaign if view.is_gm else None
    character = saving.opened(record.game, json.loads(record.document), campaign)
    made = [(character, record.game.derive(character))]
    npc = campaign is not None
    [twin] = saving.create(
        made,
        user,
        f"Copied from {record.name}",
        campaign,
        npc,
        hidden=npc,
        tags=record.tags * npc,
    )
    for jpeg in stored_portraits.portraits_of([record]).values():
        stored_portraits.set_portrait(twin.pk, user, jpeg)
    return twin
