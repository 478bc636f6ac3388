"""Earlier documents. History keeps a small one whole. For a large one it mostly keeps
a patch that leads back from the next, so that long notes are not stored again."""

import json
import zlib
from os.path import commonprefix
from typing import Any

from characters.models import Character
from characters.storage.documents import as_text, data_of
from characters.storage.terms import Data

LARGE = 8000  # characters
WHOLE_EVERY = 64  # revisions, which bounds the way back

# A key, how much of its JSON to keep at the start and the end, and what goes between.
Splice = tuple[str, int, int, str]


def packed(record: Character, before: Data, after: Data) -> bytes:
    """What to store beside the record's next revision."""
    if len(record.document) < LARGE or (record.revision + 1) % WHOLE_EVERY == 0:
        return zlib.compress(record.document.encode(), 1)
    patch = [
        _splice(name, _text(before, name), _text(after, name))
        for name in before | after
        if before.get(name) != after.get(name)
    ]
    return zlib.compress(as_text(patch).encode(), 1)


def _text(data: Data, name: str) -> str:
    return as_text(data[name]) if name in data else ""


def _splice(name: str, old: str, new: str) -> Splice:
    head = len(commonprefix([old, new]))
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))
    return name, head, tail, old[head : len(old) - tail]


def before(record: Character, number: int) -> Data:
    """The document as it was just before a revision."""
    later = record.history.filter(
        number__range=(number, record.revision), before__isnull=False
    )
    patches: list[list[Splice]] = []
    data: Data | None = None
    for content in (
        later.order_by("number").values_list("before", flat=True).iterator(8)
    ):
        kept: Any = json.loads(zlib.decompress(bytes(content or b"")))
        if isinstance(kept, dict):
            data = kept
            break
        patches.append(kept)
    data = data or data_of(record)
    for patch in reversed(patches):
        for name, head, tail, middle in patch:
            new = _text(data, name)
            data.pop(name, None)
            if old := new[:head] + middle + new[len(new) - tail :]:
                data[name] = json.loads(old)
    return data
