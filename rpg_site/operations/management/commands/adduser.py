import sys
from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from django.core.management.base import BaseCommand

from characters.management.owners import need_current_database
from rpg_site.accounts.forms import SignUpForm
from rules.errors import Refusal


class Command(BaseCommand):
    help = "Adds a user. It asks for the password, or reads it from standard input."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument("--email", default="")

    def handle(self, *args: Any, **options: Any) -> None:
        need_current_database()
        if sys.stdin.isatty():
            password, again = getpass(), getpass("Again: ")
        else:
            password = again = sys.stdin.readline().rstrip("\r\n")
        form = SignUpForm(
            {
                "username": options["name"],
                "email": options["email"],
                "password1": password,
                "password2": again,
            }
        )
        if not form.is_valid():
            raise Refusal(
                " ".join(text for texts in form.errors.values() for text in texts)
            )
        self.stdout.write(f"Added {form.save().username}")
