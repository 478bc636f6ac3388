"""What must be done before serving, and once a day."""
import logging

from django.core.management import call_command
from django.db import connection

from characters import turns
from characters.campaigns import changes
from characters.chat import sending
from characters.models import Campaign, Character, ChatPost
from characters.printing import jobs
from characters.storage import creating, summaries
from characters.storage.drafts import Draft, rows
from rpg_site.accounts import lifecycle
from rpg_site.operations import backups
from rules.errors import Refusal

log = logging.getLogger("muster")


def prepare() -> None:
    """What cannot wait until the port is open."""
    _check_encoding()
    if backups.pending_migrations():
        if backups.is_set_up():
            log.info(
                "Backed up to %s before upgrading", backups.safety_backup("upgrade")
            )
        call_command("migrate", interactive=False, verbosity=0)
    call_command("collectstatic", interactive=False, verbosity=0)


def _check_encoding() -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SHOW server_encoding")
            [encoding] = cursor.fetchone()
        if encoding != "UTF8":
            raise Refusal(
                f"The database's encoding is {encoding}, which cannot hold every name."
                " Make one with “createdb --encoding UTF8 --template template0”."
            )


def tidy() -> None:
    for campaign in Campaign.objects.filter(unspread__isnull=False).only("pk"):
        changes.spread(campaign.pk)
    refresh_summaries()
    if expired := lifecycle.expire_guests():
        log.info("Deleted %d guests who did not come back", expired)
    creating.clear_strays()
    jobs.clear_old()
    if ChatPost.objects.exists():  # They were waiting when the server stopped.
        sending.wake()
    call_command("clearsessions")


def refresh_summaries() -> None:
    """After an upgrade, lists must agree with the sheets again."""
    stale = Character.objects.exclude(edition=summaries.edition())
    ids = list(stale.order_by("-updated").values_list("pk", flat=True))
    if len(ids) > 100:
        log.info("Bringing the list entries of %d characters up to date", len(ids))
    for id in turns.politely(ids):
        try:
            for record in rows().filter(pk=id):
                draft = Draft(record)
                columns = summaries.derived_columns(
                    draft.sheet, draft.data, draft.terms
                )
                stale.filter(pk=id, revision=record.revision).update(**columns)
        except Exception as error:  # One damaged character must not keep everyone out.
            log.error("The character %s cannot be read: %r", id, error)
