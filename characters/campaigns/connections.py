"""Shared events between two players' characters: one proposes, the other accepts."""
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters import access
from characters.models import Proposal
from characters.pages import attempt, confirm, page
from characters.storage import documents, saving
from characters.storage.drafts import Draft
from rules.errors import Refusal
from rules.game import Links
from rules.names import listed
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
    links.connect(documents.sheet_of(mine), theirs.name, theirs.pk, skill, event)
    links.check(documents.sheet_of(theirs), mine.name, mine.pk)
    Proposal.objects.update_or_create(
        proposer=mine, receiver=theirs, defaults={"event": event, "skill": skill}
    )
    return f"Proposed to {theirs.name}."


def _answer(request: HttpRequest, at: access.Seat, links: Links, act: str) -> str:
    id = access.posted_id(request, "proposal")
    proposal = access.proposals(request, at).filter(pk=id).first()
    if proposal is None:
        raise Refusal("That proposal is no longer open.")
    if act != "accept":
        proposal.delete()
        return "The proposal is dropped."
    return _accept(request, links, proposal)


def _accept(request: HttpRequest, links: Links, proposal: Proposal) -> str:
    mine, theirs, user = proposal.receiver, proposal.proposer, access.user_id(request)
    if mine.owner_id != user:
        raise Refusal("Only the other player can accept.")
    skill = LINE.read(request.POST.get("skill", ""))
    if approved := [record.name for record in (mine, theirs) if record.approved]:
        lifted = (
            f"It changes the build, so the GM must approve {listed(approved)} again."
        )
        confirm(request, "Accept this Connection?", "Accept", lifted)

    def close() -> None:
        # One in the other direction is answered too.
        pair = (mine.pk, theirs.pk)
        if not Proposal.objects.filter(proposer__in=pair, receiver__in=pair).delete()[
            0
        ]:
            raise Refusal("That proposal is no longer open.")

    def change(draft: Draft) -> str:
        other = draft.other(theirs.pk)
        other.line = links.connect(
            other.sheet, mine.name, mine.pk, proposal.skill, proposal.event
        )
        draft.with_the_write.append(close)
        return links.connect(draft.sheet, theirs.name, theirs.pk, skill, proposal.event)

    saving.write(mine.pk, user, change)
    return "The Connection is made."


def connections(request: HttpRequest, id: str) -> HttpResponse:
    at = access.seat(request, id)
    links, act = at.campaign.game.links, request.POST.get("act", "")
    if links is None:
        raise Http404
    found = links
    if act and attempt(
        request,
        lambda: _propose(request, at, found)
        if act == "propose"
        else _answer(request, at, found, act),
    ):
        at.campaign.stir()
        return redirect("connections", id)
    party = access.roster(at).filter(owner__isnull=False).order_by("name")
    mine = {
        r.pk: (
            r.name,
            links.choices(sheet),
            map(links.describe, links.held(sheet.character)),
        )
        for r in party.filter(owner_id=access.user_id(request))
        for sheet in [documents.sheet_of(r)]
    }
    return page(
        request,
        "campaigns/connections.html",
        at=at,
        seen=access.campaign_pulse(at),
        links=links,
        mine=mine,
        party=list(party.values_list("id", "name")),
        proposals=access.proposals(request, at),
    )
