"""Muster as it is served, with an empty view to measure against."""
from rpg_site.settings import *  # noqa: F401, F403

ROOT_URLCONF = "benchmarks.urls"
