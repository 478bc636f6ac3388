"""A fight: its fighters, sides, rounds and turns. Each game adds its moves."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar, Generic, TypeVar

from attrs import evolve

from rules.actions import Actor, Scene
from rules.dice import Roller
from rules.errors import Refusal, Unreadable
from rules.fights import events
from rules.fights.copying import copier
from rules.fights.dice import NamedDice
from rules.fights.encounter import Encounter, Entrant, Stance
from rules.fights.moves import STATES, Ask, Fiat, Glance, Move, Offer
from rules.game import Game
from rules.names import among, key
from rules.schema import plain
from rules.sheet import Sheet


class Combatant(Actor[Any]):
    """Each game's fighter is this, and that game's actor."""

    fight: "Fight[Any]"
    entrant: Entrant
    side: str
    stance: Any
    play: Any
    tactics: Any

    def enlist(self, fight: "Fight[Any]", entrant: Entrant) -> None:
        self.fight, self.entrant = fight, entrant
        self.waits = False  # It keeps its actions, but takes no turn.
        self.unsettled = False
        self.harm_done = 0
        self.name, self.side, self.tactics = entrant.name, entrant.side, entrant.tactics
        self.stance = entrant.stance or fight.stance_type(
            place=fight.place_of(entrant.side),
            hidden=entrant.hidden,
            automatic=entrant.automatic,
        )

    def hurt(self) -> None:
        """What it comes to waits for `settle`, so that every test that a blow calls
        for is made before any penalty that the blow causes."""
        self._sheet = None
        if not self.unsettled:
            self.unsettled = True
            self.fight.unsettled.append(self)

    def say(self, text: str, tone: str = "") -> None:
        if self.telling:
            self.note(events.Did(text, tone))

    def settle(self) -> None:
        """Works out the fighter's state, and what they can do, from sheet and
        stance."""
        raise NotImplementedError

    def quickness(self) -> tuple[int, int]:
        """What is added to initiative, and what settles a tie."""
        raise NotImplementedError

    def fresh_sheet(self) -> Sheet:
        """Its sheet, without deriving it anew if it is unhurt."""
        raise NotImplementedError

    def glance(self) -> Glance:
        raise NotImplementedError

    def as_json(self) -> dict[str, Any]:
        raise NotImplementedError

    def is_maimed(self) -> bool:
        """Whether they have a wound of the worst kind that one survives."""
        return False

    def is_dying(self) -> bool:
        return False

    def left_out(self) -> list[str]:
        """What they have that tactics never use."""
        raise NotImplementedError


F = TypeVar("F", bound=Combatant)


class Fight(Generic[F]):
    move_type: ClassVar[type[Move]]
    stance_type: ClassVar[type[Stance]]
    tactics_type: ClassVar[type]
    fighter_type: ClassVar[Any]
    OPTIONS: ClassVar[dict[str, str]]  # each with what it means
    MAIMED: ClassVar[str] = "Major Wound"  # what `Combatant.is_maimed` is called
    DICE: ClassVar[tuple[str, ...]]  # those that people most often type

    def __init__(
        self, encounter: Encounter, roller: Roller, telling: bool = True
    ) -> None:
        self.game, self.setting = encounter.game, encounter.setting
        self.roller = roller
        self.scene = Scene(roller, self.game, telling=telling)
        self.round, self.lap = self.setting.round, self.setting.lap
        self.fresh = self.setting.fresh
        self.asking = False  # True at a table, where people can be asked to choose.
        self.attacks = 0
        self.unsettled: list[F] = []
        self.fighters: dict[str, F] = {}
        self.standing: dict[str, list[F]] = {e.side: [] for e in encounter.entrants}
        self.order: list[F] = []
        self.turn: F | None = None
        self.at = -1  # the turn's place in the order
        self.decided = False
        for entrant in encounter.entrants:
            self._enter(entrant)
        self.turn = self.fighters.get(self.setting.turn)
        self.sort()
        self.settle()
        self._count_sides()
        self.scene.events.clear()

    @classmethod
    def situations(cls, game: Game) -> list[str]:
        return []

    def _enter(self, entrant: Entrant) -> F:
        fighter: F = self.fighter_type(self, entrant)
        self.fighters[entrant.name] = self.scene.actors[entrant.name] = fighter
        self.order.append(fighter)
        if fighter.stance.state == "fighting":
            self.standing[entrant.side].append(fighter)
        fighter.hurt()
        return fighter

    def place_of(self, side: str) -> int:
        """A newcomer starts beside a friend. The first side faces all the others."""
        for friend in self.standing[side]:
            return int(friend.stance.place)
        return 0 if side == next(iter(self.standing)) else self.setting.range

    def named(self, name: str, role: str = "by") -> F:
        if not name:
            raise Refusal(f"The move needs a fighter's name under “{role}”.")
        if name in self.fighters:
            return self.fighters[name]
        for known, fighter in self.fighters.items():
            if key(name) == key(known):
                return fighter
        with suppress(Unreadable):  # The only wolf answers to Wolf 1.
            return self.fighters[among(name.removesuffix(" 1"), self.fighters, "")]
        seen = [n for n, fighter in self.fighters.items() if not fighter.stance.hidden]
        return self.fighters[among(name, seen, "fighter")]

    def foes(self, who: F) -> list[F]:
        """Do not change the list."""
        foes: list[F] = []
        for side, found in self.standing.items():
            if side != who.side:
                foes = foes + found if foes else found
        return foes

    def pick_foe(self, who: F) -> F | None:
        foes = self.foes(who)
        if self.asking:
            foes = [foe for foe in foes if not foe.stance.hidden]
        if len(foes) < 2:
            return foes[0] if foes else None
        return foes[self.roller.die(len(foes), "Target") - 1]

    @property
    def winner(self) -> str | None:
        sides = [side for side, found in self.standing.items() if found]
        return sides[0] if len(sides) == 1 else None

    @property
    def is_over(self) -> bool:
        return self.decided

    @property
    def actor(self) -> F | None:
        """Who is to act next."""
        return self.turn

    def announce(self, text: str, tone: str) -> None:
        if self.scene.telling and self.order:
            self.order[0].note(events.Announced(text, tone))

    def settle(self) -> None:
        while self.unsettled:
            fighter = self.unsettled.pop()
            fighter.unsettled = False
            fighter.settle()

    def set_state(self, who: F, state: str) -> None:
        standing = self.standing[who.side]
        if who.stance.state == "fighting":
            standing.remove(who)
        elif state == "fighting":
            standing.append(who)
            standing.sort(key=list(self.fighters.values()).index)
        who.stance.state = state
        if len(standing) < 2:
            self._count_sides()

    def _count_sides(self) -> None:
        self.decided = sum(map(bool, self.standing.values())) < 2

    def sort(self) -> None:
        """Puts the order right. Whoever has the turn keeps it."""
        self.order = sorted(self.fighters.values(), key=_rank, reverse=True)
        self.at = self.order.index(self.turn) if self.turn else -1

    def rank(self, who: F, rolled: int | None = None) -> None:
        rolled = rolled or self.roller.die(10, "Initiative")
        bonus = who.quickness()[0]
        who.stance.initiative, who.stance.luck = rolled + bonus, 0
        if who.telling:
            who.note(events.Ranked(rolled, bonus))

    def roll_initiative(self, given: dict[str, int], again: bool = False) -> None:
        """For those who have none, or `again` for all."""
        rolls = {self.named(name).name: face or 10 for name, face in given.items()}
        for name, who in self.fighters.items():
            is_up = who.stance.state == "fighting"
            if name in rolls or is_up and (again or who.stance.initiative is None):
                self.rank(who, rolls.get(name))
        self.sort()
        tied = [
            who
            for pair in zip(self.order, self.order[1:])
            if pair[0].stance.initiative == pair[1].stance.initiative
            and pair[0].stance.initiative is not None
            and pair[0].quickness()[1] == pair[1].quickness()[1]
            for who in pair
        ]
        for who in tied:
            who.stance.luck = who.stance.luck or self.roller.die(100, "Coin")
        if tied:
            self.sort()
        if self.fresh:
            self.at = -1
            self.find_turn()

    def find_turn(self) -> bool:
        """Gives the turn to the next who has an action. Says if anyone has."""
        order, at = self.order, self.at
        for _ in order:
            at += 1
            if at == len(order):
                at = 0
                self.end_lap()
            who = order[at]
            if who.stance.actions and not who.waits:
                self.at, self.turn = at, who
                return True
        self.turn = None
        return False

    def end_lap(self) -> None:
        self.lap += 1

    def play(self, move: Any) -> None:
        """Makes a move, or raises `Refusal` or `Unanswered`. After either, the fight is
        in no state to go on with."""
        if isinstance(self.roller, NamedDice):
            self.roller.give(move.dice)
        was_over = self.is_over
        if key(move.do) == "goon":  # Something outside the fight has changed it.
            self.admit_newcomers()
        elif move.set:
            self._rule(move, move.set)
        elif move.initiative is not None or key(move.do) == "initiative":
            self._initiative(move)
        else:
            self.act(move)
        self.settle()
        self.go_on()
        if self.is_over and not was_over:
            self.announce_end()

    def announce_end(self) -> None:
        winner = self.winner
        self.announce(f"Victory: {winner}" if winner else "Nobody is left", "end")

    def _initiative(self, move: Move) -> None:
        if move.by:
            who = self.named(move.by)
            self.rank(who)
            self.sort()
            if self.round or any(
                other.stance.initiative is None and not other.stance.hidden
                for side in self.standing.values()
                for other in side
            ):
                return
        again = bool(self.round and not move.initiative)
        self.roll_initiative(move.initiative or {}, again)
        if not self.round:
            self.begin()

    def _rule(self, move: Move, fiat: Fiat) -> None:
        given = plain(fiat)
        if given.keys() - {"round", "turn"}:
            who = self.named(move.by)
            self._rule_on(who, fiat, move)
            self.rule_on(who, fiat)
            who.hurt()
        if fiat.round:
            self.round = fiat.round
            self.announce(f"Round {self.round}, by the GM's ruling", "round")
        if fiat.turn:
            self.settle()
            who = self.named(fiat.turn, "turn")
            if not self.round or who.waits or who.stance.state != "fighting":
                raise Refusal(f"{who.name} cannot take a turn now.")
            who.stance.actions = max(1, who.stance.actions)
            self.turn, self.at, self.fresh = who, self.order.index(who), False
            who.note(events.Ruled("has the turn", is_open=True))

    def _rule_on(self, who: F, fiat: Fiat, move: Move) -> None:
        stance = who.stance
        for name in ("actions", "initiative"):
            if (value := getattr(fiat, name)) is not None:
                setattr(stance, name, value)
                who.note(events.Ruled(f"{name} set to {value}".lower()))
        if fiat.automatic is not None:
            stance.automatic = fiat.automatic
            how = "by itself" if fiat.automatic else "as the GM says"
            who.note(events.Ruled(f"defends {how}"))
        if fiat.initiative is not None:
            self.sort()
        if fiat.range is not None:
            foe = self.named(move.target) if move.target else self._first_foe(who)
            way = 1 if stance.place > foe.stance.place else -1
            stance.place = foe.stance.place + way * fiat.range
            who.note(events.Ruled(f"is {fiat.range} m off", is_open=True))
        if fiat.hidden is not None and fiat.hidden != stance.hidden:
            stance.hidden = fiat.hidden
            who.say("is hidden" if fiat.hidden else "appears")

    def _first_foe(self, who: F) -> F:
        return next((f for f in self.fighters.values() if f.side != who.side), who)

    def reveal(self, who: F) -> None:
        if who.stance.hidden:
            who.stance.hidden = False
            who.say("appears")
            who.hurt()

    def go_on(self) -> None:
        """After any change: sees that the turn is with someone who can take it."""
        who = self.turn
        if self.is_over:
            self.turn = None
        elif self.round and not (who and who.stance.actions and not who.waits):
            self.pass_turn()

    def resume(self) -> None:
        """If a wound from outside the fight has felled whoever had the turn, or they
        have gone, it passes on. A new round waits for `do: go on`."""
        who = self.turn
        if self.is_over:
            self.turn = None
        elif self.round and not (who and who.stance.actions and not who.waits):
            self.find_turn()

    def is_harmful(self, who: F, move: Any) -> bool:
        return bool(move.attack)

    def admit_newcomers(self) -> None:
        """Those who join a fight under way roll initiative, and the turn stays."""
        for who in self.fighters.values() if self.round else ():
            if who.stance.initiative is None and who.stance.state == "fighting":
                who.say("joins the fight")
                self.rank(who)
                self.refill(who)
        self.sort()
        self.go_on()

    def log(self) -> list[events.Entry]:
        """The lines for what has happened since this was last asked."""
        lines = []
        for actor, event in self.scene.events:
            told = events.tell(event) or self.game.tell(event)
            seen = events.glimpse(event) or self.game.glimpse(event)
            who = None if isinstance(event, events.Announced) else actor.id
            hidden = bool(who and self.fighters[who].stance.hidden)
            text = seen.text if seen else ""
            lines.append(events.Entry(who or "", told.text, text, told.tone, hidden))
        self.scene.events.clear()
        return lines

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.setting.name,
            "round": self.round,
            "turn": self.actor.name if self.actor else None,
            "winner": self.winner,
            "order": [who.name for who in self.order],
            "fighters": {
                name: {
                    "side": who.side,
                    "state": who.stance.state,
                    "actions_left": who.stance.actions,
                    **who.as_json(),
                }
                for name, who in self.fighters.items()
            },
        }

    def reached(self) -> Encounter:
        """The fight as it stands. It shares the fighters' characters and stances."""
        setting = evolve(
            self.setting,
            round=self.round,
            lap=self.lap,
            turn=self.turn.name if self.turn else "",
            fresh=self.fresh,
        )
        entrants = [evolve(f.entrant, stance=f.stance) for f in self.fighters.values()]
        return Encounter(self.game, setting, entrants)

    def mark(self) -> Callable[[], None]:
        """Gives what puts the fight back as it is now, quickly and again and again."""
        own = vars(self).copy()
        lists = {side: found[:] for side, found in self.standing.items()}
        saved = [
            (who, vars(who).copy(), copier(who.play), copier(who.stance))
            for who in self.fighters.values()
        ]

        def rewind() -> None:
            vars(self).update(own)
            self.standing = {side: found[:] for side, found in lists.items()}
            for who, attributes, play, stance in saved:
                vars(who).update(attributes)
                who.play = who.character.play = play()
                who.stance = stance()

        return rewind

    def fiat_offers(self, who: F) -> list[Offer]:
        """What the GM can set for a fighter."""
        asks = (
            Ask("set.state", "State", STATES),
            Ask("set.actions", "Actions left", number=True),
            Ask("set.initiative", "Initiative", number=True),
            Ask("set.range", "Metres from the foe", number=True),
        )
        return [Offer("Set", {"by": who.name}, group="Standing", asks=asks)]

    # Each game's part.

    def begin(self) -> None:
        raise NotImplementedError

    def refill(self, who: F) -> None:
        """Gives a fighter the actions of a new round."""
        raise NotImplementedError

    def pass_turn(self) -> None:
        raise NotImplementedError

    def act(self, move: Any) -> None:
        raise NotImplementedError

    def rule_on(self, who: F, fiat: Any) -> None:
        raise NotImplementedError

    def fight_on(self, last_round: int) -> None:
        """By everyone's tactics, to the end or through a round."""
        raise NotImplementedError

    def may_act(self, who: F) -> bool:
        """Whether a move that takes an action would be in turn."""
        raise NotImplementedError

    def offers(self, who: F, target: F | None) -> list[Offer]:
        """Every kind of move that is open to someone now."""
        raise NotImplementedError

    def extras(self) -> list[Ask]:
        """What may be added to any move."""
        raise NotImplementedError

    def second_chances(self, labels: list[str], move: Any) -> list[tuple[F, Offer]]:
        """Who may have which of a move's dice rolled again."""
        return []


def _rank(who: Combatant) -> tuple[int, int, int]:
    initiative = who.stance.initiative
    if initiative is None:
        return -9999, 0, 0
    return initiative, who.quickness()[1], who.stance.luck
