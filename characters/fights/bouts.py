"""A stored encounter, opened as a fight.

`Encounter.plan` has the setting and the cast. `Encounter.progress` has the round and
turn, each fighter's stance, the wounds of the foes that have no sheet of their own, and
any exchange that waits for an answer. So opening one replays nothing.
"""

import json
from random import SystemRandom
from typing import Any, NamedTuple

from attrs import evolve

from characters.fights import moulds
from characters.fights.cast import Member, Plan
from characters.models import Character, Encounter
from rules.fights import encounter as engine
from rules.fights.dice import NamedDice
from rules.fights.fight import Fight
from rules.schema import build, plain

Progress = dict[str, Any]
HOW_FAR = ("round", "lap", "fresh")


class Sheet(NamedTuple):
    """A fighter's own row."""

    id: str
    revision: int
    owner: int | None


class Bout:
    def __init__(self, row: Encounter) -> None:
        self.row, self.game = row, row.game
        self.plan = Plan.read(row.plan)
        self.progress: Progress = json.loads(row.progress)
        self.pending: dict[str, Any] | None = self.progress.get("pending")
        self.replanned = False
        self.turn: str = self.progress.get("turn", "")
        self.open()
        if self.pending and self._is_abandoned(self.pending):
            self.pending = None
            del self.progress["pending"]

    def _is_abandoned(self, pending: dict[str, Any]) -> bool:
        """Whether someone in a half-made exchange has since left the campaign."""
        keys, gone = pending["keys"], {m.name for m in self.plan.cast} - {*self.members}
        named = map(keys.get, ("by", "attack", "target"))
        return not gone.isdisjoint([pending["question"]["who"], *named])

    def open(self) -> None:
        """Again, after a change to the plan or a move that was cut short."""
        self.sheets: dict[str, Sheet] = {}
        self.moulds: dict[str, moulds.Mould] = {}
        self._find_sheets()
        self.members = {m.name: m for m in self.plan.cast if m.name in self.moulds}
        how_far = {
            name: self.progress[name] for name in HOW_FAR if name in self.progress
        }
        setting = evolve(
            self.plan.setting, name=self.row.name, turn=self.turn, **how_far
        )
        entrants = list(map(self._entrant, self.members.values()))
        self.roller = NamedDice(SystemRandom())
        encounter = engine.Encounter(self.game, setting, entrants)
        self.fight: Fight[Any] = self.game.fight_type(encounter, self.roller)
        self.fight.asking = True
        self.fight.resume()

    def _find_sheets(self) -> None:
        """A character who has left the campaign is passed over."""
        stored = {m.id: m for m in self.plan.cast if m.data is None}
        if stored and self.row.campaign:
            rows = Character.objects.filter(
                pk__in=stored, campaign=self.row.campaign_id, binned=False
            )
            found = list(rows.values_list("pk", "revision", "owner"))
            revisions = {str(id): revision or 0 for id, revision, _ in found}
            owners = {id: owner for id, _, owner in found}
            for id, (revision, mould) in moulds.of_characters(
                self.row.campaign, revisions
            ).items():
                self.sheets[stored[id].name] = Sheet(id, revision, owners[id])
                self.moulds[stored[id].name] = mould
        for member in self.plan.cast:
            if member.data:
                self.moulds[member.name] = moulds.of_foe(self.game, member)

    def _entrant(self, member: Member) -> engine.Entrant:
        kind, mould = self.game.fight_type, self.moulds[member.name]
        now = self.progress.get("fighters", {}).get(member.name, {})
        return engine.Entrant(
            name=member.name,
            side=member.side,
            character=mould.cast(now.get("play"), now.get("gains")),
            tactics=build(member.tactics, kind.tactics_type),
            stance=build(now["stance"], kind.stance_type) if now else None,
            hidden=member.hidden,
            automatic=member.automatic,
            preferred=member.holding,
            known=mould.known,
        )

    @property
    def is_planned(self) -> bool:
        return self.row.stage == Encounter.Stage.PLANNED

    @property
    def is_running(self) -> bool:
        return self.row.stage == Encounter.Stage.RUNNING

    def reached(self) -> Progress:
        """What to store, as the fight now stands."""
        fight, earlier = self.fight, self.progress.get("fighters", {})
        fighters = {}
        for name, who in fight.fighters.items():
            now: dict[str, Any] = {"stance": plain(who.stance)}
            if harm := earlier.get(name, {}).get("harm", 0) + who.harm_done:
                now["harm"] = harm
            if name not in self.sheets:
                now["play"] = plain(who.play)
                if who.character.advancement != self.moulds[name].character.advancement:
                    now["gains"] = list(map(plain, who.character.advancement))
            fighters[name] = now
        turn = fight.turn.name if fight.turn else ""
        return {
            "round": fight.round,
            "lap": fight.lap,
            "turn": turn,
            "fresh": fight.fresh,
            "fighters": fighters,
        }

    def changed_sheets(self) -> list[str]:
        return [
            name
            for name in self.sheets
            for who, mould in [(self.fight.fighters[name], self.moulds[name])]
            if plain(who.play) != mould.play
            or len(who.character.advancement) != len(mould.character.advancement)
        ]

    def encounter(self) -> engine.Encounter:
        """As a file has it. Before the start, fighters have no stance yet."""
        reached = self.fight.reached()
        names = {*self.fight.standing, *self.fight.fighters}
        reached.setting.surprised = [n for n in reached.setting.surprised if n in names]
        for entrant in reached.entrants:
            entrant.hidden = entrant.stance.hidden
            entrant.stance = entrant.stance if self.fight.round else None
        return reached
