"""Quick copies of a record, for fighting one fight again and again."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from rules.schema import build, plain


def copier(value: Any) -> Callable[[], Any]:
    """Gives a function that makes copies of a record as it is now."""
    kind, data = type(value), plain(value)
    given = {name: getattr(value, name) for name in data}
    shallow = [name for name, item in given.items() if isinstance(item, (list, dict))]
    nested = (list, dict)
    if any(isinstance(item, nested) for name in shallow for item in _items(data[name])):
        return lambda: build(data, kind)
    given = deepcopy(given)
    return lambda: kind(**given | {name: given[name].copy() for name in shallow})


def _items(container: Any) -> Any:
    return container.values() if isinstance(container, dict) else container
