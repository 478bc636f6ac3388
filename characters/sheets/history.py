"""A character's history: its lines, undo, and earlier sheets."""
from django.core.paginator import Paginator
from django.db.models import BooleanField, ExpressionWrapper, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.models import Revision
from characters.pages import attempt, confirm, page
from characters.storage import documents, saving, snapshots, undoing
from characters.storage.drafts import Draft
from rules.values import Whole


@require_safe
def history(request: HttpRequest, system: str, id: str) -> HttpResponse:
    grant = access.editable(request, id)
    entries = access.history(grant).select_related("author").defer("before")
    entries = entries.annotate(
        has_before=ExpressionWrapper(Q(before__isnull=False), BooleanField())
    )
    rolls_only = "rolls" in request.GET
    entries = entries.exclude(dice="") if rolls_only else entries
    return page(
        request,
        "characters/history.html",
        grant=grant,
        entries=Paginator(entries, 50).get_page(request.GET.get("page", 1)),
        rolls_only=rolls_only,
        latest=undoing.last_undoable(grant.record),
    )


@require_POST
def undo(request: HttpRequest, system: str, id: str) -> HttpResponse:
    grant, user = access.editable(request, id), access.user_id(request)

    def act() -> str:
        number = Whole(1, 10**9).read(request.POST.get("number", ""))
        entry = undoing.undo(grant.record, user, number, grant.is_gm).entry
        return entry.description if entry else ""

    attempt(request, act)
    return redirect("history", system, id)


def _earlier(grant: access.Grant, number: int) -> Revision:
    if number > grant.record.revision:
        raise Http404
    return get_object_or_404(access.history(grant).exclude(before=None), number=number)


@require_safe
def revision(request: HttpRequest, system: str, id: str, number: int) -> HttpResponse:
    grant = access.editable(request, id)
    entry, game = _earlier(grant, number), grant.record.game
    sheet = game.derive(documents.opened(game, snapshots.before(grant.record, number)))
    return page(
        request, "characters/revision.html", grant=grant, entry=entry, sheet=sheet
    )


@require_POST
def restore(request: HttpRequest, system: str, id: str, number: int) -> HttpResponse:
    grant = access.editable(request, id)
    entry = _earlier(grant, number)
    seen = Whole(0, 10**9).read(request.POST.get("revision", "0"))

    def change(draft: Draft) -> str:
        since = access.history(grant).filter(number__gt=seen, before__isnull=False)
        if unseen := list(since.values_list("description", flat=True)[:20]):
            question = "This sheet has changed since you looked. Lose that too?"
            confirm(request, question, "Go back all the same", *unseen)
        draft.replace(snapshots.before(draft.record, number))
        return f"Went back to before: {entry.description}"

    token = access.posted_id(request, "token")
    saving.write(grant.record, access.user_id(request), change, request=token)
    return redirect("history", system, id)
