"""A DragonNet fight. A round's actions are all at the same time, so anyone who has one
left may act; the turn only suggests who goes next."""

from collections import Counter
from collections.abc import Callable

from rules.dice import Roller
from rules.dnet import tasks
from rules.dnet.fight import exchange, records, tactics
from rules.dnet.fight.fighter import Fighter
from rules.dnet.fight.records import DEFENCES, Move
from rules.dnet.play import health, rolls, states
from rules.dnet.sheet import Attack
from rules.errors import Refusal
from rules.fights.encounter import Encounter
from rules.fights.events import Ruled, ruled_state
from rules.fights.fight import Fight
from rules.fights.moves import Ask, Offer, Question, Unanswered
from rules.names import among, counted, key
from rules.schema import build
from rules.values import OneOf

DEEDS = ("attack", "cast", "move", "withdraw", "first aid", "flee", "nothing", "auto")
DEFENCE = OneOf("defence", (*DEFENCES, "none"))
Doing = Callable[[], object]


class DragonFight(Fight[Fighter]):
    move_type = Move
    stance_type = records.Stance
    tactics_type = records.Tactics
    fighter_type = Fighter
    OPTIONS = {
        "quality": "Quality checks for weapons and armour",
        "no margin": "The margin of success adds no damage",
    }
    MAIMED = "Past their limit"
    DICE = ("Attack", "Unconscious", "Death", "Cast")

    def __init__(
        self, encounter: Encounter, roller: Roller, telling: bool = True
    ) -> None:
        super().__init__(encounter, roller, telling)
        self.strength = Counter(entrant.side for entrant in encounter.entrants)

    @property
    def is_over(self) -> bool:
        """Not until the fallen have used what they declared."""
        return self.decided and not any(
            who.stance.actions and who.stance.state != "fighting" for who in self.order
        )

    def begin(self) -> None:
        self._open_round()

    def refill(self, who: Fighter) -> None:
        stance = who.stance
        up = stance.state == "fighting" and not stance.surprised
        stance.actions = stance.declared = int(who.tactics.actions) if up else 0
        stance.dodging = stance.attacked = False

    def _open_round(self) -> None:
        if self.decided:
            raise Refusal("The fight is over.")
        for who in self.order if self.round else ():
            who.stance.surprised = False
            if who.play.effects:
                states.count_down(who, 1)
            if who.traits.regeneration and who.play.injury and who.play.state != "dead":
                health.Heal(who.traits.regeneration).apply(who)
        self.settle()
        self.round += 1
        self.lap, self.at, self.fresh = 0, -1, True
        self.announce(f"Round {self.round}", "round")
        for who in self.order:
            self.refill(who)
        self.find_turn()

    def pass_turn(self) -> None:
        """In a file, the next round waits for its `declare`."""
        if self.is_over:
            self.turn = None
        elif not self.find_turn() and self.asking and not self.decided:
            self._open_round()

    def may_act(self, who: Fighter) -> bool:
        return bool(who.stance.actions) and not self.is_over

    def _may_declare(self, who: Fighter) -> bool:
        return 0 < who.stance.declared == who.stance.actions and not self.is_over

    def _declare(self, who: Fighter, actions: int) -> None:
        if not self._may_declare(who):
            why = "is surprised" if who.stance.surprised else "has begun to act"
            state = who.stance.state
            why = why if state == "fighting" else f"is {state}"
            raise Refusal(f"{who.name} {why}, and cannot declare.")
        who.stance.actions = who.stance.declared = actions
        who.say(f"declares {counted(actions, 'action')}")

    def act(self, move: Move) -> None:
        if move.declare is not None:
            if not self.fresh:
                self._open_round()
            for name, actions in move.declare.items():
                self._declare(self.named(name), actions)
            self.fresh = False
            return
        if not self.is_over and not any(who.stance.actions for who in self.order):
            if move.by and self.round and key(move.do) != "auto":
                raise Refusal(
                    f"{self.named(move.by).name} has no declared action left. A new"
                    " round opens with “declare”."
                )
            self._open_round()
        who = self.named(move.by) if move.by or key(move.do) != "auto" else self.turn
        if who is None:
            raise Refusal("The fight is over.")
        if key(move.do) == "declare":
            return self._declare(who, move.actions or 2)
        doing = self._checked(who, move)
        if who.stance.state != "fighting":
            who.say("acts while falling, since a round's actions are all at one time")
        doing()
        self.settle()
        self.fresh = False
        if who is self.turn:
            self.pass_turn()

    def _checked(self, who: Fighter, move: Move) -> Doing:
        if self.is_over and not who.stance.actions:
            raise Refusal("The fight is over.")
        if not who.stance.actions:
            state = who.stance.state
            why = (
                "has no declared action left" if state == "fighting" else f"is {state}"
            )
            raise Refusal(f"{who.name} {why}.")
        if not (move.do or move.attack or move.cast):
            raise Refusal("A move needs “attack”, “cast”, “do”, “declare” or “set”.")
        name = among(move.do or ("attack" if move.attack else "cast"), DEEDS, "deed")
        if name == "auto":
            return lambda: self._by_tactics(who, move)
        named = move.attack or move.target
        other = self.named(named, "target") if named or name == "attack" else who
        doing: Doing = getattr(self, f"_{name.replace(' ', '_')}")(who, other, move)

        def paid() -> None:
            if other is not who:
                self.reveal(who)
                self.reveal(other)
            who.stance.actions -= 1
            doing()

        return paid

    def _by_tactics(self, who: Fighter, move: Move = exchange.PLAIN) -> None:
        wanted = tactics.move_for(who)
        if isinstance(wanted, Move):
            self._checked(who, wanted)()
        else:
            foe, attack = wanted
            self.reveal(who)
            who.stance.actions -= 1
            exchange.resolve(
                who, foe, attack, self._defence(who, foe, attack, move), move
            )

    def _attack(self, who: Fighter, foe: Fighter, move: Move) -> Doing:
        attack = who.attack_named(move.with_) if move.with_ else who.attacks[0]
        exchange.check(who, foe, attack, move)
        return lambda: exchange.resolve(
            who, foe, attack, self._defence(who, foe, attack, move), move
        )

    def _defence(self, who: Fighter, foe: Fighter, attack: Attack, move: Move) -> str:
        if move.defence:
            defence = DEFENCE.read(move.defence)
            if defence != "none" and (fault := exchange.defence_fault(foe, defence)):
                raise Refusal(fault)
            return defence
        best = tactics.defence(foe, attack)
        if foe.stance.automatic or not self.asking:
            by_tactics = move is exchange.PLAIN or key(move.do) == "auto"
            return best if by_tactics or foe.stance.automatic else "none"
        offers = [
            Offer(
                name.title() if name != "none" else "No defence",
                {"defence": name},
                _defence_note(foe, name),
                best=name == best,
                gm_note=f"{exchange.chance(who, foe, attack, name, move)} to be hit",
            )
            for name in (*tactics.defences(attack), "none")
            if name == "none" or not exchange.defence_fault(foe, name)
        ]
        if len(offers) == 1:
            return "none"
        text = f"{who.name} attacks {foe.name} with {attack.weapon.name}."
        offers.sort(key=lambda offer: not offer.best)
        raise Unanswered(Question(foe.name, text, offers))

    def _nothing(self, who: Fighter, other: Fighter, move: Move) -> Doing:
        return lambda: who.say("does nothing")

    def _flee(self, who: Fighter, other: Fighter, move: Move) -> Doing:
        if who.stance.state != "fighting":
            raise Refusal(f"{who.name} is down, and cannot run.")

        def do() -> None:
            who.stance.fled = True
            who.say("flees", "grave")
            who.hurt()

        return do

    def _move(
        self, who: Fighter, other: Fighter, move: Move, away: bool = False
    ) -> Doing:
        metres = exchange.STRIDE if move.metres is None else move.metres
        if metres > exchange.STRIDE:
            raise Refusal(f"An action covers {exchange.STRIDE} m at most.")
        metres = metres if away else min(metres, who.distance_to(other))
        if not metres or other is who:
            raise Refusal(f"{who.name} is there already.")
        towards = 1 if other.stance.place > who.stance.place else -1

        def do() -> None:
            who.stance.place += -towards * metres if away else towards * metres
            who.say(
                f"goes {metres} m {'away from' if away else 'towards'} {other.name}"
            )

        return do

    def _withdraw(self, who: Fighter, other: Fighter, move: Move) -> Doing:
        return self._move(who, other, move, away=True)

    def _first_aid(self, who: Fighter, patient: Fighter, move: Move) -> Doing:
        if patient.play.state != "unconscious" or not patient.play.injury:
            raise Refusal("First aid in a fight is for waking someone who is injured.")
        if who.distance_to(patient) or patient is who:
            raise Refusal(f"{who.name} cannot reach {patient.name}.")
        medic = who.figures.total("Medicine (Physical Injuries)").value + who.modifier

        def do() -> None:
            who.say(f"tends {patient.name}", "healing")
            health.FirstAid(medic + move.modifier).apply(patient)

        return do

    def _cast(self, who: Fighter, target: Fighter, move: Move) -> Doing:
        spell = move.spell
        cast = rolls.Cast(
            potency=spell.potency,
            working=spell.working,
            rounds=spell.rounds,
            situation=rolls.Situation(who.stance.declared, move.modifier),
            name="" if spell.damage and not spell.modifier else move.cast,
            modifier=spell.modifier,
            to=spell.to,
            target="" if target is who else target.name,
        )

        def do() -> None:
            who.say(
                f"tries {move.cast}" + ("" if target is who else f" on {target.name}"),
                "magic",
            )
            result = cast.work(who)
            if result.success and spell.damage:
                added = 0 if "no margin" in self.setting.options else result.margin
                health.TakeDamage(tasks.damage(spell.damage, added)).apply(target)

        return do

    def fight_on(self, last_round: int) -> None:
        if not self.round:
            self.roll_initiative({})
        while not (self.decided and self.is_over):
            if not (self.turn or self.find_turn()):
                if self.round == last_round or self.decided:
                    self.round += 0 if self.decided else 1
                    return
                self._open_round()
                continue
            assert self.turn
            self._by_tactics(self.turn)
            self.settle()
            self.find_turn()

    def is_harmful(self, who: Fighter, move: Move) -> bool:
        hurts = move.spell.damage or move.spell.modifier < 0
        return bool(move.attack or key(move.do) == "attack" or hurts)

    def rule_on(self, who: Fighter, fiat: records.Fiat) -> None:
        play = who.play
        for name in ("injury", "fatigue"):
            if (value := getattr(fiat, name)) is not None:
                setattr(play, name, value)
                who.note(Ruled(f"{name} {value}"))
        if fiat.damage is not None:
            who.note(Ruled(f"a blow of {fiat.damage}"))
            health.TakeDamage(fiat.damage).apply(who)
        for name in fiat.clear:
            states.EndEffect(
                among(name, [e.name for e in play.effects], "effect")
            ).apply(who)
        if fiat.effect:
            who.note(Ruled(fiat.effect.name))
            states.AddEffect(fiat.effect).apply(who)
        if fiat.actions is not None:
            who.stance.declared = max(who.stance.declared, fiat.actions)
        if fiat.state:
            who.note(ruled_state(fiat.state))
            who.stance.fled = fiat.state == "fled"
            down = {
                "dead": "dead",
                "unconscious": "unconscious",
                "incapacitated": "unconscious",
            }
            play.state = down.get(fiat.state, "awake")
            if fiat.state != "fighting":
                who.stance.actions = 0

    def offers(self, who: Fighter, target: Fighter | None) -> list[Offer]:
        found = []
        for offer in self._candidates(who, target) if self.may_act(who) else ():
            offer.keys["by"] = who.name
            try:
                if offer.keys.get("do") != "declare":
                    self._checked(who, build(offer.keys, Move))
                found.append(offer)
            except Refusal:
                continue
        return found

    def _candidates(self, who: Fighter, foe: Fighter | None) -> list[Offer]:
        offers = []
        for attack in {a.weapon.name: a for a in who.attacks}.values() if foe else ():
            assert foe
            name, total = attack.weapon.name, attack.total.value + who.modifier
            likely = tactics.defence(foe, attack)
            odds = exchange.chance(who, foe, attack, likely, exchange.PLAIN)
            note = f"{total:+}, damage {attack.damage}"
            against = "undefended" if likely == "none" else f"against a {likely}"
            is_usual = name == (who.stance.weapon or who.attacks[0].weapon.name)
            keys = {"attack": foe.name, "with": name}
            offers.append(
                Offer(name, keys, note, "", is_usual, (), f"{odds} {against} · {note}")
            )
        at = {"target": foe.name} if foe else {}
        offers += [
            Offer("Move closer", {"do": "move", **at}),
            Offer("Move away", {"do": "withdraw", **at}, group="Moves"),
            Offer("First aid", {"do": "first aid", **at}),
            Offer("Let an action go", {"do": "nothing"}, group="Moves"),
            Offer("Flee", {"do": "flee"}, group="Moves"),
        ]
        for count in range(1, 5) if self._may_declare(who) else ():
            if count != who.stance.declared:
                label, note = (
                    counted(count, "action"),
                    f"{tasks.action_modifier(count):+} to all",
                )
                offers.append(
                    Offer(label, {"do": "declare", "actions": count}, note, "Declare")
                )
        if who.figures.level("Magical Source"):
            asks = (
                Ask("cast", "Its name"),
                Ask("spell.potency", "Potency", tuple(tasks.POTENCIES)),
                Ask("spell.working", "Working", tuple(tasks.WORKINGS)),
                Ask("spell.damage", "Damage", number=True),
                Ask("spell.modifier", "Modifier that it leaves", number=True),
                Ask("spell.rounds", "Rounds", number=True),
            )
            aims: list[dict[str, str]] = [at, {}] if at else [{}]
            for aim in aims:
                label = f"Cast on {aim['target'] if aim else 'yourself'}"
                offers.append(
                    Offer(label, {"cast": "A spell", **aim}, "", "Spells", asks=asks)
                )
        return offers

    def fiat_offers(self, who: Fighter) -> list[Offer]:
        forms = {
            "Injury": (
                Ask("set.damage", "A blow, before Resistance", number=True),
                Ask("set.injury", "Or the injury in all", number=True),
                Ask("set.fatigue", "Fatigue", number=True),
            ),
            "Add an effect": (
                Ask("set.effect.name", "Name"),
                Ask("set.effect.modifier", "Modifier", number=True),
                Ask("set.effect.to", "To", ("Resistance", *who.figures.talents)),
                Ask("set.effect.rounds", "Rounds", number=True),
            ),
        }
        offers = [
            Offer("Set", {"by": who.name}, group=t, asks=a) for t, a in forms.items()
        ]
        if names := tuple(effect.name for effect in who.play.effects):
            clear = (Ask("set.clear", "Effect", names),)
            offers.append(Offer("Set", {"by": who.name}, group="Clear", asks=clear))
        return super().fiat_offers(who) + offers

    def extras(self) -> list[Ask]:
        return [
            Ask("modifier", "Modifier", number=True),
            Ask("defence_modifier", "To the defence", number=True),
        ]


def _defence_note(foe: Fighter, name: str) -> str:
    if name == "none":
        return f"TD {exchange.UNDEFENDED}"
    cost = "one action"
    if name == "dodge":
        cost = (
            "paid for already" if foe.stance.dodging else "one action for two attacks"
        )
    return f"TD {foe.defence(name)}, {cost}"


FIGHT = DragonFight
