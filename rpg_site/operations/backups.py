"""Backups. One is an SQLite database, whatever the installation runs on."""
import datetime
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import ConnectionHandler

from characters.models import Character
from characters.storage import documents
from rpg_site.accounts.models import User
from rules.errors import Refusal, quoted

FORMAT = 2
FILE = "backup"  # the alias of the file's connection
APPS = ("sessions", "accounts", "characters")  # a guest's session is their only key
AT_ONCE = 200


def pending_migrations(database: Any = connection) -> list[Any]:
    executor = MigrationExecutor(database)
    if unknown := set(executor.loader.applied_migrations) - set(
        executor.loader.graph.nodes
    ):
        raise Refusal(
            f"A later Muster wrote this data ({'.'.join(min(unknown))}). Upgrade Muster"
            " to open it."
        )
    return list(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def is_set_up() -> bool:
    return "accounts_user" in connection.introspection.table_names()


def _migrate(database: Any, targets: list[Any] | None = None) -> None:
    executor = MigrationExecutor(database)
    executor.migrate(targets or executor.loader.graph.leaf_nodes())


@contextmanager
def _attached(path: Path) -> Iterator[Any]:
    engine = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    database = connections[FILE] = ConnectionHandler({"default": {}, FILE: engine})[
        FILE
    ]
    try:
        yield database
    finally:
        database.close()
        del connections[FILE]


def _models(database: Any) -> list[Any]:
    """The models as that database's migrations left them."""
    loader = MigrationExecutor(database).loader
    state = loader.project_state(list(loader.applied_migrations))
    return [model for model in state.apps.get_models() if model._meta.app_label in APPS]


def _copy_rows(models: list[Any], source: str, target: str) -> None:
    with transaction.atomic(target):
        for model in models:
            batch = []
            for row in model.objects.using(source).iterator(AT_ONCE):
                batch.append(row)
                if len(batch) == AT_ONCE:
                    model.objects.using(target).bulk_create(batch)
                    batch = []
            model.objects.using(target).bulk_create(batch)


def _snapshot(path: Path) -> None:
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with closing(sqlite3.connect(path)) as copy:
            connection.connection.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        return
    with _attached(path) as copy, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        applied = MigrationExecutor(connection).loader.applied_migrations
        latest_of_each_app = dict(sorted(applied))
        _migrate(copy, list(latest_of_each_app.items()))
        _copy_rows(_models(connection), "default", FILE)


class Damaged(Refusal):
    pass


class Contents(NamedTuple):
    key: str
    users: int
    unreadable: int  # characters


def _contents(path: Path) -> Contents | None:
    """None if the file is not a backup."""
    query = """SELECT secret_key, (SELECT COUNT(*) FROM accounts_user),
        (SELECT COUNT(*) FROM characters_character WHERE NOT json_valid(document))
        FROM muster_backup"""
    try:
        with closing(
            sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro&immutable=1", uri=True)
        ) as file:
            return Contents(*file.execute(query).fetchone())
    except (sqlite3.DatabaseError, TypeError):
        return None


def _write_checked(draft: Path) -> Contents:
    try:
        _snapshot(draft)
        with closing(sqlite3.connect(draft)) as file, file:
            file.execute("CREATE TABLE muster_backup (format, secret_key)")
            file.execute(
                "INSERT INTO muster_backup VALUES (?, ?)", (FORMAT, settings.SECRET_KEY)
            )
        with _attached(draft) as copy:
            _check_whole(copy)
        if contents := _contents(draft):
            return contents
    except (DatabaseError, sqlite3.DatabaseError):
        pass
    raise Damaged(
        "The database is damaged, so no backup was made, and any earlier one is as it"
        " was. Restore that with --replace."
    )


def _check_whole(copy: Any) -> None:
    with copy.cursor() as cursor:
        if cursor.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise DatabaseError
    copy.check_constraints()


def _moment() -> str:
    return datetime.datetime.now(datetime.timezone.utc).strftime("%Y%m%d-%H%M%S-%f")


def back_up(path: Path) -> Path | None:
    """Returns where it has kept the earlier backup, if that should not be lost."""
    if not is_set_up():
        raise Refusal(
            f"There is nothing to back up: {settings.DATA_DIR} holds no Muster yet."
        )
    old = _contents(path) if path.exists() else None
    if path.exists() and path.stat().st_size and not old:
        raise Refusal(
            f"{path}: this exists and is not a backup, so Muster will not replace it."
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    kept = None
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, "backup")
        new = _write_checked(draft)
        if old and old.users and not new.users:
            raise Refusal(
                f"{path}: this backup has users and {settings.DATA_DIR} has none, so"
                " Muster will not replace it. Is MUSTER_DATA_DIR right?"
            )
        if old and (old.key != new.key or new.unreadable > old.unreadable):
            kept = path.rename(path.with_name(f"{path.stem}-{_moment()}{path.suffix}"))
        os.replace(draft, path)
    return kept


def safety_backup(reason: str) -> Path:
    path = Path(settings.DATA_DIR, "backups", f"before-{reason}-{_moment()}.muster")
    back_up(path)
    return path


def _checked_key(copy: Any) -> str:
    with copy.cursor() as cursor:
        version, key = cursor.execute(
            "SELECT format, secret_key FROM muster_backup"
        ).fetchone()
        if version not in range(1, FORMAT + 1):
            raise Refusal(
                f"A later Muster wrote this backup (format {version}). Upgrade Muster"
                " to restore it."
            )
    _check_whole(copy)
    pending_migrations(copy)
    return str(key)


def _damaged_characters() -> Iterator[str]:
    for record in Character.objects.using(FILE).iterator(AT_ONCE):
        try:
            record.game.derive(documents.opened(record.game, documents.data_of(record)))
        except Exception:
            yield (
                f"The character {quoted(record.name)} is damaged. It is kept as it is."
            )


def _make_way(replace: bool) -> Path | None:
    """Returns where it has kept the data that is here."""
    refusal = Refusal(
        "This installation already has data. To replace it, add --replace; Muster backs"
        " it up first."
    )
    try:
        if not (is_set_up() and User.objects.exists()):
            return None
        if not replace:
            raise refusal
        return safety_backup("restore")
    except (Damaged, DatabaseError, sqlite3.DatabaseError):
        if connection.vendor != "sqlite":
            raise
        if not replace:
            raise refusal
    connection.close()
    aside = Path(tempfile.mkdtemp(prefix="damaged-", dir=settings.DATA_DIR))
    for file in settings.DATA_DIR.glob("muster.sqlite3*"):
        file.rename(aside / file.name)
    return aside


def restore(path: Path, replace: bool) -> list[str]:
    """Returns what the host should know."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        draft = Path(shutil.copyfile(path, Path(folder, "backup")))
        with _attached(draft) as copy:
            try:
                key = _checked_key(copy)
            except DatabaseError:
                raise Refusal(
                    f"{path}: this is not a Muster backup, or it is damaged. Nothing"
                    " was changed."
                )
            except Refusal as refusal:
                raise Refusal(f"{path}: {refusal}")
            _migrate(copy)
            remarks = list(_damaged_characters())
        if kept := _make_way(replace):
            remarks.append(f"What was here is kept in {kept}")
        _migrate(connection)
        with _attached(draft):
            _replace_rows(_models(connection))
        Path(folder, "key").write_text(key)
        os.replace(Path(folder, "key"), settings.DATA_DIR / "secret-key")
    if settings.MUSTER_SECRET_KEY not in ("", key):
        remarks.append(
            "Guests need the backup's secret key to get in. Set MUSTER_SECRET_KEY to"
            f" what is in {settings.DATA_DIR / 'secret-key'}"
        )
    return remarks


@transaction.atomic
def _replace_rows(models: list[Any]) -> None:
    operations, tables = connection.ops, [model._meta.db_table for model in models]
    operations.execute_sql_flush(
        operations.sql_flush(no_style(), tables, allow_cascade=True)
    )
    _copy_rows(models, FILE, "default")
    with connection.cursor() as cursor:
        for statement in operations.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
