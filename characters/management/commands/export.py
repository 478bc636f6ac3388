from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from characters.exchange import exporting
from characters.management.owners import owner_named
from characters.models import Character
from rules.files import write_new


class Command(BaseCommand):
    help = "Writes a YAML file for each of a user's characters, and overwrites nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--owner", required=True, metavar="USER")
        parser.add_argument("--output", required=True, metavar="DIR", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        records = Character.objects.filter(
            owner_id=owner_named(options["owner"]), binned=False
        )
        named = [
            (r.name, exporting.content(r, "yaml")) for r in records.order_by("updated")
        ]
        for path in write_new(options["output"], named):
            self.stdout.write(str(path))
