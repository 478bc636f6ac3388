"""The `muster` command. Commands that need no database start without Django."""

import os
import re
import sys

from rpg_site import file_commands
from rules.errors import Refusal, quoted

USAGE = """Usage: muster COMMAND [--help]

  serve            Run the web app
  sheet            Print or convert character files
  odds             Exact odds of a test
  generate         Write random characters
  bestiary         Write the bestiary as creature files
  fight            Play the moves of encounter files
  forecast         Fight an encounter many times, and see who wins
  schema           The character file's JSON Schema
  import, export   Move character files into and out of the database
  backup, restore  Save or replace the whole installation
  adduser          Add a user
  changepassword   Set a user's password
  prepare          Migrate and tidy, for a server of your own such as gunicorn

Django's own commands, such as check, work too."""


def main() -> None:
    arguments = sys.argv[1:]

    try:
        for word in arguments:
            if re.search("[\ud800-\udfff]", word) and not os.path.exists(word):
                raise Refusal(f"{quoted(word)} is not UTF-8 text.")
        if arguments in ([], ["-h"], ["--help"], ["help"]):
            print(USAGE)
        elif arguments[0] in file_commands.COMMANDS:
            sys.exit(file_commands.run(arguments))
        else:
            _run_django(arguments)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except Refusal as refusal:
        _fail(str(refusal))


def _run_django(arguments: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rpg_site.settings")
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line
    from django.db import DatabaseError

    # What Muster writes holds password hashes and private notes.
    os.umask(0o077)
    try:
        settings.DATABASES
        execute_from_command_line(["muster", *arguments])
    except ImproperlyConfigured as error:
        _fail(str(error))
    except DatabaseError as error:
        _fail(f"The database cannot be used: {error}")


def _fail(message: str) -> None:
    print(message, file=sys.stderr)
    sys.exit(2)
