"""What must be done before serving, and once a day."""
import logging

from django.core.management import call_command

from characters import saving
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
    saving.refresh_summaries()
    tidy()


def tidy() -> None:
    if expired := lifecycle.expire_guests():
        log.info("Deleted the work of %d guests who did not come back", expired)
    jobs.clear_old()
    call_command("clearsessions")
