"""What must be done before serving, and once a day."""
import json
import logging

from django.core.management import call_command
from django.db import transaction

from characters import saving, summaries
from characters.models import Character
from characters.printing import jobs
from rpg_site.accounts import lifecycle
from rpg_site.operations import backups

log = logging.getLogger("muster")


def prepare() -> None:
    if backups.pending_migrations():
        if backups.is_set_up():
            log.info(
                "Backed up to %s before upgrading", backups.safety_backup("upgrade")
            )
        call_command("migrate", interactive=False, verbosity=0)
    call_command("collectstatic", interactive=False, verbosity=0)
    refresh_summaries()
    tidy()


def tidy() -> None:
    if expired := lifecycle.expire_guests():
        log.info("Deleted the work of %d guests who did not come back", expired)
    jobs.clear_old()
    call_command("clearsessions")


def refresh_summaries() -> None:
    """After an upgrade, lists must agree with the sheets again."""
    stale = Character.objects.exclude(edition=summaries.edition())
    for id in list(stale.values_list("pk", flat=True)):
        try:
            with transaction.atomic():
                for record in stale.select_for_update().filter(pk=id):
                    data, sheet = json.loads(record.document), saving.sheet_of(record)
                    stale.filter(pk=id).update(
                        **summaries.derived_columns(sheet, data, record.campaign)
                    )
        except Exception:  # One damaged character must not keep everyone out.
            log.exception("The character %s cannot be read", id)
