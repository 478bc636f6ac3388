"""Muster as it is served, with an empty view to measure against."""
from rpg_site.settings import *  # noqa: F401, F403
from rpg_site.settings import DATABASES

ROOT_URLCONF = "benchmarks.urls"
if DATABASES["default"]["ENGINE"] == "rpg_site.sqlite":
    DATABASES["default"]["ENGINE"] = "benchmarks.sqlite"
