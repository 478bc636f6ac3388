from django.core.management.base import BaseCommand

from rules.errors import Refusal


class Command(BaseCommand):
    help = "Muster has no superusers: see adduser."

    def run_from_argv(self, argv: list[str]) -> None:
        raise Refusal(
            "Muster has no superusers. To add a user, run “muster adduser NAME”."
        )
