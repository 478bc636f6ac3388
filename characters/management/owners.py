"""What the import and export commands share."""
from typing import Any

from django.contrib.auth import get_user_model
from django.core.exceptions import ObjectDoesNotExist
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from rules.errors import Refusal, quoted


def need_current_database() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise Refusal("The database is new or out of date. Run “muster prepare” first.")


def owner_named(name: str) -> int:
    need_current_database()
    users: Any = get_user_model().objects
    try:
        return int(users.get_by_natural_key(name).pk)
    except ObjectDoesNotExist:
        raise Refusal(
            f"There is no user named {quoted(name)}. They must sign up first."
        )
