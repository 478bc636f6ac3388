from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from rpg_site.operations import backups, upkeep


class Command(BaseCommand):
    help = (
        "Checks a backup, and loads it into this installation. Stop the server first."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="replace the data that is here"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        for remark in backups.restore(options["file"], options["replace"]):
            self.stdout.write(remark)
        upkeep.refresh_summaries()
        self.stdout.write(f"Restored {options['file']}")
