"""Heavy work takes turns, and gives way to everyone else.

Python runs one thread at a time, so a long loop would slow each request that came
while it ran. Such a loop goes through `politely`, inside `heavy_work`.
"""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db import connection
from django.http import HttpRequest, HttpResponse

from characters.limits import TooOften

RUNNING = 2
PLACES = 8  # running or waiting, in each process; `serve` has twice as many threads
PLACES_EACH = 3
LONGEST_PAUSE = 0.03  # seconds, so that heavy work goes on however busy the site is
BETWEEN_WRITES = 0.012  # longer than SQLite's first few retries

T = TypeVar("T")

_changed = threading.Condition()
_light: set[int] = set()  # the threads that are serving an ordinary request
_queue: list[tuple[str, int]] = []  # who waits, and on which thread
_running: Counter[str] = Counter()


def note_requests(
    respond: Callable[[HttpRequest], HttpResponse]
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        _light.add(threading.get_ident())
        try:
            return respond(request)
        finally:
            _no_longer_light()

    return middleware


def _no_longer_light() -> None:
    with _changed:
        _light.discard(threading.get_ident())
        _changed.notify_all()


@contextmanager
def heavy_work(request: HttpRequest) -> Iterator[None]:
    """Waits for a turn. One person's work runs one piece at a time."""
    who = str(request.user.pk or request.META.get("REMOTE_ADDR"))
    place = (who, threading.get_ident())

    def is_next() -> bool:
        free = [waiting for waiting in _queue if not _running[waiting[0]]]
        return _running.total() < RUNNING and free[:1] == [place]

    with _changed:
        own = _running[who] + sum(waiting == who for waiting, _ in _queue)
        if own >= PLACES_EACH or len(_queue) + _running.total() >= PLACES:
            raise TooOften(
                "Muster is busy with other long jobs. Try again in a few seconds."
            )
        _queue.append(place)
        _no_longer_light()
        _changed.wait_for(is_next)
        _queue.remove(place)
        _running[who] += 1
        _changed.notify_all()
    try:
        yield
    finally:
        with _changed:
            _running.subtract([who])
            if not _running[who]:
                del _running[who]
            _changed.notify_all()


def give_way() -> None:
    """Lets ordinary requests finish. In a transaction it would only stall them."""
    if (
        _light
        and threading.get_ident() not in _light
        and not connection.in_atomic_block
    ):
        with _changed:
            _changed.wait_for(lambda: not _light, LONGEST_PAUSE)


def politely(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        yield item
        give_way()


def between_writes() -> None:
    """SQLite's waiting writers poll for the lock, so they must be left a gap."""
    if not connection.in_atomic_block:
        time.sleep(BETWEEN_WRITES if _light - {threading.get_ident()} else 0.001)
        give_way()
