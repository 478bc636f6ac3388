"""The GM's page for one character: approval, tags and secrets."""
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters import access, saving
from characters.campaigns import forms
from characters.models import Character
from characters.pages import attempt, page
from rules.errors import Refusal
from rules.values import Text

NOTE = Text(5000, lines=True)
ROLLS_SHOWN = 30


def _decide(request: HttpRequest, id: str, act: str) -> str:
    note = NOTE.read(request.POST.get("note", ""))
    columns: dict[str, Any] = {
        "approved": act == "approve",
        "review_note": "" if act == "approve" else note,
    }
    line = "Approved" if act == "approve" else f"Sent back: {note}"
    if act in ("hide", "reveal"):
        columns, line = {
            "hidden": act == "hide",
            "share_token": None,
        }, "Hidden from players" if act == "hide" else "Shown to players"

    def change(draft: saving.Draft) -> str:
        if act in ("hide", "reveal") and draft.record.owner_id:
            raise Refusal("Only an NPC can be hidden.")
        if act == "return" and not note:
            raise Refusal("Write a note, so that the player knows what to change.")
        if act == "approve" and (draft.sheet.problems or draft.sheet.todo):
            raise Refusal(
                "Only a finished character that keeps the rules can be approved."
            )
        if act == "approve" and request.POST.get("revision") != str(
            draft.record.revision
        ):
            raise Refusal(
                "The character has changed since you looked. Look again, then approve."
            )
        return line

    saving.write(id, access.user_id(request), change, **columns)
    return f"{line.partition(':')[0]}."


def review(request: HttpRequest, system: str, id: str) -> HttpResponse:
    view, act = access.overseen(request, id), request.POST.get("act")
    form = forms.CharacterNotes(view.record)
    if act in ("approve", "return", "hide", "reveal"):
        if attempt(request, lambda: _decide(request, id, str(act))):
            return redirect("review", system, id)
    elif act == "notes":
        with transaction.atomic():
            form = forms.CharacterNotes(
                access.editable(request, id, lock=True).record, request.POST
            )
            if form.is_valid():
                # Not through `saving.write`: the player can read the history.
                Character.objects.filter(pk=id).update(**form.values())
                messages.success(request, "Your notes are saved.")
                return redirect("review", system, id)
    rolls = (
        access.history(view)
        .exclude(dice="")
        .defer("before")
        .select_related("author")[:ROLLS_SHOWN]
    )
    return page(
        request,
        "campaigns/review.html",
        view=view,
        form=form,
        rolls=rolls,
        sheet=saving.sheet_of(view.record),
    )
