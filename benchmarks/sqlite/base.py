"""Muster's SQLite, noting how long each transaction holds the write lock."""
import time

from rpg_site.sqlite import base

HELD: list[float] = []


class DatabaseWrapper(base.DatabaseWrapper):
    def _start_transaction_under_autocommit(self) -> None:
        super()._start_transaction_under_autocommit()
        self.locked_at = time.perf_counter()

    def commit(self) -> None:
        super().commit()
        HELD.append(time.perf_counter() - self.locked_at)
