"""A Legend fight: whose turn it is, what a round does, and how a move is made."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rules.dice import Roller
from rules.durations import MINUTE
from rules.errors import Refusal
from rules.fights.dice import NamedDice
from rules.fights.encounter import Encounter
from rules.fights.fight import Fight
from rules.fights.moves import Ask, Offer
from rules.game import Game
from rules.legend.fight import deeds, fiat, hands, offers, records, spells, tactics
from rules.legend.fight.answers import Written
from rules.legend.fight.blow import Answers
from rules.legend.fight.deeds.checks import Doing, need
from rules.legend.fight.deeds.holds import release_all
from rules.legend.fight.fighter import Fighter
from rules.legend.fight.records import Move
from rules.legend.play import clock, pooled, rolls, states
from rules.legend.state import Condition
from rules.names import among, key

SURPRISE = -10  # to initiative, in the first round
DEEDS: dict[str, Callable[[Fighter, Move], Doing]] = {
    **deeds.IN_TURN,
    **deeds.FREE,
    "cast": spells.cast,
    "invoke": spells.invoke,
}
OTHER_DEEDS = ("delay", "auto", "initiative")
# The dice that a Hero Point rolls again: the attacker's, and then the defender's.
OWN_DICE = ("Attack", "Damage", "Cast", "First Aid", "Brawn", "Escape")
THEIR_DICE = ("Defence", "Resilience", "Resist", "Knockback", "Attack", "Damage")


class LegendFight(Fight[Fighter]):
    move_type = Move
    stance_type = records.Stance
    tactics_type = records.Tactics
    fighter_type = Fighter
    OPTIONS = {"reach": "Reach: a short weapon must close on a long one"}
    DICE = (
        "Attack",
        "Defence",
        "Damage",
        "Modifier",
        "Location",
        "Resilience",
        "Resist",
        "Cast",
        "First Aid",
    )
    size_up = staticmethod(tactics.size_up)
    left_out = staticmethod(tactics.left_out)

    def __init__(
        self, encounter: Encounter, roller: Roller, telling: bool = True
    ) -> None:
        self.reach = "reach" in encounter.setting.options
        self.situated = bool(encounter.setting.situation)
        self.tactician = tactics.Tactician()
        self.answers: Answers = self.tactician
        self.riposter: Fighter | None = None
        self.delayed = False  # Someone may be delaying.
        self.turn_is_done = False
        self.fallen: dict[str, tuple[Fighter, ...]] = {
            e.side: () for e in encounter.entrants
        }
        self.strength = dict.fromkeys(self.fallen, 0)
        self.underlings: dict[str, list[Fighter]] = {}
        _hold_what_is_named(encounter)
        super().__init__(encounter, roller, telling)
        for who in self.fighters.values():
            self.riposter = who if who.stance.riposte else self.riposter
            self.delayed = self.delayed or who.stance.delaying
            self.strength[who.side] += 1
            if who.figures.traits.wounds == "underling":
                self.underlings.setdefault(who.side, []).append(who)
        self.fallen = {
            side: tuple(
                who
                for who in self.fighters.values()
                if who.side == side and who.stance.state == "unconscious"
            )
            for side in self.fallen
        }

    @classmethod
    def situations(cls, game: Game) -> list[str]:
        return list(game.base_book.situations)

    @property
    def actor(self) -> Fighter | None:
        return self.riposter or self.turn

    def set_state(self, who: Fighter, state: str) -> None:
        super().set_state(who, state)
        stance = who.stance
        if state == "fighting":
            return
        stance.guarding = stance.delaying = False
        stance.casting, stance.riposte, stance.mount = None, "", ""
        if who is self.riposter:
            self.riposter = None
        if stance.grips:
            release_all(who)
        if state == "unconscious":  # A healer looks at the last few.
            self.fallen = self.fallen | {who.side: (who, *self.fallen[who.side][:3])}
        if state != "fled" and who.figures.traits.wounds == "underling":
            self._test_morale(self.underlings.get(who.side, []))

    def _test_morale(self, underlings: list[Fighter]) -> None:
        left = [who for who in underlings if not who.hindrance.helpless]
        if 2 * len(left) <= len(underlings):
            for who in left:
                if not (who.stance.fled or who.figures.traits.undead):
                    who.stance.fled = True
                    who.say("flees", "grave")
                    who.hurt()

    def begin(self) -> None:
        dreaded = [who for who in self.order if who.figures.traits.fear]
        dreaded = [who for who in dreaded if not who.stance.hidden]
        for who in self.order if dreaded else ():
            fear = max(
                (d.figures.traits.fear for d in dreaded if d.side != who.side),
                default=0,
            )
            if fear and who.stance.state == "fighting":
                _face_fear(who, fear)
        self.settle()
        self._new_round()

    def refill(self, who: Fighter) -> None:
        stance = who.stance
        stance.actions, stance.acted, stance.moved = who.most_actions(), False, 0
        if stance.forfeit:
            owed, stance.forfeit = stance.forfeit, 0
            who.forfeit(owed)

    def _new_round(self) -> None:
        if self.round:
            self._end_round()
        if self.decided:
            self.turn = None
            return
        self.round += 1
        self.lap, self.at, self.fresh = 0, -1, True
        if self.scene.telling:
            self.announce(f"Round {self.round}", "round")
        for side in self.standing.values():
            for who in side:
                self.refill(who)
        self.settle()
        if not self.find_turn() and self._anyone_could_act():
            self._new_round()

    def _anyone_could_act(self) -> bool:
        return any(
            not who.stance.hidden for side in self.standing.values() for who in side
        )

    def _end_round(self) -> None:
        surprise = False
        for who in self.order:
            stance, play = who.stance, who.play
            if stance.state == "dead":
                continue
            if play.conditions or play.effects or play.infections or who.figures.lively:
                _pass_round(who)
            if stance.blocked or stance.resting:
                stance.blocked = ()
                for name in set(stance.resting):
                    stance.resting = hands.without(stance.resting, name)
            if stance.surprised:
                stance.surprised, surprise = False, True
                stance.initiative = (stance.initiative or 0) - SURPRISE
                who.hurt()
        if surprise:
            self.sort()
        self.settle()

    def end_lap(self) -> None:
        self.lap += 1
        for who in self.order if self.delayed else ():
            if who.stance.delaying:
                who.stance.delaying = False
                who.say("has waited too long")
                if who.stance.actions:
                    who.spend()
                self.settle()
        self.delayed = False

    def pass_turn(self) -> None:
        if not self.find_turn():
            self._end_of_actions()

    def _end_of_actions(self) -> None:
        self.turn = None
        if not (self.decided or self.riposter) and self._anyone_could_act():
            self._new_round()

    def may_act(self, who: Fighter) -> bool:
        stance = who.stance
        cuts_in = stance.delaying or stance.riposte or stance.hidden
        in_turn = who is self.turn or (cuts_in and not stance.surprised)
        return bool(in_turn and stance.actions and not self.decided)

    def _need_turn(self, who: Fighter) -> None:
        if who.stance.state != "fighting":
            raise Refusal(f"{who.name} is {who.stance.state}, and cannot act.")
        if self.decided:
            raise Refusal("The fight is over.")
        if who.stance.surprised:
            raise Refusal(
                f"{who.name} is surprised, and can only defend in this round."
            )
        if not who.stance.actions:
            raise Refusal(f"{who.name} has no Combat Action left in this round.")
        if not self.may_act(who):
            turn = self.turn.name if self.turn else "nobody"
            raise Refusal(f"It is {turn}'s turn, not {who.name}'s.")

    def _deed(self, who: Fighter, move: Move) -> tuple[str, bool]:
        """The move's kind, and whether it takes an action."""
        name = move.do or ("attack" if move.attack else "cast" if move.cast else "")
        if not (name or move.invoke):
            raise Refusal("A move needs “attack”, “cast”, “do” or “set”.")
        if name not in DEEDS:
            name = among(name or "invoke", [*DEEDS, *OTHER_DEEDS], "deed")
        if name == "invoke":
            return name, spells.ability_named(who, move) in spells.WITH_AN_ACTION
        return name, name not in deeds.FREE

    def _checked(self, who: Fighter, move: Move) -> tuple[str, bool, Doing]:
        name, takes_turn = self._deed(who, move)
        if takes_turn:
            self._need_turn(who)
        if name == "delay":
            need(who is self.turn, "Only a turn of one's own can be delayed.")
            return name, False, lambda: self._delay(who)
        if name == "auto":
            return name, False, lambda: tactics.take_turn(who)
        if takes_turn and who.stance.riposte and who is not self.turn:
            need(name == "attack", "A Riposte is an attack.")
        return name, takes_turn, DEEDS[name](who, move)

    def is_legal(self, who: Fighter, move: Move) -> bool:
        try:
            self._checked(who, move)
        except Refusal:
            return False
        return True

    def attempt(self, who: Fighter, move: Move) -> bool:
        """Makes a move if it is legal."""
        try:
            checked = self._checked(who, move)
        except Refusal:
            if who.stance.riposte and who is not self.turn:
                self._forget_riposte()
                return True
            return False
        self._carry_out(who, move, *checked)
        return True

    def perform(self, who: Fighter, move: Move) -> None:
        self._carry_out(who, move, *self._checked(who, move))

    def _carry_out(
        self, who: Fighter, move: Move, name: str, takes_turn: bool, doing: Doing
    ) -> None:
        stance = who.stance
        if other := move.attack or move.target:
            self.reveal(who)
            self.reveal(self.named(other))
        if takes_turn:
            if stance.riposte and name != "attack":
                self._forget_riposte()
            if name not in ("aim", "attack"):
                stance.aim = 0
            if name != "cast":
                stance.casting = None
            self.pay(who)
        doing()

    def pay(self, who: Fighter) -> None:
        """Spends the action of a move, in turn or cutting in."""
        stance, self.fresh = who.stance, False
        if stance.riposte:
            self._forget_riposte()
            return who.spend()
        if self.riposter:
            self._forget_riposte()
        if who is self.turn:
            self.turn_is_done = True
        elif stance.delaying and self.turn:
            stance.delaying = False
            stance.initiative, stance.luck = self.turn.stance.initiative, 0
            self.sort()
        stance.acted, stance.guarding = True, False
        if stance.off_balance:
            stance.off_balance -= 1
        who.spend()

    def _forget_riposte(self) -> None:
        if self.riposter:
            self.riposter.stance.riposte, self.riposter = "", None

    def _delay(self, who: Fighter) -> None:
        self._forget_riposte()
        who.stance.delaying = self.delayed = self.turn_is_done = True
        self.fresh = False
        who.say("delays")

    def act(self, move: Move) -> None:
        who = self.named(move.by) if move.by or key(move.do) != "auto" else None
        if not self.round:
            self.roll_initiative({})
            self.begin()
        who = who or self.actor
        if who is None:
            raise Refusal("The fight is over.")
        move.do = "auto" if key(move.do) == "auto" else move.do
        for name, dice in move.second_chance.items():
            assert isinstance(self.roller, NamedDice)
            pay = partial(rolls.pay_to_roll_again, self.named(name))
            self.roller.again |= dict.fromkeys(map(key, dice), pay)
        answers = self.answers = Written(move, who)
        self.perform(who, move)
        self.answers = self.tactician
        if move.manoeuvres and not answers.has_chosen:
            raise Refusal("Nobody won a manoeuvre, so none can be chosen.")

        self._after_move()

    def _after_move(self) -> None:
        if self.unsettled:
            self.settle()
        if not self.turn_is_done:
            return self.go_on()
        self.turn_is_done = False
        if self.decided or not self.find_turn():
            self._end_of_actions()

    def go_on(self) -> None:
        if self.riposter and (self.decided or not self.riposter.stance.actions):
            self._forget_riposte()
        super().go_on()

    def fight_on(self, last_round: int) -> None:
        if not self.round:
            self.roll_initiative({})
            self.begin()
        while self.round <= last_round and (who := self.riposter or self.turn):
            tactics.take_turn(who)
            self._after_move()

    def is_harmful(self, who: Fighter, move: Move) -> bool:
        if move.cast:
            return spells.known(who, move.cast).entry.harmful
        return bool(move.attack) or key(move.do) in ("attack", "leap", "lastaction")

    def rule_on(self, who: Fighter, ruling: records.Fiat) -> None:
        fiat.apply(who, ruling)

    def offers(self, who: Fighter, target: Fighter | None) -> list[Offer]:
        return offers.legal(who, target) if self.round else []

    def fiat_offers(self, who: Fighter) -> list[Offer]:
        return super().fiat_offers(who) + offers.for_the_gm(who)

    def extras(self) -> list[Ask]:
        situations = tuple(self.situations(self.game))
        return [
            Ask("modifier", "Modifier, in %", number=True),
            Ask("defence_modifier", "To the defence", number=True),
            Ask("situation", "Situation", situations),
        ]

    def second_chances(
        self, labels: list[str], move: Any
    ) -> list[tuple[Fighter, Offer]]:
        mover = self.fighters.get(move.by)
        other = self.fighters.get(
            move.attack or move.target or (mover.stance.target if mover else "")
        )
        found = []
        for who, dice in ((mover, OWN_DICE), (other, THEIR_DICE)):
            if (
                who
                and not move.second_chance
                and (who.hero_points > 0 or who.play.under("Lucky"))
            ):
                for die in [die for die in dice if die in labels]:
                    keys: dict[str, Any] = {"second_chance": {who.name: [die]}}
                    found.append((who, Offer(f"Hero Point: roll {die} again", keys)))
        return found


def _pass_round(who: Fighter) -> None:
    stance, is_helpless = who.stance, bool(who.hindrance.helpless)
    clock.pass_round(who, stance.missed if is_helpless else 0)
    stance.missed = who.figures.actions if is_helpless else 0
    if who.figures.traits.wounds == "general":
        pooled.keep_conscious(who)


def _face_fear(who: Fighter, fear: int) -> None:
    if (
        who.figures.traits.undead
        or who.figures.traits.fear
        or who.play.under("Battle Fury")
    ):
        return
    dread = ("Dread", fear, 0)
    if rolls.oppose(who, "Persistence", who.chance("Persistence"), dread) == "lose":
        states.begin(who, Condition("afraid", seconds=MINUTE))


def _hold_what_is_named(encounter: Encounter) -> None:
    """In a file, a fighter starts with the first weapon that they attack with and the
    first that they parry with, unless they ready one before that."""
    entrants = {
        key(e.name): e for e in encounter.entrants if not (e.stance or e.holding)
    }
    settled = set()
    for move in encounter.moves:
        if move.do and key(move.do) in ("ready", "pickup"):
            entrants.pop(key(move.by), None)
        uses = {
            "attack": (move.by, move.with_),
            "parry": (move.attack, move.defend_with),
        }
        for use, (name, weapon) in uses.items() if move.attack else ():
            entrant = entrants.get(key(name))
            if entrant and weapon and (entrant.name, use) not in settled:
                settled.add((entrant.name, use))
                if weapon not in entrant.preferred:
                    entrant.preferred.append(weapon)


FIGHT = LegendFight
