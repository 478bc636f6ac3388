"""A character's More page: portrait, share link, copy, archive and bin."""
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from characters import access, limits, repeats, turns
from characters.campaigns import members
from characters.exchange import portraits, stored_portraits
from characters.models import Character, new_id
from characters.pages import attempt, confirm, page
from characters.storage import creating, documents, saving
from characters.storage.terms import Terms
from rules.errors import Refusal
from rules.text import chat_text

# What each button sets, and its line of history.
SWITCHES: dict[str, tuple[dict[str, Any], str]] = {
    "unshare": ({"share_token": None}, "Revoked the share link"),
    "archive": ({"archived": True}, "Archived"),
    "unarchive": ({"archived": False}, "Brought back from the archive"),
    "resubmit": ({"review_note": ""}, "Sent to the GM again"),
    "bin": ({"binned": True}, "Moved to the bin"),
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
    grant = access.editable(request, id)
    user = access.user_id(request)
    if act == "copy":
        with repeats.once(request) as is_new:
            return redirect(copy(grant, user) if is_new else "mine")
    if act == "leave" and grant.record.campaign_id and grant.record.owner_id:
        campaign = grant.record.campaign
        question = f"Take {grant.record.name} out of the campaign?"
        result = (
            "Its approval and tags go, and only its player can bring it back."
            " Whatever it shared with another character stays on both sheets."
        )
        confirm(request, question, "Take it out", result)
        members.take_out(id, user)
        return redirect(grant.record if grant.is_owner else campaign or "mine")
    if act == "portrait":
        attempt(request, lambda: _upload_portrait(request, id))
    elif act == "no-portrait":
        question = f"Remove the portrait of {grant.record.name}?"
        confirm(request, question, "Remove it", "Muster keeps no copy of it.")
        stored_portraits.set_portrait(id, user, None)
    if request.method == "POST":
        return redirect("manage", system, id)
    return page(
        request,
        "characters/manage.html",
        grant=grant,
        chat=chat_text(documents.sheet_of(grant.record)),
    )


def _owner_acts(request: HttpRequest, record: Character, act: str) -> HttpResponse:
    if record.binned and act not in ("bin", "unbin", "delete"):
        raise Http404
    if act == "delete":
        if not record.binned:
            raise Refusal("Only a character in the bin can be deleted.")
        question = f"Delete {record.name} for good?"
        confirm(
            request,
            question,
            "Delete for good",
            "Its history goes too. This cannot be undone.",
        )
        if record.owner_id:
            members.keep_notes(record.pk)
        creating.delete(Character.objects.filter(pk=record.pk, binned=True))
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
    with turns.heavy_work(request):
        jpeg = portraits.shrunk(request.FILES.getlist("picture")[0].read())
    stored_portraits.set_portrait(id, access.user_id(request), jpeg)
    return "The portrait is saved."


def copy(grant: access.Grant, user: int) -> Character:
    """A GM's copy is a hidden NPC of the campaign. A player's is outside it."""
    record = grant.record
    campaign = record.campaign if grant.is_gm else None
    npc = campaign is not None
    sheet = documents.sheet_of(record)
    data = documents.stored(record.game, sheet.character, bool(record.campaign))
    data["name"] = f"{record.name[:190]} (copy)"
    character = documents.opened(
        record.game, data, Terms.of(campaign) if campaign else None, npc
    )
    [twin] = creating.create(
        [record.game.derive(character)],
        user,
        f"Copied from {record.name}",
        campaign,
        npc,
        hidden=npc,
        tags=record.tags if npc else "",
    )
    for jpeg in stored_portraits.portraits_of([record]).values():
        stored_portraits.set_portrait(twin.pk, user, jpeg)
    return twin
