"""Who may see and change what. Every view gets its objects here, and whatever a
user may not have is a 404."""

import re
from typing import Any, NamedTuple, cast

from django.db import connection
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from characters.models import (
    Campaign,
    Character,
    Invitation,
    Membership,
    PrintJob,
    Proposal,
    Revision,
)


class Seat(NamedTuple):
    """A user's place at a campaign's table."""

    campaign: Campaign
    is_gm: bool

    @property
    def sees_sheets(self) -> bool:
        return self.is_gm or self.campaign.sharing == Campaign.Sharing.SHEET


class View(NamedTuple):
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


# Every saved keystroke and poll comes through here. For these few queries, building
# the SQL through the ORM would cost several times as much as running it.
def _rows(sql: str, *parameters: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def _seat(user: int, campaign_id: str | None) -> Seat | None:
    sql = """SELECT c.*, m.is_gm FROM characters_campaign c
        JOIN characters_membership m ON m.campaign_id = c.id
        WHERE c.id = %s AND m.user_id = %s"""
    for campaign in (
        Campaign.objects.raw(sql, [campaign_id, user]) if campaign_id else ()
    ):
        return Seat(campaign, bool(campaign.is_gm))
    return None


def _character(id: str, lock: bool) -> Character:
    locking = " FOR UPDATE" * (lock and connection.features.has_select_for_update)
    sql = f"SELECT * FROM characters_character WHERE id = %s{locking}"
    for record in Character.objects.raw(sql, [id]):
        return cast(Character, record)
    raise Http404


def readable(
    request: HttpRequest, id: str, lock: bool = False, binned: bool = False
) -> View:
    user = user_id(request)
    record = _character(id, lock)
    member = _seat(user, record.campaign_id)
    if member:
        record.campaign = member.campaign
    view = View(record, record.owner_id == user, bool(member and member.is_gm))
    if record.binned:
        allowed = binned and view.may_manage
    else:
        open_to_fellows = member and member.campaign.sharing == Campaign.Sharing.SHEET
        allowed = view.may_edit or bool(
            open_to_fellows and record.owner_id and not record.archived
        )
    if not allowed:
        raise Http404
    return view


def editable(request: HttpRequest, id: str, lock: bool = False) -> View:
    view = readable(request, id, lock)
    if not view.may_edit:
        raise Http404
    return view


def manageable(request: HttpRequest, id: str) -> View:
    view = readable(request, id, binned=True)
    if not view.may_manage:
        raise Http404
    return view


def overseen(request: HttpRequest, id: str) -> View:
    view = readable(request, id)
    if not view.is_gm:
        raise Http404
    return view


def shared(token: str) -> View:
    return View(
        get_object_or_404(Character, share_token=token, binned=False, hidden=False)
    )


def revision_number(request: HttpRequest, id: str) -> int:
    """For polls: one small query if the user is the owner or a GM."""
    sql = """SELECT c.revision FROM characters_character c
        LEFT JOIN characters_membership m
          ON m.campaign_id = c.campaign_id AND m.user_id = %s
        WHERE c.id = %s AND NOT c.binned AND (c.owner_id = %s OR m.is_gm)"""
    for (revision,) in _rows(sql, user_id(request), id, user_id(request)):
        return int(revision)
    return readable(request, id).record.revision


def history(view: View) -> QuerySet[Revision]:
    visible = Q(secret=False)
    if view.is_gm:
        visible |= Q(campaign_id=view.record.campaign_id)
    return view.record.history.filter(visible).order_by("-number")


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
    return Membership.objects.filter(user_id=user_id(request)).select_related(
        "campaign"
    )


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


def campaign_pulse(request: HttpRequest, id: str) -> str:
    """Changes whenever a character that this member can see does."""
    sql = """SELECT COUNT(c.revision), SUM(c.revision) FROM characters_membership m
        LEFT JOIN characters_character c
          ON c.campaign_id = m.campaign_id AND (m.is_gm OR NOT c.hidden)
        WHERE m.campaign_id = %s AND m.user_id = %s GROUP BY m.id"""
    for count, revisions in _rows(sql, id, user_id(request)):
        return f"{count}-{revisions}"
    raise Http404


def roll_log(at: Seat) -> QuerySet[Revision]:
    rolls = Revision.objects.filter(campaign=at.campaign).order_by("-id")
    return rolls if at.is_gm else rolls.filter(secret=False, character__hidden=False)


def opponents(view: View) -> list[tuple[str, str]]:
    """The characters whose skills this one may test against. The result goes into a
    history and a log, so a hidden NPC faces only other hidden NPCs' dice."""
    record, campaign = view.record, view.record.campaign
    if campaign is None or (
        campaign.sharing == Campaign.Sharing.NAMES and not view.is_gm
    ):
        return []
    sql = """SELECT id, name FROM characters_character
        WHERE campaign_id = %s AND id <> %s AND NOT (archived OR binned)
          AND (%s OR NOT hidden) AND (%s OR owner_id IS NOT NULL) ORDER BY name"""
    return _rows(sql, campaign.pk, record.pk, view.is_gm and record.hidden, view.is_gm)


def proposals(request: HttpRequest, at: Seat) -> QuerySet[Proposal]:
    user = user_id(request)
    return Proposal.objects.filter(
        Q(proposer__owner_id=user) | Q(receiver__owner_id=user),
        proposer__in=roster(at),
        receiver__in=roster(at),
    ).select_related("proposer", "receiver")


def invitation(token: str) -> Invitation:
    return get_object_or_404(Invitation.objects.select_related("campaign"), pk=token)


def print_jobs(request: HttpRequest) -> QuerySet[PrintJob]:
    return PrintJob.objects.filter(owner_id=user_id(request)).defer("pdf")


def print_job(request: HttpRequest, id: str) -> PrintJob:
    job = get_object_or_404(print_jobs(request), pk=id)
    gm_seat(request, job.campaign_id)
    return job
