"""An encounter's plan: its setting, and who is in it."""

import json
from collections.abc import Iterable, Iterator
from itertools import count
from string import ascii_uppercase
from typing import Any

from attrs import Factory, asdict, define

from characters import limits
from characters.models import Character, new_id
from characters.storage import documents
from rules.errors import Refusal
from rules.fights import files
from rules.fights.encounter import Setting
from rules.fights.variations import kind_of
from rules.game import Game
from rules.names import key
from rules.schema import build, plain

PARTY, FOES = "Party", "Foes"
LETTERS = [first + last for first in ("", *ascii_uppercase) for last in ascii_uppercase]


@define(kw_only=True)
class Member:
    """A character of the campaign, whose wounds go on their own sheet; or else a foe
    that lives in this encounter alone, with its document in `data`."""

    name: str
    side: str
    id: str = Factory(new_id)  # the character's, or a new one with each `data`
    data: dict[str, Any] | None = None
    tactics: dict[str, str] = Factory(dict)
    holding: list[str] = Factory(list)
    hidden: bool = False
    automatic: bool = True  # It defends by itself.
    shown: bool = False  # Players see its figures.


@define
class Plan:
    setting: Setting
    cast: list[Member]

    @classmethod
    def read(cls, text: str) -> "Plan":
        data = json.loads(text)
        return cls(build(data["setting"], Setting), [Member(**m) for m in data["cast"]])

    def text(self) -> str:
        cast = [asdict(member, recurse=False) for member in self.cast]
        text = documents.as_text({"setting": plain(self.setting), "cast": cast})
        limits.refuse_over(len(text), limits.ENCOUNTER_BYTES, "bytes in one encounter")
        return text

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(member.side for member in self.cast))

    def member(self, name: str) -> Member:
        for member in self.cast:
            if member.name == name:
                return member
        raise Refusal(f"{name} is no longer in the encounter.")

    def side_named(self, text: str) -> str:
        return next((side for side in self.sides if key(side) == key(text)), text)

    def free_names(
        self, name: str, numbered: bool, hidden: bool = False
    ) -> Iterator[str]:
        """Numbers go on from those that are here. The hidden have letters instead,
        since a gap in the numbers would give them away."""
        taken = {key(member.name) for member in self.cast}
        alike = any(key(kind_of(member.name)) == key(name) for member in self.cast)
        if not (numbered or alike or key(name) in taken):
            yield name
        has_first = any(key(m.name) == key(name) and not m.hidden for m in self.cast)
        marks = LETTERS if hidden else count(2 if has_first else 1)
        titles = (f"{name[:190]} {mark}" for mark in marks)
        yield from (title for title in titles if key(title) not in taken)

    def add(self, members: Iterable[Member]) -> None:
        """The party's side stays first, since forecasts are of the first side."""
        self.cast += members
        limits.refuse_over(len(self.cast), files.MOST_FIGHTERS, "fighters")
        limits.refuse_over(len(self.sides), files.MOST_SIDES, "sides")
        order = sorted(self.sides, key=lambda side: side != PARTY)
        self.cast.sort(key=lambda member: order.index(member.side))

    def add_characters(self, records: Iterable[Character], side: str) -> list[str]:
        added = []
        for record in records:
            if all(member.id != record.pk for member in self.cast):
                taken = any(key(m.name) == key(record.name) for m in self.cast)
                name = (
                    next(self.free_names(record.name, True)) if taken else record.name
                )
                automatic = record.owner_id is None
                self.add(
                    [Member(name=name, side=side, id=record.pk, automatic=automatic)]
                )
                added.append(name)
        return added

    def add_foes(
        self,
        game: Game,
        characters: list[Any],
        side: str,
        hidden: bool = False,
        **more: Any,
    ) -> list[str]:
        added = []
        for character in characters:
            many = sum(other.name == character.name for other in characters) > 1
            name = next(self.free_names(character.name or "Unnamed", many, hidden))
            data = documents.stored(game, character, in_campaign=True) | {"name": name}
            self.add([Member(name=name, side=side, data=data, hidden=hidden, **more)])
            added.append(name)
        return added
