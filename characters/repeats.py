"""Recognises a form that is sent twice, by the token that it was drawn with."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest

from characters import access
from characters.models import Tally


@contextmanager
def once(request: HttpRequest) -> Iterator[bool]:
    """Gives False for a repeat. If the work fails, the form may be sent again."""
    token = access.posted_id(request, "token")
    if not token:
        yield True
        return
    # Dated a day ahead, so that it outlasts the hourly clearing.
    tomorrow = int(time.time()) // 3600 + 24
    mark, is_new = Tally.objects.get_or_create(
        key=f"form:{token}", defaults={"hour": tomorrow}
    )
    try:
        yield is_new
    except Exception:
        if is_new:
            mark.delete()
        raise
