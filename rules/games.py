"""The games that Muster knows."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from rules.game import Game

KEYS = ("legend", "dnet")


@cache
def _loaded(key: str) -> Game:
    game: Game = import_module(f"rules.{key}.game").GAME
    return game


class _Games(Mapping[str, Game]):
    """Each is loaded when it is first wanted, so a command starts with only its own."""

    def __getitem__(self, key: str) -> Game:
        if key not in KEYS:
            raise KeyError(key)
        return _loaded(key)

    def __iter__(self) -> Iterator[str]:
        return iter(KEYS)

    def __len__(self) -> int:
        return len(KEYS)


GAMES = _Games()
