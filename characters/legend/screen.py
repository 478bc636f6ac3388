"""The type that Legend's steps and tabs are given."""

from characters.controls.screen import Screen
from rules.legend.book import LegendBook
from rules.legend.character import Adventurer
from rules.legend.sheet import LegendSheet

LegendScreen = Screen[LegendSheet, Adventurer, LegendBook]
