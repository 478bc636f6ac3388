from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from characters.exchange import archives, importing
from characters.management.owners import owner_named
from rules.files import content_of


class Command(BaseCommand):
    help = "Adds character files, or zips of them, to a user's characters: all or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", type=Path)
        parser.add_argument("--owner", required=True, metavar="USER")

    def handle(self, *args: Any, **options: Any) -> None:
        parcel = importing.read(
            (str(path), content_of(path, archives.MOST_BYTES))
            for path in options["files"]
        )
        for record in importing.store(parcel, owner_named(options["owner"])):
            self.stdout.write(f"Imported {record.name}")
