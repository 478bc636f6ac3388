"""One award, or a rest, for the whole party."""
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters import access, limits
from characters.kit import kit_for
from characters.pages import attempt, confirm
from characters.storage import acting, saving
from characters.storage.drafts import Draft
from rules.errors import Refusal
from rules.names import counted
from rules.values import OneOf


def _give(request: HttpRequest, at: access.Seat) -> str:
    awards = kit_for(at.campaign.system).awards
    award = awards[OneOf("award", tuple(awards)).read(request.POST.get("kind", ""))]
    text = request.POST.get("amount", "")
    if award.amount and not text.strip():
        raise Refusal(f"{award.label}: say how much.")
    amount = award.amount.read(text) if award.amount else None
    party = access.roster(at).filter(owner__isnull=False).order_by("pk")
    ids = [str(id) for id in party.values_list("pk", flat=True)]
    if not ids:
        raise Refusal("There are no players' characters to give this to.")
    limits.refuse_over(len(ids), limits.AWARDED_AT_ONCE, "characters in one award")
    action = award.action(amount)

    def change(draft: Draft) -> str:
        sheets = [draft.other(id).sheet for id in ids]
        dangers = [
            f"{s.title}: {danger}" for s in sheets if (danger := action.danger(s))
        ]
        if dangers:
            confirm(request, "This could be someone's death. Go on?", "Go on", *dangers)
        return acting.perform_for_each(draft, ids, action)

    token = access.posted_id(request, "token")
    saving.write(ids[0], access.user_id(request), change, request=token)
    what = f"{award.label}: {amount}" if amount else award.label
    return (
        f"{what}, for {counted(len(ids), 'character')}. Undo on any of their histories"
        " takes it all back."
    )


@require_POST
def give(request: HttpRequest, id: str) -> HttpResponse:
    at = access.gm_seat(request, id)
    if attempt(request, lambda: _give(request, at)):
        return redirect(at.campaign)
    typed = {
        name: request.POST.get(name, "")[:40].replace("\x00", "")
        for name in ("kind", "amount")
    }
    return redirect(f"{at.campaign.get_absolute_url()}?{urlencode(typed)}")
