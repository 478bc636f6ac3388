"""One award, or a rest, for the whole party."""
from urllib.parse import urlencode

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters import access, saving
from characters.kit import kit_for
from characters.pages import attempt
from rules.errors import Refusal
from rules.names import counted
from rules.values import OneOf


@transaction.atomic
def _give(request: HttpRequest, at: access.Seat) -> str:
    awards = kit_for(at.campaign.system).awards
    award = awards[OneOf("award", tuple(awards)).read(request.POST.get("kind", ""))]
    text, token = request.POST.get("amount", ""), access.posted_id(request, "token")
    if award.amount and not text.strip():
        raise Refusal(f"{award.label}: say how much.")
    amount = award.amount.read(text) if award.amount else None
    party = list(
        access.roster(at).filter(owner__isnull=False).select_for_update().order_by("pk")
    )
    if not party:
        raise Refusal("There are no players' characters to give this to.")
    for record in party:
        record.campaign = at.campaign
        saving.write(
            record,
            access.user_id(request),
            lambda draft: award.give(draft.sheet, amount),
            request=token,
        )
    return (
        f"{award.label}{f': {amount}' if amount else ''}, for"
        f" {counted(len(party), 'character')}."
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
