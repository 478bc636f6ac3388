"""What is stored. A character's document changes only through `saving.write`."""

import json
import secrets
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules.game import Game
from rules.games import GAMES


def new_id() -> str:
    """Unguessable, and safe in a URL."""
    return secrets.token_hex(12)


def known_as(id: int, username: str, nickname: str, is_guest: bool) -> str:
    """What other people see a user called."""
    return nickname or (f"Guest {id}" if is_guest else username)


def id_field() -> Any:
    return models.CharField(primary_key=True, max_length=24, default=new_id)


class Campaign(models.Model):
    class Sharing(models.TextChoices):
        NAMES = "names", "Names only"
        SUMMARY = "summary", "A summary, and skills in opposed tests"
        SHEET = "sheet", "The whole sheet, notes included"

    id = id_field()
    name = models.CharField(max_length=200)
    system = models.CharField(max_length=20)
    sharing = models.CharField(
        "Players see of each other's characters",
        max_length=10,
        choices=Sharing.choices,
        default=Sharing.SUMMARY,
    )
    day = models.IntegerField(default=1)  # in the game's world
    evening_began = models.DateTimeField(default=timezone.now)
    # Whoever has this address can post to the channel, so no page or download has it.
    webhook = models.CharField(max_length=300, blank=True)
    webhook_topics = models.JSONField(default=list)
    webhook_fault = models.CharField(max_length=300, blank=True)
    rules = models.JSONField(default=dict)
    # Text, since PostgreSQL's JSON type would reorder the keys.
    homebrew_json = models.TextField(default="{}")
    # New with each pack, so that a request need not fetch the pack to find its book.
    homebrew_version = models.CharField(max_length=24, default=new_id)
    # A change to rules or homebrew that has yet to reach every character's document.
    unspread = models.JSONField(null=True)
    # Counts the changes that open pages should show, beside those to characters.
    pulse = models.IntegerField(default=0)

    def get_absolute_url(self) -> str:
        return reverse("roster", args=[self.id])

    @property
    def game(self) -> Game:
        return GAMES[self.system]

    def stir(self) -> None:
        Campaign.objects.filter(pk=self.pk).update(pulse=models.F("pulse") + 1)

    @property
    def homebrew(self) -> dict[str, Any]:
        return dict(json.loads(self.homebrew_json))


class Membership(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships"
    )
    is_gm = models.BooleanField(default=False)

    class Meta:
        unique_together = [("campaign", "user")]


class Invitation(models.Model):
    id = id_field()
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    created = models.DateTimeField(default=timezone.now)


class Character(models.Model):
    id = id_field()
    # An NPC has no owner: it belongs to its campaign, whoever the GMs are.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="characters"
    )
    campaign = models.ForeignKey(
        Campaign, models.SET_NULL, null=True, related_name="characters"
    )
    system = models.CharField(max_length=20)
    revision = models.IntegerField(default=1)
    updated = models.DateTimeField(default=timezone.now)
    archived = models.BooleanField(default=False)
    binned = models.BooleanField(default=False)
    share_token = models.CharField(max_length=24, null=True, unique=True)
    portrait_version = models.CharField(max_length=24, blank=True)

    # It has been in a fight that may still be running, whose screens must follow it.
    fighting = models.BooleanField(default=False)
    # The GM's, and cleared when the character leaves.
    hidden = models.BooleanField(default=False)
    approved = models.BooleanField(default=False)
    review_note = models.TextField(blank=True)
    tags = models.CharField(max_length=200, blank=True)
    secret_notes = models.TextField(blank=True)

    # The house rules and homebrew that it was brought in with, and leaves with.
    own_terms = models.TextField(blank=True)

    # Derived on each write, so that lists need not derive.
    name = models.CharField(max_length=200)
    summary = models.JSONField()
    skills = models.JSONField()
    edition = models.CharField(max_length=16)

    document = models.TextField()

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "hidden", "revision"]),
            models.Index(fields=["campaign", "owner", "updated"]),
        ]

    def get_absolute_url(self) -> str:
        return reverse("character", args=[self.system, self.id])

    @property
    def game(self) -> Game:
        return GAMES[self.system]

    @property
    def state(self) -> str:
        return state_of(self.summary, self.approved, self.review_note)


STATES = ("Breaks a rule", "Sent back", "Unfinished", "Ready", "Approved")


def state_of(summary: Mapping[str, Any], approved: bool, note: str = "") -> str:
    """How a character stands with its GM. One who is down says that instead."""
    if summary.get("plight"):
        return str(summary["plight"])
    if note and not approved:
        return "Sent back"
    if summary["problems"]:
        return "Breaks a rule"
    if summary["todo"]:
        return "Unfinished"
    return "Approved" if approved else "Ready"


class Portrait(models.Model):
    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    jpeg = models.BinaryField()


class Revision(models.Model):
    """One line of history, with what it takes to get the document before it."""

    character = models.ForeignKey(
        Character, models.CASCADE, related_name="history", db_index=False
    )
    number = models.IntegerField()
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    at = models.DateTimeField(default=timezone.now)
    name = models.CharField(max_length=200, blank=True)  # the character's, at the time
    description = models.TextField()
    dice = models.TextField(blank=True)
    # What happened, line by line, with how each should look. See `rules.events.Told`.
    told = models.JSONField(default=list)
    # The action and its dice, if a test in it may be rolled again. See `acting.again`.
    deed = models.JSONField(null=True)
    # Shared by the lines of one action that changed several sheets.
    action = models.CharField(max_length=24, null=True, db_index=True)
    # What else must be undone along with it.
    encounter = models.ForeignKey(
        "Encounter", models.SET_NULL, null=True, related_name="+"
    )
    transfer = models.ForeignKey(
        "Transfer", models.SET_NULL, null=True, related_name="lines"
    )
    days = models.IntegerField(default=0)  # that the campaign's date moved on with it
    undoable = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    # Set on rolls that belong in a campaign's log.
    campaign = models.ForeignKey(
        Campaign, models.SET_NULL, null=True, related_name="log", db_index=False
    )
    secret = models.BooleanField(default=False)
    request = models.CharField(max_length=64, blank=True)
    before = models.BinaryField(null=True)

    class Meta:
        unique_together = [("character", "number")]
        indexes = [
            models.Index(fields=["character", "request"]),
            models.Index(fields=["campaign", "id"]),
        ]


class Proposal(models.Model):
    """A shared event that one player has offered to another."""

    id = id_field()
    proposer = models.ForeignKey(Character, models.CASCADE, related_name="+")
    receiver = models.ForeignKey(Character, models.CASCADE, related_name="+")
    event = models.TextField()
    skill = models.CharField(max_length=200)

    class Meta:
        unique_together = [("proposer", "receiver")]


class PrintJob(models.Model):
    id = id_field()
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+"
    )
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    title = models.CharField(max_length=300)
    total = models.IntegerField()
    done = models.IntegerField(default=0)
    finished = models.BooleanField(default=False)
    updated = models.DateTimeField(default=timezone.now)


class PrintPart(models.Model):
    """A printout's PDF, in pieces so that none of it takes much time or memory."""

    job = models.ForeignKey(PrintJob, models.CASCADE, related_name="parts")
    content = models.BinaryField()


class Offer(models.Model):
    """Something harmful that a fellow player would do to a character. It waits for
    the character's owner or a GM."""

    id = id_field()
    target = models.ForeignKey(Character, models.CASCADE, related_name="offers")
    # The line of history that made it. If that is undone, so is the offer.
    cause = models.ForeignKey(Revision, models.CASCADE, related_name="offers")
    description = models.TextField()
    action = models.JSONField()


class Encounter(models.Model):
    """A fight, before, during or after. See `characters.fights.bouts`."""

    class Stage(models.TextChoices):
        PLANNED = "planned"
        RUNNING = "running"
        ENDED = "ended"

    id = id_field()
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, null=True, related_name="encounters"
    )
    # A fight for trying things out has an owner, and no campaign.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="encounters"
    )
    system = models.CharField(max_length=20)
    name = models.CharField(max_length=200)
    stage = models.CharField(
        max_length=10, choices=Stage.choices, default=Stage.PLANNED
    )
    revision = models.IntegerField(default=0)
    updated = models.DateTimeField(default=timezone.now)
    looted = models.BooleanField(default=False)
    # New with each change that GMs can see, and that players can. Neither counts.
    pulse = models.CharField(max_length=24, default=new_id)
    open_pulse = models.CharField(max_length=24, default=new_id)
    # The ids of the characters in it, and of those that are not hidden.
    sheets = models.TextField(blank=True)
    open_sheets = models.TextField(blank=True)
    plan = models.TextField()
    progress = models.TextField(default="{}")

    def get_absolute_url(self) -> str:
        return reverse("fight", args=[self.id])

    @property
    def game(self) -> Game:
        return GAMES[self.system]


class Move(models.Model):
    """One move of a fight: its lines of the log, and what it takes to undo it."""

    encounter = models.ForeignKey(
        Encounter, models.CASCADE, related_name="moves", db_index=False
    )
    number = models.IntegerField()
    at = models.DateTimeField(default=timezone.now)
    request = models.CharField(max_length=64, blank=True)
    lines = models.JSONField(default=list)  # See `rules.fights.events.Entry`.
    dice = models.TextField(blank=True)
    secret = models.BooleanField(default=False)  # Players see none of its lines.
    deed = models.JSONField(null=True)  # the move and its dice, to roll one again
    sheets = models.JSONField(default=dict)  # a character's id -> its revision
    before = models.BinaryField()

    class Meta:
        unique_together = [("encounter", "number")]


class Forecast(models.Model):
    id = id_field()
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="forecasts")
    question = models.CharField(max_length=250)
    digest = models.CharField(max_length=16)  # of the fighters that it is for
    answer = models.JSONField(null=True)
    finished = models.BooleanField(default=False)
    updated = models.DateTimeField(default=timezone.now)


class JournalEntry(models.Model):
    class Audience(models.TextChoices):
        EVERYONE = "everyone", "Everyone"
        CHOSEN = "chosen", "Chosen players"
        GM = "gm", "The GM alone"

    id = id_field()
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="journal")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # Its writer's name, if it came from a zip and they have no account here.
    signature = models.CharField(max_length=200, blank=True)
    written = models.DateTimeField(default=timezone.now)
    day = models.IntegerField(default=1)
    title = models.CharField(max_length=200)
    audience = models.CharField(max_length=10, choices=Audience.choices)
    text = models.TextField(blank=True)
    html = models.TextField(blank=True)  # Blank if the text is not Markdown.
    words = models.TextField(blank=True)  # as a search compares them
    picture_version = models.CharField(max_length=24, blank=True)
    # A recap is of the stretch of the log from then until it was written.
    since = models.DateTimeField(null=True)


class Reader(models.Model):
    entry = models.ForeignKey(JournalEntry, models.CASCADE, related_name="readers")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")


class Handout(models.Model):
    entry = models.OneToOneField(JournalEntry, models.CASCADE, primary_key=True)
    jpeg = models.BinaryField()


class StashLot(models.Model):
    """Some number of one thing, or the coins, that the party owns together."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="stash")
    key = models.CharField(max_length=16)  # a digest of `thing`
    thing = models.JSONField()  # See `rules.goods.Lot`.
    count = models.BigIntegerField()

    class Meta:
        unique_together = [("campaign", "key")]


class Transfer(models.Model):
    id = id_field()
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="transfers")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    at = models.DateTimeField(default=timezone.now)
    description = models.TextField()
    stash = models.JSONField(default=list)  # each lot that went in, or below 0 came out
    encounter = models.ForeignKey(
        Encounter, models.SET_NULL, null=True, related_name="+"
    )
    undone = models.BooleanField(default=False)


class ChatPost(models.Model):
    """A message that waits to go to a campaign's Discord channel."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="chat_posts")
    text = models.TextField()
    due = models.DateTimeField(default=timezone.now)
    tries = models.IntegerField(default=0)


class Site(models.Model):
    """The one row of facts about this installation."""

    has_had_account = models.BooleanField(default=False)
    tidied = models.DateField(null=True)

    @classmethod
    def here(cls) -> "Site":
        return cls.objects.get_or_create(pk=1)[0]


class Tally(models.Model):
    """How often someone has done a rate-limited thing in one hour."""

    key = models.CharField(primary_key=True, max_length=100)
    hour = models.IntegerField(db_index=True)
    count = models.IntegerField(default=0)
