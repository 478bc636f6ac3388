"""Shared events between two players' characters: one proposes, the other accepts."""
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters import access, saving
from characters.kit import Links, kit_for
from characters.models import Character, Proposal
from characters.pages import attempt, page
from rules.errors import Refusal
from rules.values import LINE, Text

EVENT = Text(600)


def _propose(request: HttpRequest, at: access.Seat, links: Links) -> str:
    party = access.roster(at).filter(owner__isnull=False)
    ids = [LINE.read(request.POST.get(side, "")) for side in ("mine", "theirs")]
    mine = party.filter(pk=ids[0], owner_id=access.user_id(request)).first()
    theirs = party.filter(pk=ids[1]).exclude(pk=ids[0]).first()
    event, skill = EVENT.read(request.POST.get("event", "")), LINE.read(
        request.POST.get("skill", "")
    )
    if not (mine and theirs and event):
        raise Refusal("Choose another player's character, and say what the two shared.")
    # Tried on sheets that are then thrown away, so that a hopeless offer fails now.
    links.connect(saving.sheet_of(mine), theirs.name, skill, event)
    links.check(saving.sheet_of(theirs), mine.name)
    Proposal.objects.update_or_create(
        proposer=mine, receiver=theirs, defaults={"event": event, "skill": skill}
    )
    return f"Proposed to {theirs.name}."


@transaction.atomic
def _answer(request: HttpRequest, at: access.Seat, links: Links, act: str) -> str:
    proposal = (
        access.proposals(request, at)
        .filter(pk=LINE.read(request.POST.get("proposal", "")))
        .first()
    )
    if proposal is None or not Proposal.objects.filter(pk=proposal.pk).delete()[0]:
        raise Refusal("That proposal is no longer open.")
    if act != "accept":
        return "The proposal is dropped."
    if proposal.receiver.owner_id != access.user_id(request):
        raise Refusal("Only the other player can accept.")
    sides = {
        proposal.proposer_id: (proposal.receiver.name, proposal.skill),
        proposal.receiver_id: (
            proposal.proposer.name,
            LINE.read(request.POST.get("skill", "")),
        ),
    }
    event = proposal.event
    for record in (
        Character.objects.select_for_update().filter(pk__in=sides).order_by("pk")
    ):
        other, skill = sides[record.pk]
        saving.write(
            record,
            record.owner_id,
            lambda draft: links.connect(draft.sheet, other, skill, event),
        )
    return "The Connection is made."


def connections(request: HttpRequest, id: str) -> HttpResponse:
    at = access.seat(request, id)
    links, act = kit_for(at.campaign.system).links, request.POST.get("act", "")
    if links is None:
        raise Http404
    found = links
    if act and attempt(
        request,
        lambda: _propose(request, at, found)
        if act == "propose"
        else _answer(request, at, found, act),
    ):
        return redirect("connections", id)
    party = access.roster(at).filter(owner__isnull=False).order_by("name")
    mine = {
        r.pk: (r.name, links.choices(sheet), links.made(sheet))
        for r in party.filter(owner_id=access.user_id(request))
        for sheet in [saving.sheet_of(r)]
    }
    return page(
        request,
        "campaigns/connections.html",
        at=at,
        links=links,
        mine=mine,
        party=list(party.values_list("id", "name")),
        proposals=access.proposals(request, at),
    )
