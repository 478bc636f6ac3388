"""A character's history: its lines, undo, and earlier sheets."""
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from characters import access, saving, undoing
from characters.models import Revision
from characters.pages import attempt, page
from rules.values import Whole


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
        latest=undoing.last_undoable(view.record),
    )


@require_POST
def undo(request: HttpRequest, system: str, id: str) -> HttpResponse:
    access.editable(request, id)

    def act() -> str:
        number = Whole(1, 10**9).read(request.POST.get("number", ""))
        entry = undoing.undo(id, access.user_id(request), number).entry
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
    sheet = game.derive(saving.opened(game, undoing.earlier_data(entry)))
    return page(
        request, "characters/revision.html", view=view, entry=entry, sheet=sheet
    )


@require_POST
def restore(request: HttpRequest, system: str, id: str, number: int) -> HttpResponse:
    entry = _earlier(access.editable(request, id), number)

    def change(draft: saving.Draft) -> str:
        draft.replace(undoing.earlier_data(entry))
        return f"Went back to before: {entry.description}"

    saving.write(
        id, access.user_id(request), change, request=access.posted_id(request, "token")
    )
    return redirect("history", system, id)
