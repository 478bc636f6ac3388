"""Merging and deleting users."""

import datetime

from axes.utils import reset
from django.conf import settings
from django.db import connection, transaction
from django.db.models import F

from characters.campaigns import members
from characters.models import JournalEntry, Membership, Reader, Revision, Site, Transfer
from characters.storage import creating
from rpg_site.accounts.models import User, today

EMPTY_GUEST_DAYS = 90


@transaction.atomic
def absorb(guest: User, user: User) -> None:
    """Hands a guest's work to the account that they have signed in to."""
    guest.characters.update(owner=user)
    guest.encounters.update(owner=user)
    for model in (Revision, JournalEntry, Transfer):
        model.objects.filter(author=guest).update(author=user)
    Reader.objects.filter(user=guest).update(user=user)
    User.objects.filter(pk=user.pk, nickname="").update(nickname=guest.nickname)
    for seat in guest.memberships.all():
        seats = Membership.objects.filter(campaign=seat.campaign, user=user)
        if not seats.update(is_gm=seat.is_gm or F("is_gm")):
            seats.create(campaign=seat.campaign, user=user, is_gm=seat.is_gm)
    guest.delete()


def delete(user: User) -> None:
    """A campaign goes with its last GM. Its players keep their characters."""
    for seat in user.memberships.filter(is_gm=True):
        if not seat.campaign.memberships.filter(is_gm=True).exclude(user=user).exists():
            members.disband(seat.campaign, user.pk)
    for record in user.characters.exclude(secret_notes="").only("pk"):
        members.keep_notes(record.pk)
    creating.delete(user.characters.all())
    lift_lock_out(user)
    user.delete()
    _clear_log()


def _clear_log() -> None:
    """SQLite's write-ahead log still holds the pages that were just wiped."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def lift_lock_out(user: User) -> None:
    reset(username=user.handle[:160])


def expire_guests() -> int:
    """Time alone deletes nothing that a person made, unless the host has chosen so."""
    guests, site = User.objects.filter(is_guest=True), Site.here()
    # Nobody could visit while the server was off.
    off = today() - (site.tidied or today()) - datetime.timedelta(days=1)
    if off.days > 0:
        for day in guests.dates("last_seen", "day", order="DESC"):
            guests.filter(last_seen=day).update(last_seen=min(day + off, today()))
    Site.objects.update(tidied=today())

    days = datetime.timedelta(days=settings.MUSTER_GUEST_DAYS or EMPTY_GUEST_DAYS)
    gone = guests.filter(last_seen__lt=today() - days)
    if not settings.MUSTER_GUEST_DAYS:
        gone = gone.filter(characters=None, memberships=None)
    expired = [guest for guest in gone if not _runs_a_table(guest)]
    for guest in expired:
        delete(guest)
    return len(expired)


def _runs_a_table(guest: User) -> bool:
    """Whether other people's campaign would go with the guest."""
    run = guest.memberships.filter(is_gm=True).values("campaign")
    return Membership.objects.filter(campaign__in=run).exclude(user=guest).exists()
