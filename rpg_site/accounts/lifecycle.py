"""Merging and deleting users."""

import datetime

from django.conf import settings
from django.db import transaction
from django.db.models import F

from characters.campaigns import members
from characters.models import Membership, Revision
from rpg_site.accounts.models import User, today


@transaction.atomic
def absorb(guest: User, user: User) -> None:
    """Hands a guest's work to the account that they have signed in to."""
    guest.characters.update(owner=user)
    Revision.objects.filter(author=guest).update(author=user)
    for seat in guest.memberships.all():
        seats = Membership.objects.filter(campaign=seat.campaign, user=user)
        if not seats.update(is_gm=seat.is_gm or F("is_gm")):
            seats.create(campaign=seat.campaign, user=user, is_gm=seat.is_gm)
    guest.delete()


@transaction.atomic
def delete(user: User) -> None:
    """A campaign goes with its last GM. Its players keep their characters."""
    for seat in user.memberships.filter(is_gm=True):
        if not seat.campaign.memberships.filter(is_gm=True).exclude(user=user).exists():
            members.disband(seat.campaign, user.pk)
    user.delete()


def expire_guests() -> int:
    last_day = today() - datetime.timedelta(days=settings.MUSTER_GUEST_DAYS)
    gone = list(User.objects.filter(is_guest=True, last_seen__lt=last_day))
    for guest in gone:
        delete(guest)
    return len(gone)
