"""The parts of a URL."""
from django.urls import register_converter
from django.urls.converters import StringConverter

from rules.games import GAMES

PATTERNS = {
    "game": "|".join(GAMES),
    "id": "[0-9a-f]{24}",
    "mode": "build|play",
    "format": "yaml|json",
}


def register() -> None:
    for name, regex in PATTERNS.items():
        register_converter(type(name, (StringConverter,), {"regex": regex}), name)
