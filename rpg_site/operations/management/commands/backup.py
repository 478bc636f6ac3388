from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from rpg_site.operations import backups


class Command(BaseCommand):
    help = "Saves the whole installation in one file. The server may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        if earlier := backups.back_up(options["file"]):
            self.stdout.write(
                "The earlier backup may hold what this one does not, so it is kept as"
                f" {earlier}"
            )
        self.stdout.write(f"Backed up to {options['file']}")
