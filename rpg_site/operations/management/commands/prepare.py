from typing import Any

from django.core.management.base import BaseCommand

from rpg_site.operations import upkeep


class Command(BaseCommand):
    help = "Backs up and migrates if need be, gathers static files, and tidies."

    def handle(self, *args: Any, **options: Any) -> None:
        upkeep.prepare()
        upkeep.tidy()
