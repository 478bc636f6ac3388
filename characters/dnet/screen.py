"""The type that DragonNet's steps and tabs are given."""

from characters.controls.screen import Screen
from rules.dnet.book import DragonBook
from rules.dnet.character import Character
from rules.dnet.sheet import DragonSheet

DragonScreen = Screen[DragonSheet, Character, DragonBook]
