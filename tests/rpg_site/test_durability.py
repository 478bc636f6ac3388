"""Real servers, on both databases: nothing that was acknowledged is lost."""
import json
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import count
from random import Random

import pytest

from tests.installation import DATABASES, Installation, Visitor

pytestmark = pytest.mark.parametrize("database", DATABASES)


class Earner:
    """Gains 1 SP at a time, each with a token of its own."""

    def __init__(self, visitor):
        self.visitor, self.character = visitor, visitor.surprise()
        self.form = visitor.open(self.character + "play/gear/").values() | {
            "amount": "1",
            "act": "earn",
        }

    def earn(self, token):
        status, _, html = self.visitor.send(
            "post", self.character + "play/gear/", self.form | {"token": token}
        )
        assert status == 200 and "Gained 1 SP" in html

    def earned(self):
        data = json.loads(self.visitor.fetch(self.character + "sheet.json"))
        return int(data.get("play", {}).get("coins", "0 SP")[:-3].replace(",", ""))


def test_800_concurrent_edits(tmp_path, database):
    muster = Installation(tmp_path / "data", database)
    with muster.serving(gunicorn=database == "postgresql"), ThreadPoolExecutor(
        8
    ) as clients:
        earner = Earner(Visitor(muster))
        list(clients.map(earner.earn, map(str, range(800))))
        list(clients.map(earner.earn, ["same"] * 8))
        assert earner.earned() == 801


def test_killed_20_times_while_saving(tmp_path, database):
    muster, random, tokens = (
        Installation(tmp_path / "data", database),
        Random(0),
        count(),
    )
    with muster.serving():
        earner = Earner(Visitor(muster))

    def earn_until_cut_off():
        """The number acknowledged, and the token whose reply never came."""
        for acknowledged, token in zip(range(5000), tokens):
            try:
                earner.earn(token)
            except (OSError, HTTPException):
                return acknowledged, token

    total, unanswered = 0, []
    for _ in range(20):
        with muster.serving() as server, ThreadPoolExecutor(3) as clients:
            assert total <= earner.earned() <= total + len(unanswered)
            for token in unanswered:
                earner.earn(token)
            total += len(unanswered)
            assert earner.earned() == total
            running = [clients.submit(earn_until_cut_off) for _ in range(3)]
            time.sleep(random.uniform(0.1, 0.3))
            server.kill()
            results = [client.result() for client in running]
        total += sum(acknowledged for acknowledged, _ in results)
        unanswered = [token for _, token in results]
    with muster.serving():
        assert earner.earned() >= total > 60


@pytest.mark.parametrize("target", DATABASES)
def test_a_backup_of_a_busy_server_restores_anywhere(tmp_path, database, target):
    old, new = Installation(tmp_path / "old", database), Installation(
        tmp_path / "new", target
    )
    with old.serving(), ThreadPoolExecutor(2) as clients:
        earner = Earner(Visitor(old))
        earner.earn("first")
        backing_up = clients.submit(old.run, "backup", "all.muster")
        for token in range(5000):
            if backing_up.done():
                break
            earner.earn(token)
        backing_up.result()
    new.run("restore", "all.muster")
    new.port, new.url = old.port, old.url
    with new.serving():
        # The guest's cookie still works, and the history matches the document.
        earned = earner.earned()
        lines = new.python(
            "from characters.models import *; print(Revision.objects.count())"
        )
        assert 1 <= earned == int(lines) - 1
        earner.earn("after")
        Visitor(new).sign_up()
        assert earner.earned() == earned + 1
