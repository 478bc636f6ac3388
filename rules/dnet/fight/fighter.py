"""A DragonNet fighter."""

from copy import deepcopy
from typing import Any

from attrs import evolve

from rules.dnet import tasks
from rules.dnet.book import Creature, Weapon
from rules.dnet.character import Play
from rules.dnet.fight.records import Stance, Tactics
from rules.dnet.play.states import Who
from rules.dnet.sheet import Attack, DragonSheet
from rules.fights.encounter import Entrant
from rules.fights.fight import Combatant, Fight
from rules.fights.moves import Glance, Track
from rules.names import among
from rules.sheet import Figure

NO_TRAITS = Creature()
MOST_KNOWN = 200


class Fighter(Combatant, Who):
    fight: Any
    stance: Stance
    tactics: Tactics
    play: Play

    def __init__(self, fight: Fight["Fighter"], entrant: Entrant) -> None:
        Who.__init__(self, fight.scene, entrant.name, entrant.character, None)
        self.enlist(fight, entrant)
        self.traits = self.character.creature or NO_TRAITS
        self._refigure()
        if entrant.stance is None and not fight.round:
            surprised = fight.setting.surprised
            self.stance.surprised = self.side in surprised or self.name in surprised

    @property
    def figures(self) -> DragonSheet:
        return self._figures

    def _refigure(self) -> None:
        play, known = self.play, self.entrant.known
        signature = (
            *((effect.name, effect.modifier, effect.to) for effect in play.effects),
            *((tag, *lost.items()) for tag, lost in play.wear.items()),
            *play.broken,
        )
        found = known.get(signature)
        if found is None:
            unchanging = evolve(self.character, play=deepcopy(play))
            sheet: Any = self.scene.game.derive(unchanging)
            found = sheet, _attacks(sheet)
            if len(known) < MOST_KNOWN:
                known[signature] = found
        self._figures: DragonSheet = found[0]
        self.attacks: list[Attack] = found[1]

    def changed(self) -> None:
        self.hurt()
        self._refigure()

    def settle(self) -> None:
        """Someone who is struck down keeps the actions that they have declared."""
        stance, state = self.stance, self.play.state
        if state == "awake":
            state = "fled" if stance.fled else "fighting"
        if state != stance.state:
            self.fight.set_state(self, state)
        if state == "fled":
            stance.actions = 0
        self.waits = stance.hidden

    @property
    def modifier(self) -> int:
        return tasks.action_modifier(self.stance.declared or 2)

    def attack_named(self, text: str) -> Attack:
        attacks = {attack.weapon.name: attack for attack in reversed(self.attacks)}
        return attacks[among(text, attacks, f"weapon of {self.name}")]

    def defence(self, name: str) -> int:
        return self._figures.combat[name.title()].value + self.modifier

    def distance_to(self, other: "Fighter") -> int:
        return abs(self.stance.place - other.stance.place)

    def quickness(self) -> tuple[int, int]:
        return self._figures.talents["PER"].value, 0

    def limit(self) -> int:
        name = "death" if self.traits.undead else "unconscious"
        return self._figures.attributes[name].value

    def as_json(self) -> dict[str, Any]:
        play = self.play
        conditions = [] if play.state == "awake" else [play.state]
        return {
            "conditions": conditions + (["surprised"] if self.stance.surprised else []),
            "injury": play.injury,
            "fatigue": play.fatigue,
            "declared": self.stance.declared,
            "effects": [effect.name for effect in play.effects],
        }

    def fresh_sheet(self) -> DragonSheet:
        return self.sheet if self.play.injury else self._figures

    def glance(self) -> Glance:
        play, limit, stance = self.play, self.limit(), self.stance
        look, wound = "unhurt", ""
        if play.injury:
            badly = 2 * play.injury >= limit
            look, wound = ("badly hurt", "serious") if badly else ("hurt", "minor")
        seen = ["Surprised"] if stance.surprised else []
        marks = [*seen, *(effect.described() for effect in play.effects)]
        marks += [f"{self.modifier:+} for actions"] if self.modifier else []
        marks += ["Dodging"] if stance.dodging else []
        marks += [f"Fatigue {play.fatigue}"] if play.fatigue else []
        track = Track("Can take", max(0, limit - play.injury), limit, wound)
        return Glance(look, [track], marks, seen, stance.declared)

    def is_maimed(self) -> bool:
        return self.play.injury >= self._figures.attributes["unconscious"].value

    def left_out(self) -> list[str]:
        magic = ["Magic"] if self._figures.level("Magical Source") else []
        return [*magic, *self.traits.traits]


def _attacks(sheet: DragonSheet) -> list[Attack]:
    """Anyone with no weapon for close work has their hands."""
    if sheet.character.creature and any(
        a.weapon.kind == "melee" for a in sheet.attacks
    ):
        return sheet.attacks
    damage = Figure("Damage", ("STR", sheet.talents["STR"].value))
    return [
        *sheet.attacks,
        Attack(Weapon(name="Unarmed"), sheet.combat["Melee"], damage),
    ]
