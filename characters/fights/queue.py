"""The queue of forecasts. One thread in each web process hands them, turn about, to one
`forecaster`, and stores what comes back. A job whose row has gone is dropped."""

import datetime
import json
import logging
import subprocess
import sys
import threading
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.db import DatabaseError, connection
from django.utils import timezone

from characters import limits, turns
from characters.fights.bouts import Bout
from characters.models import Encounter, Forecast
from rules.fights import files

log = logging.getLogger("muster")
IDLE_SECONDS = 300  # Then the process ends, and gives its memory back.
SILENCE = datetime.timedelta(minutes=2)
_changed = threading.Condition()
_jobs: deque[Forecast] = deque()
_threads: list[threading.Thread] = []


def check_room() -> None:
    heard = timezone.now() - SILENCE
    if (
        Forecast.objects.filter(finished=False, updated__gte=heard).count()
        >= limits.FORECASTS_AT_ONCE
    ):
        raise limits.TooOften(
            "Muster is busy with other forecasts. Try again in a minute."
        )


def seed_of(job: Forecast) -> int:
    return int(job.digest[:10], 16)


def start(job: Forecast | None = None) -> None:
    """With no job, it only has the process ready."""
    with _changed:
        if job:
            _jobs.appendleft(job)
        if not _threads:
            _threads.append(threading.Thread(target=_run, daemon=True))
            _threads[0].start()
        _changed.notify()


def _next() -> Forecast | None:
    with _changed:
        if _changed.wait_for(lambda: _jobs, IDLE_SECONDS):
            return _jobs.popleft()
        _threads.clear()
        return None


def _order(job: Forecast) -> dict[str, Any]:
    rows = Encounter.objects.select_related("campaign").defer("campaign__homebrew_json")
    turns.give_way()
    encounter = files.file_data(Bout(rows.get(pk=job.encounter_id)).encounter())
    return {"encounter": encounter, "question": job.question, "seed": seed_of(job)}


def _spawn() -> "subprocess.Popen[str]":
    command = [sys.executable, "-m", "characters.fights.forecaster"]
    root, pipe = Path(__file__).resolve().parents[2], subprocess.PIPE
    return subprocess.Popen(
        command, cwd=root, stdin=pipe, stdout=pipe, encoding="ascii"
    )


def _step(worker: "subprocess.Popen[str]", job: Forecast) -> None:
    assert worker.stdin and worker.stdout
    row = Forecast.objects.filter(pk=job.pk)
    if not row.exists():
        return
    with _changed:
        wanted = [job.pk, *(other.pk for other in _jobs)]
    order = None if job.answer else _order(job)
    print(json.dumps([job.pk, order, wanted]), file=worker.stdin, flush=True)
    job.answer = answer = json.loads(worker.stdout.readline())
    stored = row.update(
        answer=answer, finished=answer["finished"], updated=timezone.now()
    )
    if stored and not answer["finished"]:
        with _changed:
            _jobs.append(job)


def _run() -> None:
    worker = _spawn()
    while job := _next():
        try:
            _step(worker, job)
        except Exception:
            log.exception("A forecast failed")
            connection.close()
            worker.kill()
            worker.communicate()
            worker = _spawn()
            for other in list(_jobs):  # The new process has none of their work.
                other.answer = None
            _fail(job)
        if not _jobs:
            connection.close()
    worker.communicate()


def _fail(job: Forecast) -> None:
    answer = {"refusal": "The forecast failed. The host's log has the cause."}
    with suppress(DatabaseError):
        Forecast.objects.filter(pk=job.pk).update(answer=answer, finished=True)
