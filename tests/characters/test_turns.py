"""Heavy work has a bounded queue, shared fairly."""
import threading
from types import SimpleNamespace

import pytest

from characters import turns
from characters.limits import TooOften
from characters.models import PrintJob
from characters.printing import jobs
from tests.characters.conftest import url
from tests.helpers import wait_for


def request_of(user):
    return SimpleNamespace(user=SimpleNamespace(pk=user), META={})


def test_one_persons_jobs_leave_room_for_another():
    started, finish = [], threading.Event()

    def work(user):
        with turns.heavy_work(request_of(user)):
            started.append(user)
            finish.wait()

    threads = [threading.Thread(target=work, args=[user]) for user in "aaab"]
    try:
        for thread in threads:
            thread.start()
        wait_for(lambda: len(started) == 2 and len(turns._queue) == 2)
        assert sorted(started) == ["a", "b"]
        with pytest.raises(TooOften), turns.heavy_work(request_of("a")):
            pass
    finally:
        finish.set()
        for thread in threads:
            thread.join()
    assert len(started) == 4


def test_printouts_are_limited_and_can_be_cancelled(gm, campaign, monkeypatch):
    monkeypatch.setattr(jobs, "_queue", [])
    monkeypatch.setattr(jobs, "_run", lambda *order: None)
    gm.own(campaign=campaign)
    order = {"kind": "sheets", "who": "party"}
    first, _, third = (gm.post_to(url(campaign, "print/"), **order) for _ in range(3))
    assert PrintJob.objects.count() == 2 and "or cancel it" in third.text
    first.submit(act="cancel")
    assert PrintJob.objects.count() == 1
