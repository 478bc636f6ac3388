from typing import Any

from django.db.backends.sqlite3 import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        connection.execute("PRAGMA journal_mode = WAL")
        # An acknowledged save must outlive a power cut.
        connection.execute("PRAGMA synchronous = FULL")
        # What a user deletes must not linger in free pages, or in backups of them.
        connection.execute("PRAGMA secure_delete = ON")
        return connection

    def _start_transaction_under_autocommit(self) -> None:
        # A deferred transaction that reads and then writes fails at once if another
        # has written meanwhile. An immediate one waits its turn.
        self.cursor().execute("BEGIN IMMEDIATE")
