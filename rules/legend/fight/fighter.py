"""A Legend fighter: what is in their hands, and how their circumstances bear on
them."""

from collections.abc import Hashable, Mapping
from typing import Any

from rules.fights.encounter import Entrant
from rules.fights.fight import Combatant, Fight
from rules.fights.moves import Glance, Track
from rules.legend.entries.ailments import ConditionKind
from rules.legend.fight import hands
from rules.legend.fight.records import Hold, Stance, Tactics
from rules.legend.figures import Arms, Figures
from rules.legend.hindrance import Hindrance, lamed
from rules.legend.play import rolls, states
from rules.legend.play.actor import Who
from rules.legend.sheet import LegendSheet
from rules.legend.state import Condition, Play
from rules.names import among, join, labelled
from rules.sheet import Part

HELD = -20  # to everything, for a hold on the head or trunk
OPENING = 20  # to close attacks on someone prone or surprised
ALOFT = -20
HORSE = 12  # the Movement of a mount that is not in the fight itself
_STATES = {"": "fighting", "dead": "dead", "unconscious": "unconscious"}
MOST_KNOWN = 200


class Fighter(Combatant, Who):
    fight: Any
    stance: Stance
    tactics: Tactics
    play: Play
    two_things: bool  # in hand: a shield, or a second weapon
    _kinds: Mapping[str, ConditionKind]

    def __init__(self, fight: Fight["Fighter"], entrant: Entrant) -> None:
        Who.__init__(self, fight.scene, entrant.name, entrant.character, None)
        self.enlist(fight, entrant)
        self._refigure()
        self.hindrance = Hindrance(self.play, self.figures.spots, self._kinds)

        # All of these follow from the sheet and the stance. See `settle`.
        self.prone = self.may_attack = self.may_parry = self.capped = False
        self.two_things = False
        self.penalty = self.opening = 0
        self.ready: list[Arms] = []
        self.weapon: Arms | None = None  # the best for a close blow
        self.missile: Arms | None = None
        self.guard: Arms | None = None  # the best for a parry
        self.stale_hands = True
        self.plain = False  # Tactics have nothing to weigh against a blow,
        self.heals = False  # unless someone needs healing.
        if entrant.stance is None:
            surprised = fight.setting.surprised if not fight.round else ()
            self.stance.surprised = self.side in surprised or self.name in surprised
            wanted = entrant.holding or hands.known_among(self, entrant.preferred)
            self.stance.hands = hands.at_the_start(self, wanted, bool(entrant.holding))

    def _signature(self) -> Hashable:
        """All that a fight can change, and that figures depend on."""
        play = self.play
        return (
            play.fatigue,
            tuple((e.tag, e.strength, *e.bonuses) for e in play.effects),
            tuple((pact, *spells) for pact, spells in play.spent.items()),
            tuple(name for name, count in play.gear.items() if count > 0),
            len(self.character.advancement),
        )

    def _refigure(self) -> None:
        known, signature = self.entrant.known, self._signature()
        figures = known.get(signature)
        if figures is None:
            figures = Figures(self.sheet)
            if len(known) < MOST_KNOWN:
                known[signature] = figures
        if figures is not vars(self).get("figures"):
            self.figures, self.stale_hands = figures, True
            self._kinds = figures.book.conditions

    def changed(self) -> None:
        self.hurt()
        self._refigure()

    def rearm(self) -> None:
        """For after any change to the hands, the weapons or the holds."""
        self.stale_hands = True
        self.hurt()

    def settle(self) -> None:
        stance, figures, before = self.stance, self.figures, self.hindrance
        hindrance = self.hindrance = Hindrance(self.play, figures.spots, self._kinds)
        state = _STATES.get(hindrance.helpless, "incapacitated")
        if stance.fled and state == "fighting":
            state = "fled"
        if state != stance.state:
            self.fight.set_state(self, state)
        if state != "fighting":
            stance.missed += stance.actions
            stance.actions = 0
            self.may_attack = self.may_parry = self.prone = self.capped = False
            self.penalty = self.opening = 0
            self.weapon = self.missile = self.guard = None
            self.ready, self.stale_hands = [], True
            return
        stance.missed, forbidden = 0, hindrance.forbidden
        self.prone = "evade" in forbidden and self.play.has("prone")
        self.may_attack = "attack" not in forbidden
        self.may_parry = "parry" not in forbidden
        self.waits = stance.hidden or stance.surprised
        if self.prone and stance.mount:
            stance.mount = ""
            self.say("falls from the saddle")
        self.capped = bool(hindrance.halved or stance.mount)
        self.penalty = (
            figures.weariness + figures.burden + hindrance.skills + hindrance.fighting
        )
        if stance.holds and self.is_held_fast():
            self.penalty += HELD
        self.opening = 0
        if self.prone or stance.surprised or figures.traits.flies:
            self.opening = sum(amount for _, amount in self.openings())
        if self.stale_hands or hindrance.disabled != before.disabled:
            hands.take_stock(self)
            self.stale_hands = False
            self.fight.size_up(self)

    def is_held_fast(self) -> bool:
        spots = self.figures.spots
        return any(
            hold.kind in ("entangled", "grappled") and spots[hold.location].vital
            for hold in self.stance.holds
            if hold.location in spots
        )

    def is_aloft(self) -> bool:
        if not self.figures.traits.flies or self.prone or self.stance.holds:
            return False
        return not any("wing" in limb for limb in self.hindrance.disabled)

    def openings(self) -> list[Part]:
        """What helps or hinders a close attack on this fighter."""
        found = [
            ("Target prone", OPENING, self.prone),
            ("Target surprised", OPENING, self.stance.surprised),
            ("Target in flight", ALOFT, self.is_aloft()),
        ]
        is_up = self.stance.state == "fighting"
        return [(label, amount) for label, amount, holds in found if holds and is_up]

    def within_limits(self, skill: int) -> int:
        """For a combat skill, if the fighter is `capped`."""
        if self.stance.mount:
            skill = min(skill, self.figures.skills["Ride"])
        return skill - skill // 2 if self.hindrance.halved else skill

    def chance_with(self, skill: int) -> int:
        return (self.within_limits(skill) if self.capped else skill) + self.penalty

    def evasion(self) -> int:
        held = HELD if self.stance.holds and self.is_held_fast() else 0
        return self.chance("Evade") + held

    def movement(self) -> int:
        """Metres in a round."""
        figures = self.figures
        if steed := self.steed():
            return steed.movement()
        if self.is_aloft():
            return figures.traits.flies
        if self.is_rooted():
            return 0
        metres = HORSE if self.stance.mount else figures.movement
        for limb in self.hindrance.disabled:
            if figures.spots[limb].part == "leg":
                metres = lamed(metres, figures.four_legged)
        return min(metres, 1) if self.prone else metres

    def is_rooted(self) -> bool:
        spots = self.figures.spots
        return any(
            hold.kind in ("gripped", "grappled")
            or (hold.kind == "entangled" and spots[hold.location].part == "leg")
            for hold in self.stance.holds
            if hold.location in ("", *spots)
        )

    def steed(self) -> "Fighter | None":
        """The mount, if it is a fighter too."""
        steed: Fighter | None = self.fight.fighters.get(self.stance.mount)
        return steed

    def engaged_with(self) -> "Fighter | None":
        foe: Fighter | None = self.fight.fighters.get(self.stance.foe)
        if foe and foe.stance.state == "fighting" and not self.distance_to(foe):
            return foe
        return None

    def distance_to(self, other: "Fighter") -> int:
        return abs(self.stance.place - other.stance.place)

    def location_named(self, text: str) -> str:
        return among(text, self.figures.body, f"location of {self.name}")

    def hold(self, hold: Hold) -> None:
        self.stance.holds += (hold,)
        self.rearm()
        holder = self.fight.fighters.get(hold.by)
        if holder and hold.kind != "stuck" and self.name not in holder.stance.grips:
            holder.stance.grips += (self.name,)

    def release(self, *holds: Hold) -> None:
        self.stance.holds = tuple(h for h in self.stance.holds if h not in holds)
        self.rearm()

    def spend(self) -> None:
        self.stance.actions -= 1
        if self.play.conditions:
            states.spend_stunned_actions(self, 1)
            if self.stance.floored:
                self.stance.floored -= 1

    def forfeit(self, actions: int) -> Condition | None:
        now = min(actions, self.stance.actions)
        for _ in range(now):
            self.spend()
        self.stance.forfeit += actions - now
        self.say(f"loses {actions} Combat Action{'s' if actions > 1 else ''}")
        return None

    def shaken(self) -> None:
        casting = self.stance.casting
        if casting and not rolls.passes(self, "Persistence", "Concentration"):
            self.stance.casting = None
            self.say("loses the spell")

    def most_actions(self) -> int:
        given = self.figures.traits.combat_actions is not None
        return self.figures.actions + (1 if self.two_things and not given else 0)

    def quickness(self) -> tuple[int, int]:
        surprise = -10 if self.stance.surprised else 0
        return self.figures.strike_rank + surprise, self.figures.scores["DEX"]

    def _stance_marks(self) -> list[str]:
        stance = self.stance
        marks = {
            "surprised": stance.surprised,
            "delaying": stance.delaying,
            "guarding": stance.guarding,
            "off balance": stance.off_balance,
            "aiming": stance.aim,
            "casting": stance.casting,
            "mounted": stance.mount,
            "in cover": stance.cover,
        }
        holds = [hold.kind for hold in stance.holds]
        named = ["weapon stuck" if kind == "stuck" else kind for kind in holds]
        return [name for name, applies in marks.items() if applies] + named

    def as_json(self) -> dict[str, Any]:
        names = [condition.name for condition in self.hindrance.conditions]
        names = ["dead"] if "dead" in names else names + self._stance_marks()
        return {
            "conditions": list(dict.fromkeys(names)),
            "damage": dict(self.play.damage),
            "effects": [effect.tag for effect in self.play.effects],
            "fatigue": self.play.fatigue,
            "holding": list(self.stance.hands.values()),
            "magic_points": self.magic_points,
        }

    def fresh_sheet(self) -> LegendSheet:
        return (
            self.sheet
            if self.play.damage or self.play.conditions
            else self.figures.sheet
        )

    def glance(self) -> Glance:
        play, stance = self.play, self.stance
        tracks = [
            Track(spot.name, spot.hit_points - lost, spot.hit_points, spot.wound(lost))
            for name, spot in self.figures.body.items()
            for lost in [play.damage.get(name, 0)]
        ]
        wounds = {track.wound for track in tracks}
        look = "hurt" if "minor" in wounds else "unhurt"
        half_gone = self.figures.pooled and 2 * tracks[0].left < tracks[0].most
        if half_gone or wounds & {"serious", "major"}:
            look = "badly hurt"
        conditions = [c for c in self.hindrance.conditions if c.name != stance.state]
        shared = list(map(labelled, self._stance_marks()))
        marks = [
            *dict.fromkeys(condition.described() for condition in conditions),
            *shared,
            *(infection.name for infection in play.infections),
            *(effect.described() for effect in play.effects),
            *([play.fatigue] if play.fatigue != "Fresh" else []),
        ]
        seen = [*dict.fromkeys(labelled(c.name) for c in conditions), *shared]
        if stance.state == "dead":
            marks = seen = []
        holding = ", ".join(
            join(item, "unloaded" if item in stance.unloaded else "")
            for item in stance.hands.values()
        )
        return Glance(look, tracks, marks, seen, self.most_actions(), holding)

    def is_maimed(self) -> bool:
        body = self.figures.body
        for location, damage in self.play.damage.items():
            if location in body and damage >= body[location].major_at:
                return True
        return False

    def is_dying(self) -> bool:
        return self.play.has("dying")

    def left_out(self) -> list[str]:
        return list(self.fight.left_out(self))
