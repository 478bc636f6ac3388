"""Long printouts, made in the background. The database holds their progress, so any
web process can show it."""
import datetime
import logging
import pickle
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

from django.db import connection
from django.utils import timezone

from characters.models import Campaign, PrintJob
from characters.printing.documents import Order

log = logging.getLogger("muster")
KEPT = datetime.timedelta(days=1)
SILENCE = datetime.timedelta(minutes=2)
_turn = threading.Semaphore()  # one worker for each web process


def start(owner: int, campaign: Campaign, order: Order, title: str) -> PrintJob:
    clear_old()
    job = PrintJob.objects.create(
        owner_id=owner, campaign=campaign, title=title, total=len(order.subjects)
    )
    threading.Thread(target=_run, args=(job.pk, order), daemon=True).start()
    return job


def clear_old() -> None:
    PrintJob.objects.filter(updated__lt=timezone.now() - KEPT).delete()


def state(job: PrintJob) -> str:
    if job.finished:
        return "finished"
    return "failed" if job.updated < timezone.now() - SILENCE else f"{job.done} done"


def _note(id: str, **columns: Any) -> None:
    PrintJob.objects.filter(pk=id).update(**({"updated": timezone.now()} | columns))


def _run(id: str, order: Order) -> None:
    try:
        while not _turn.acquire(timeout=10):
            _note(id)
        try:
            _note(id, pdf=_print(id, order), finished=True)
        finally:
            _turn.release()
    except Exception:
        log.exception("A printout failed")
        _note(id, updated=timezone.now() - SILENCE)
    finally:
        connection.close()


def _print(id: str, order: Order) -> bytes:
    command = [sys.executable, "-m", "characters.printing.worker"]
    root, pipe = Path(__file__).resolve().parents[2], subprocess.PIPE
    with subprocess.Popen(command, cwd=root, stdin=pipe, stdout=pipe) as worker:
        assert worker.stdin and worker.stdout
        with worker.stdin:
            pickle.dump(order, worker.stdin)
        while done := worker.stdout.readline().strip():
            _note(id, done=int(done))
        content = worker.stdout.read()
    if worker.returncode:
        raise subprocess.CalledProcessError(worker.returncode, command)
    return content
