"""Long printouts, made in the background, one at a time in each web process. The
database holds their progress, so any process can show or cancel them."""

import datetime
import logging
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from django.db import IntegrityError, connection
from django.db.models import QuerySet
from django.utils import timezone

from characters import limits, turns
from characters.models import Campaign, PrintJob, PrintPart
from characters.printing.documents import Order
from characters.printing.views import subject_of
from characters.storage.documents import Damaged
from characters.storage.drafts import rows

log = logging.getLogger("muster")
KEPT = datetime.timedelta(days=1)
SILENCE = datetime.timedelta(minutes=2)
PART_BYTES = 500_000

_changed = threading.Condition()
_queue: list[PrintJob] = []  # the first is printing


class _Cancelled(Exception):
    pass


def _unfinished() -> QuerySet[PrintJob]:
    return PrintJob.objects.filter(
        finished=False, updated__gte=timezone.now() - SILENCE
    )


def start(
    owner: int, campaign: Campaign, order: Order, ids: list[str], title: str
) -> PrintJob:
    """The order's subjects are the characters with these ids."""
    clear_old()
    if _unfinished().filter(owner_id=owner).count() >= limits.PRINTOUTS_EACH:
        raise limits.TooOften(
            f"You have {limits.PRINTOUTS_EACH} printouts under way. Wait for one, or"
            " cancel it."
        )
    if _unfinished().count() >= limits.PRINTOUTS_IN_ALL:
        raise limits.TooOften("The printing queue is full. Try again in a few minutes.")
    job = PrintJob.objects.create(
        owner_id=owner, campaign=campaign, title=title, total=len(ids)
    )
    with _changed:
        _queue.append(job)
        # Everyone's first job goes before anyone's second.
        owners = [waiting.owner_id for waiting in _queue]
        rounds = {j.pk: owners[:i].count(j.owner_id) for i, j in enumerate(_queue)}
        _queue[1:] = sorted(_queue[1:], key=lambda waiting: rounds[waiting.pk])
    threading.Thread(target=_run, args=(job, order, ids), daemon=True).start()
    return job


def clear_old() -> None:
    for job in PrintJob.objects.filter(updated__lt=timezone.now() - KEPT):
        cancel(job)


def cancel(job: PrintJob) -> None:
    for part in list(job.parts.values_list("pk", flat=True)):
        PrintPart.objects.filter(pk=part).delete()
        turns.between_writes()
    job.delete()


def state(job: PrintJob) -> str:
    if job.finished:
        return "finished"
    if job.updated < timezone.now() - SILENCE:
        return "failed"
    return "waiting" if job in _queue[1:] else f"{job.done} done"


def content(job: PrintJob) -> Iterator[bytes]:
    for part in list(job.parts.order_by("pk").values_list("pk", flat=True)):
        yield bytes(PrintPart.objects.get(pk=part).content)


def _note(job: PrintJob, **columns: Any) -> None:
    row = PrintJob.objects.filter(pk=job.pk)
    if not row.update(**({"updated": timezone.now()} | columns)):
        raise _Cancelled


def _await_turn(job: PrintJob) -> None:
    while True:
        with _changed:
            if _changed.wait_for(lambda: _queue[0] is job, timeout=5):
                return
        _note(job)


def _run(job: PrintJob, order: Order, ids: list[str]) -> None:
    try:
        _await_turn(job)
        with tempfile.TemporaryFile() as file:
            _write_order(file, order, ids)
            _print(job, file)
    except (_Cancelled, IntegrityError):  # The job's row has gone.
        pass
    except Exception:
        log.exception("A printout failed")
        with suppress(_Cancelled):
            _note(job, updated=timezone.now() - SILENCE)
    finally:
        connection.close()
        with _changed:
            _queue.remove(job)
            _changed.notify_all()


def _write_order(file: IO[bytes], order: Order, ids: list[str]) -> None:
    pickle.dump(order, file)
    for start in range(0, len(ids), 20):
        some = ids[start : start + 20]
        found = rows().in_bulk(some)
        for record in turns.politely(found[id] for id in some if id in found):
            with suppress(Damaged):
                pickle.dump(subject_of(record, order.kind == "sheets"), file)
    file.seek(0)


def _print(job: PrintJob, order: IO[bytes]) -> None:
    command = [sys.executable, "-m", "characters.printing.worker"]
    root = Path(__file__).resolve().parents[2]
    with subprocess.Popen(
        command, cwd=root, stdin=order, stdout=subprocess.PIPE
    ) as worker:
        assert worker.stdout
        try:
            while done := worker.stdout.readline().strip():
                _note(job, done=int(done))
            while part := worker.stdout.read(PART_BYTES):
                PrintPart.objects.create(job=job, content=part)
                turns.between_writes()
        except Exception:
            worker.kill()
            raise
    if worker.returncode:
        raise subprocess.CalledProcessError(worker.returncode, command)
    _note(job, finished=True)
