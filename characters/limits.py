"""Limits on how much is stored and how often things are done."""

import time

from django.db.models import F
from django.http import HttpRequest

from characters.models import Campaign, Character, Tally
from rules.errors import Refusal

DOCUMENT_BYTES = 1_500_000
HOMEBREW_BYTES = 500_000
CHARACTERS_PER_USER = 2000
CHARACTERS_PER_CAMPAIGN = 5000
CAMPAIGNS_PER_USER = 200
NPCS_AT_ONCE = 500
REPLACED_AT_ONCE = 50
AWARDED_AT_ONCE = 200
PRINTED_AT_ONCE = 1000
PRINTOUTS_EACH = 2  # waiting or printing
PRINTOUTS_IN_ALL = 20
INVITATIONS = 50
ENCOUNTERS = 1000  # in a campaign
TRIAL_FIGHTS = 20  # that one user keeps, outside any campaign
ENCOUNTER_BYTES = 4_000_000
FORECASTS_AT_ONCE = 20
JOURNAL_ENTRIES = 5000
HANDOUTS = 200
STASH_LOTS = 2000
PER_HOUR = {
    "sign-ups": 60,
    "sign-ins": 300,
    "password resets": 20,
    "new guests": 200,
    "PDFs": 600,
    "campaign printouts": 60,
    "batches of NPCs": 200,
    "uploads": 400,
    "encounters": 600,
    "Discord settings": 100,
    "journal entries": 600,
    "forecasts": 3000,
    "archives": 100,
}


class TooOften(Refusal):
    pass


def refuse_over(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise Refusal(f"That would make {count:,} {things}; the limit is {limit:,}.")


def check_homebrew(as_json: str) -> None:
    refuse_over(len(as_json.encode()), HOMEBREW_BYTES, "bytes of homebrew")


def check_room(owner: int | None, campaign: Campaign | None, more: int) -> None:
    if owner:
        count = Character.objects.filter(owner_id=owner).count()
        refuse_over(
            count + more, CHARACTERS_PER_USER, "characters of yours, the bin included"
        )
    if campaign:
        count = campaign.characters.count()
        refuse_over(count + more, CHARACTERS_PER_CAMPAIGN, "characters in the campaign")


def count_use(request: HttpRequest, things: str) -> None:
    """Counts one more from this address. The database keeps the count, so that
    several web processes share it."""
    hour, seconds = divmod(int(time.time()), 3600)
    key = f"{things}:{hour}:{request.META.get('REMOTE_ADDR', '')}"[:100]
    allowed = Tally.objects.filter(key=key, count__lt=PER_HOUR[things])
    if allowed.update(count=F("count") + 1):
        return
    Tally.objects.bulk_create([Tally(key=key, hour=hour)], ignore_conflicts=True)
    Tally.objects.filter(hour__lt=hour).delete()
    if not allowed.update(count=F("count") + 1):
        raise TooOften(
            f"The limit is {PER_HOUR[things]} {things} an hour from one address. "
            f"Try again in {(3600 - seconds) // 60 + 1} minutes."
        )
