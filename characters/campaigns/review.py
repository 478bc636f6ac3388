"""The GM's page for one character: approval, tags and secrets."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from characters import access
from characters.campaigns import forms
from characters.models import Character
from characters.pages import attempt, page
from characters.storage import documents, saving
from characters.storage.drafts import Draft
from rules.errors import Refusal
from rules.values import Text

NOTE = Text(5000, lines=True)
ROLLS_SHOWN = 30
HIDDEN = "Hidden from players"


def _hide(request: HttpRequest, record: Character, hidden: bool) -> str:
    if record.owner_id:
        raise Refusal("Only an NPC can be hidden.")
    line = HIDDEN if hidden else "Shown to players"
    user = access.user_id(request)
    saving.write(record, user, lambda draft: line, hidden=hidden, share_token=None)
    return f"{line}."


def _free(request: HttpRequest, record: Character) -> str:
    if record.owner_id:
        raise Refusal("Only an NPC can become a free stat block.")

    def change(draft: Draft) -> str | None:
        if draft.character.creature:
            return None
        data = draft.game.as_creature(draft.sheet)
        draft.replace(data | {"homebrew": draft.data.get("homebrew", {})})
        return "Became a free stat block"

    saving.write(record, access.user_id(request), change)
    return (
        "It is a free stat block now: type any figure under Build. History can undo"
        " this."
    )


def _decide(request: HttpRequest, record: Character, approved: bool) -> str:
    note = NOTE.read(request.POST.get("note", ""))
    verdict = "Approved" if approved else "Sent back"
    if not (approved or note):
        raise Refusal("Write a note, so that the player knows what to change.")

    def change(draft: Draft) -> str:
        if approved and (draft.sheet.problems or draft.sheet.todo):
            raise Refusal(
                "Only a finished character that keeps the rules can be approved."
            )
        if approved and request.POST.get("revision") != str(draft.record.revision):
            raise Refusal(
                "The character has changed since you looked. Look again, then approve."
            )
        return f"{verdict}: {note}" if note else verdict

    user = access.user_id(request)
    saving.write(record, user, change, approved=approved, review_note=note)
    return f"{verdict}."


@transaction.atomic
def _save_notes(request: HttpRequest, id: str) -> forms.CharacterNotes:
    """Not through `saving.write`, since the player can read the history."""
    row = Character.objects.filter(pk=id)
    form = forms.CharacterNotes(
        get_object_or_404(row.select_for_update()), request.POST
    )
    if form.is_valid() and form.values() != form.stored:
        row.update(**form.values())
        messages.success(request, "Your notes are saved.")
    return form


def _act(request: HttpRequest, record: Character, act: str) -> str:
    if act in ("hide", "reveal"):
        return _hide(request, record, act == "hide")
    if act == "free":
        return _free(request, record)
    if act in ("approve", "return"):
        return _decide(request, record, act == "approve")
    if request.POST.get("note", "").strip():
        raise Refusal("Your note for the player waits for Approve or Send back.")
    return ""


def review(request: HttpRequest, system: str, id: str) -> HttpResponse:
    grant, act = access.overseen(request, id), request.POST.get("act")
    form = forms.CharacterNotes(grant.record)
    if act:
        # Whichever button is pressed, all that was typed on the page counts.
        if "secret_notes" in request.POST:
            form = _save_notes(request, id)
        if not form.errors:
            if attempt(request, lambda: _act(request, grant.record, str(act))):
                return redirect("review", system, id)
            form = forms.CharacterNotes(access.overseen(request, id).record)
    rolls = (
        access.history(grant)
        .exclude(dice="")
        .defer("before")
        .select_related("author")[:ROLLS_SHOWN]
    )
    return page(
        request,
        "campaigns/review.html",
        grant=grant,
        form=form,
        rolls=rolls,
        sheet=documents.sheet_of(grant.record),
        was_shown=grant.record.history.filter(description=HIDDEN).exists(),
    )
