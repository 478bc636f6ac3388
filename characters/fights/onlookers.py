"""What one person may see of a fight, and whom they may act for."""

from typing import Any, NamedTuple

from characters.fights.bouts import Bout
from characters.models import Campaign
from rules.fights.events import Entry
from rules.fights.moves import Track


class Row(NamedTuple):
    """A fighter. It holds nothing that the onlooker may not know."""

    name: str
    side: str
    side_number: int
    state: str
    has_turn: bool
    look: str
    marks: tuple[str, ...]
    holding: str
    is_own: bool = False
    hidden: bool = False
    initiative: int | None = None
    actions: int = 0
    most_actions: int = 0
    tracks: tuple[Track, ...] = ()


class Line(NamedTuple):
    who: str
    text: str
    tone: str


class Onlooker:
    """With no `user`, it is a screen that the whole table looks at."""

    def __init__(self, bout: Bout, user: int | None, is_gm: bool) -> None:
        self.bout, self.is_gm = bout, is_gm
        campaign = bout.row.campaign
        shares = not campaign or campaign.sharing != Campaign.Sharing.NAMES
        owners = {name: sheet.owner for name, sheet in bout.sheets.items()}
        self.own = {name for name, owner in owners.items() if user and owner == user}
        self.known = self.own | {
            name
            for name, member in bout.members.items()
            if member.shown or (shares and owners.get(name))
        }

    def sees(self, who: Any) -> bool:
        return self.is_gm or not who.stance.hidden or who.name in self.own

    def controls(self, name: str) -> bool:
        return self.is_gm or name in self.own

    def fighters(self) -> list[Any]:
        """In the order of turns; before that is known, side by side."""
        fight = self.bout.fight
        every = fight.order if fight.round else fight.fighters.values()
        return [who for who in every if self.sees(who)]

    def rows(self) -> list[Row]:
        fight, seen = self.bout.fight, self.fighters()
        names = {who.name for who in seen}
        sides = [
            *dict.fromkeys(f.side for f in fight.fighters.values() if f.name in names)
        ]
        actor = fight.actor if self.bout.is_running else None
        return [self._row(who, sides.index(who.side), who is actor) for who in seen]

    def _row(self, who: Any, side: int, has_turn: bool) -> Row:
        glance, stance = who.glance(), who.stance
        row = Row(
            who.name,
            who.side,
            side,
            stance.state,
            has_turn,
            glance.look,
            tuple(glance.seen_marks),
            glance.holding,
        )
        if not (self.is_gm or who.name in self.known):
            return row
        return row._replace(
            marks=tuple(glance.marks),
            is_own=who.name in self.own,
            hidden=stance.hidden,
            initiative=stance.initiative,
            actions=stance.actions,
            most_actions=max(glance.most_actions, stance.actions),
            tracks=tuple(glance.tracks),
        )

    def lines(self, stored: list[Any]) -> list[Line]:
        found = []
        for entry in (Entry(*line) for line in stored):
            if self.is_gm or entry.who in self.own:
                text = entry.text
            elif entry.hidden:
                continue
            else:
                text = entry.text if entry.who in self.known else entry.seen
            if text:
                found.append(Line(entry.who, text, entry.tone))
        return found
