"""Who may see and change what. Every view gets its objects here, and whatever a
user may not have is a 404."""

import re
from typing import NamedTuple, cast

from django.db.models import Count, Q, QuerySet, Sum
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from characters.models import (
    Campaign,
    Character,
    Encounter,
    Invitation,
    JournalEntry,
    Membership,
    PrintJob,
    Proposal,
    Reader,
    Revision,
)


class Seat(NamedTuple):
    """A user's place at a campaign's table."""

    campaign: Campaign
    is_gm: bool

    @property
    def sees_sheets(self) -> bool:
        return self.is_gm or self.campaign.sharing == Campaign.Sharing.SHEET


class Grant(NamedTuple):
    """A character, as one user may have it."""

    record: Character
    is_owner: bool = False
    is_gm: bool = False

    @property
    def may_edit(self) -> bool:
        return self.is_owner or self.is_gm

    @property
    def may_manage(self) -> bool:
        """Sharing, archiving and deleting are for the owner, or an NPC's GMs."""
        return self.is_owner or (self.is_gm and self.record.owner_id is None)


def posted_id(request: HttpRequest, name: str) -> str:
    """An id or token from a form, less anything that a database would choke on."""
    return re.sub(r"[^0-9A-Za-z]", "", request.POST.get(name, "")[:24])


def signed_in(request: HttpRequest) -> int | None:
    """The id of the user or guest, if there is one."""
    return cast(int | None, request.user.pk)


def user_id(request: HttpRequest) -> int:
    if (user := signed_in(request)) is None:
        raise Http404
    return user


def _seat(user: int, campaign_id: str) -> Seat | None:
    seats = Membership.objects.filter(user_id=user, campaign_id=campaign_id)
    for member in seats.select_related("campaign").defer("campaign__homebrew_json"):
        return Seat(member.campaign, member.is_gm)
    return None


def readable(request: HttpRequest, id: str, binned: bool = False) -> Grant:
    return _granted(request, Character.objects.defer("own_terms", "skills"), id, binned)


def _granted(
    request: HttpRequest, records: QuerySet[Character], id: str, binned: bool = False
) -> Grant:
    user, record = user_id(request), get_object_or_404(records, pk=id)
    member = _seat(user, record.campaign_id) if record.campaign_id else None
    if member:
        record.campaign = member.campaign
    grant = Grant(record, record.owner_id == user, bool(member and member.is_gm))
    if record.binned:
        allowed = binned and grant.may_manage
    else:
        open_to_fellows = member and member.campaign.sharing == Campaign.Sharing.SHEET
        allowed = grant.may_edit or bool(
            open_to_fellows and record.owner_id and not record.archived
        )
    if not allowed:
        raise Http404
    return grant


def editable(request: HttpRequest, id: str) -> Grant:
    grant = readable(request, id)
    if not grant.may_edit:
        raise Http404
    return grant


def manageable(request: HttpRequest, id: str) -> Grant:
    grant = readable(request, id, binned=True)
    if not grant.may_manage:
        raise Http404
    return grant


def overseen(request: HttpRequest, id: str) -> Grant:
    grant = readable(request, id)
    if not grant.is_gm:
        raise Http404
    return grant


def shared(token: str) -> Grant:
    return Grant(
        get_object_or_404(Character, share_token=token, binned=False, hidden=False)
    )


def revision_number(request: HttpRequest, id: str) -> int:
    """For polls, which need no document."""
    few = Character.objects.only("owner", "campaign", "binned", "archived", "revision")
    return _granted(request, few, id).record.revision


def history(grant: Grant) -> QuerySet[Revision]:
    visible = Q(secret=False)
    if grant.is_gm:
        visible |= Q(campaign_id=grant.record.campaign_id)
    return grant.record.history.filter(visible).order_by("-number")


def own_characters(request: HttpRequest) -> QuerySet[Character]:
    if request.user.pk is None:
        return Character.objects.none()
    return Character.objects.filter(owner_id=user_id(request))


def own_bin(request: HttpRequest) -> QuerySet[Character]:
    """The user's binned characters, and the binned NPCs of campaigns that they run."""
    run = [m.campaign_id for m in own_memberships(request) if m.is_gm]
    npcs = Character.objects.filter(campaign_id__in=run, owner=None)
    return (own_characters(request) | npcs).filter(binned=True)


def own_memberships(request: HttpRequest) -> QuerySet[Membership]:
    if request.user.pk is None:
        return Membership.objects.none()
    seats = Membership.objects.filter(user_id=user_id(request))
    return seats.select_related("campaign").defer("campaign__homebrew_json")


def seat(request: HttpRequest, id: str) -> Seat:
    member = _seat(user_id(request), id)
    if member is None:
        raise Http404
    return member


def gm_seat(request: HttpRequest, id: str) -> Seat:
    found = seat(request, id)
    if not found.is_gm:
        raise Http404
    return found


def roster(at: Seat, archived: bool = False) -> QuerySet[Character]:
    records = Character.objects.filter(
        campaign=at.campaign, archived=archived, binned=False
    )
    return records if at.is_gm else records.filter(hidden=False)


def campaign_pulse(at: Seat) -> str:
    """Changes whenever a character that this member can see does."""
    records = Character.objects.filter(campaign=at.campaign)
    seen = records if at.is_gm else records.filter(hidden=False)
    totals = seen.aggregate(count=Count("revision"), revisions=Sum("revision"))
    return f"{totals['count']}-{totals['revisions']}-{at.campaign.pulse}"


def roll_log(at: Seat) -> QuerySet[Revision]:
    rolls = Revision.objects.filter(campaign=at.campaign).order_by("-id")
    return rolls if at.is_gm else rolls.filter(secret=False, character__hidden=False)


def fellows(grant: Grant) -> QuerySet[Character]:
    """The characters that this one may act on. The result goes into a history and a
    log, so only a hidden NPC can act on another."""
    record = grant.record
    if record.campaign_id is None:
        return Character.objects.none()
    others = Character.objects.filter(
        campaign_id=record.campaign_id, archived=False, binned=False
    ).exclude(pk=record.pk)
    return others if grant.is_gm and record.hidden else others.filter(hidden=False)


def opponents(grant: Grant) -> QuerySet[Character]:
    """The fellows whose skills this user may see in a test."""
    campaign = grant.record.campaign
    if grant.is_gm:
        return fellows(grant)
    if campaign and campaign.sharing != Campaign.Sharing.NAMES:
        return fellows(grant).filter(owner__isnull=False)
    return Character.objects.none()


def proposals(request: HttpRequest, at: Seat) -> QuerySet[Proposal]:
    user = user_id(request)
    return Proposal.objects.filter(
        Q(proposer__owner_id=user) | Q(receiver__owner_id=user),
        proposer__in=roster(at),
        receiver__in=roster(at),
    ).select_related("proposer", "receiver")


class Ringside(NamedTuple):
    """An encounter, as one user may have it."""

    encounter: Encounter
    is_gm: bool
    seat: Seat | None


def ringside(request: HttpRequest, id: str) -> Ringside:
    """Players see an encounter once it has started."""
    user, encounter = user_id(request), get_object_or_404(Encounter, pk=id)
    member = _seat(user, encounter.campaign_id) if encounter.campaign_id else None
    if member:
        encounter.campaign = member.campaign
    is_gm = encounter.owner_id == user or bool(member and member.is_gm)
    if not (is_gm or member and encounter.stage != Encounter.Stage.PLANNED):
        raise Http404
    return Ringside(encounter, is_gm, member)


def gm_ringside(request: HttpRequest, id: str) -> Ringside:
    found = ringside(request, id)
    if not found.is_gm:
        raise Http404
    return found


def fight_pulse(request: HttpRequest, id: str, as_player: bool) -> str:
    """For polls: one small query, where the encounter is a campaign's."""
    user, rows = user_id(request), Encounter.objects.filter(pk=id)
    seated = rows.filter(campaign__memberships__user=user).values_list(
        "campaign__memberships__is_gm", "stage", "pulse", "open_pulse"
    )
    found = list(seated) or [
        (True, *row)
        for row in rows.filter(owner=user).values_list("stage", "pulse", "open_pulse")
    ]
    for is_gm, stage, pulse, open_pulse in found:
        if is_gm or stage != Encounter.Stage.PLANNED:
            return str(pulse if is_gm and not as_player else open_pulse)
    raise Http404


def encounters(at: Seat) -> QuerySet[Encounter]:
    rows = at.campaign.encounters.defer("plan", "progress", "sheets", "open_sheets")
    return rows if at.is_gm else rows.exclude(stage=Encounter.Stage.PLANNED)


def journal(request: HttpRequest, at: Seat) -> QuerySet[JournalEntry]:
    entries, user = at.campaign.journal.all(), user_id(request)
    if at.is_gm:
        return entries
    chosen = Reader.objects.filter(user_id=user).values("entry")
    return entries.filter(
        Q(audience=JournalEntry.Audience.EVERYONE)
        | Q(author_id=user)
        | Q(audience=JournalEntry.Audience.CHOSEN, pk__in=chosen)
    )


def invitation(token: str) -> Invitation:
    return get_object_or_404(Invitation.objects.select_related("campaign"), pk=token)


def print_jobs(request: HttpRequest) -> QuerySet[PrintJob]:
    return PrintJob.objects.filter(owner_id=user_id(request))


def print_job(request: HttpRequest, id: str) -> PrintJob:
    job = get_object_or_404(print_jobs(request), pk=id)
    gm_seat(request, job.campaign_id)
    return job
