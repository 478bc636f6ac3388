"""The buttons of the fight screen, for one onlooker."""

from typing import Any, NamedTuple

from django.http import QueryDict

from characters.fights import presses
from characters.fights.onlookers import Onlooker
from characters.models import Move
from rules.fights.moves import Ask, Offer


class Choice(NamedTuple):
    label: str
    value: str
    note: str = ""
    best: bool = False
    form: str = ""
    asks: tuple[Ask, ...] = ()
    key: str = ""  # on a keyboard


class Fold(NamedTuple):
    title: str
    choices: list[Choice]


class Panel:
    """What the onlooker is asked to do now, and all else that they could."""

    def __init__(
        self, onlooker: Onlooker, posted: QueryDict, last: Move | None
    ) -> None:
        self.onlooker, self.bout = onlooker, onlooker.bout
        self.fight = self.bout.fight
        self.prompt, self.urgent = "", False
        self.choices: list[Choice] = []
        self.folds: list[Fold] = []
        self.rulings: list[Fold] = []
        self.tools: list[Choice] = []
        self.shapes: dict[str, Any] = {}
        self.ruled = ""  # whom the rulings are on
        self.actor = self._actor()
        self.actors_name = self.actor.name if self.actor else ""
        self.target_field = f"target|{self.actors_name}"
        self.target = self._target(posted.get(self.target_field, ""))
        if not self.bout.is_running:
            return
        if self.bout.pending:
            self._ask(self.bout.pending)
        elif not self.fight.round:
            self._initiative()
        else:
            self._turn(last)
        if onlooker.is_gm:
            self._gm(last)

    def _actor(self) -> Any:
        """Whom the buttons are for."""
        fight, own = self.fight, self.onlooker.own
        if self.onlooker.is_gm or (fight.actor and fight.actor.name in own):
            return fight.actor
        mine = [who for who in fight.order if who.name in own]
        return next((who for who in mine if fight.may_act(who)), next(iter(mine), None))

    def _target(self, picked: str) -> Any:
        """The one that is picked, unless it has fallen since; or else the usual."""
        state, _, name = picked.partition(":")
        for each in self.onlooker.fighters():
            if (each.name, each.stance.state) == (name, state):
                return each
        return self._usual_target(self.actor) if self.actor else None

    def _usual_target(self, who: Any) -> Any:
        foes = {f.name: f for f in self.fight.foes(who) if not f.stance.hidden}
        wanted = [
            getattr(who.stance, name, "") for name in ("riposte", "target", "foe")
        ]
        return next(
            (foes[n] for n in wanted if n in foes), next(iter(foes.values()), None)
        )

    def _choice(
        self, offer: Offer, verb: str = "move", stamp: str | None = None
    ) -> Choice:
        form = (
            f"{offer.keys.get('by')}/{offer.group}/{offer.label}" if offer.asks else ""
        )
        keys = offer.keys | ({"set": None} if offer.label == "Set" else {})
        stamp = presses.stamp(self.bout, keys) if stamp is None else stamp
        note = offer.gm_note if self.onlooker.is_gm and offer.gm_note else offer.note
        value = presses.value(verb, offer.keys, stamp, form)
        return Choice(offer.label, value, note, offer.best, form, offer.asks)

    def _move(
        self, label: str, note: str = "", best: bool = False, **keys: Any
    ) -> Choice:
        return self._choice(Offer(label, keys, note, best=best))

    def _ask(self, pending: dict[str, Any]) -> None:
        question = pending["question"]
        if not self.onlooker.controls(question["who"]):
            self.prompt = f"Waiting for {question['who']}."
            return
        self.prompt, self.urgent = question["text"], True
        self.shapes = question["shapes"]
        self.choices = [
            self._choice(Offer(**offer | {"asks": ()}), "answer", pending["id"])
            for offer in question["offers"]
        ]

    def _initiative(self) -> None:
        for who in self.onlooker.fighters():
            if who.name in self.onlooker.own and who.stance.initiative is None:
                label = f"Roll initiative for {who.name}"
                self.choices.append(
                    self._move(label, best=True, by=who.name, do="initiative")
                )
        if self.onlooker.is_gm:
            note = "For everyone who has none yet"
            self.choices.append(
                self._move("Roll initiative", note, True, do="initiative")
            )
        self.urgent = bool(self.choices)
        self.prompt = "Initiative." if self.choices else "Waiting for initiative."

    def _sides_in_sight(self) -> set[str]:
        seen = self.onlooker.fighters()
        return {each.side for each in seen if each.stance.state == "fighting"}

    def _turn(self, last: Move | None) -> None:
        fight, who = self.fight, self.actor
        self.urgent = bool(who and fight.may_act(who))
        if not self.onlooker.is_gm and len(self._sides_in_sight()) < 2:
            # The same whether or not a hidden foe is left.
            self.prompt, self.urgent = (
                "No foe is in sight. Wounds can be tended from the sheets.",
                False,
            )
            return self._second_chances(last)
        if fight.is_over and self.onlooker.is_gm:
            self.prompt = (
                f"Victory for {fight.winner}." if fight.winner else "Nobody is left."
            )
            self.choices.append(
                Choice("End the fight", presses.value("end"), best=True)
            )
        elif fight.actor is None:
            self.prompt = "Waiting for the GM."
            if self.onlooker.is_gm:
                self.prompt = "Nobody has an action left."
                self.choices.append(self._move("Next round", best=True, do="go on"))
        elif self.urgent and not self.onlooker.is_gm:
            self.prompt = f"Your turn, {who.name}."
            if who is not fight.actor:
                self.urgent = False
                self.prompt = f"{fight.actor.name}'s turn. You may cut in."
        else:
            self.prompt = f"{fight.actor.name}'s turn."
        if who:
            self._offers(who, self.target)
        if who and self.urgent:
            auto = self._move(
                "Play this turn", "By its tactics", by=who.name, do="auto"
            )
            if self.onlooker.is_gm:
                self.choices.append(auto._replace(key="p"))
        if self.onlooker.is_gm and presses.is_foes_turn(self.bout):
            keys = {"by": who.name, "do": "auto"}
            offer = Offer("Play the foes", keys, "Until someone must choose")
            self.choices.append(self._choice(offer, "foes")._replace(key="f"))
        self._others()
        self._second_chances(last)

    def _offers(self, who: Any, target: Any) -> None:
        groups: dict[str, list[Choice]] = {}
        for offer in self.fight.offers(who, None if target is who else target):
            named = offer.keys.get("attack")
            if not (named and self._spares(who, target)):
                groups.setdefault(offer.group, []).append(self._choice(offer))
        self.choices += sorted(groups.pop("", []), key=lambda choice: not choice.best)
        self.folds += [Fold(title, choices) for title, choices in groups.items()]

    def _spares(self, who: Any, target: Any) -> bool:
        return target.side == who.side and not self.onlooker.controls(target.name)

    def _others(self) -> None:
        """Those who could cut in: a GM's picked fighter, or a player's other ones."""
        if self.onlooker.is_gm:
            others = [self.target] if self.target else []
        else:
            others = [f for f in self.fight.order if f.name in self.onlooker.own]
        for who in others:
            if who is not self.actor:
                offers = self.fight.offers(who, self._usual_target(who))
                if choices := list(map(self._choice, offers)):
                    self.folds.append(Fold(f"Act as {who.name}", choices))

    def _second_chances(self, last: Move | None) -> None:
        if last and last.deed:
            choices = [
                self._choice(offer, "again", str(last.pk))._replace(note=who.name)
                for who, offer in presses.second_chances(self.bout, last.deed)
                if self.onlooker.controls(who.name)
            ]
            self.folds += [Fold("Roll again", choices)] if choices else []

    def _gm(self, last: Move | None) -> None:
        pending, who = self.bout.pending, self.target or self.actor
        if pending or last:
            id = pending["id"] if pending else str(last and last.pk)
            self.tools.append(Choice("Undo", presses.value("undo", stamp=id), key="u"))
        if pending:
            return
        if self.fight.round and not self.fight.is_over:
            self.tools.append(self._move("New initiative", do="initiative"))
        if not self.fight.is_over:
            self.tools.append(Choice("End the fight", presses.value("end")))
        if who:
            self.ruled = who.name
            self.rulings = [Fold("", self._switches(who))] + [
                Fold(offer.group, [self._choice(offer)])
                for offer in self.fight.fiat_offers(who)
            ]

    def _switches(self, who: Any) -> list[Choice]:
        stance, name, shown = who.stance, who.name, self.bout.members[who.name].shown
        asked = "Ask how it defends" if stance.automatic else "Let it defend by itself"
        figures = "Keep its figures back" if shown else "Show its figures"
        turn = self._move("Give it the turn", set={"turn": name})
        return [
            *([turn] if stance.state == "fighting" and not who.waits else []),
            self._move(
                "Reveal" if stance.hidden else "Hide",
                by=name,
                set={"hidden": not stance.hidden},
            ),
            self._move(asked, by=name, set={"automatic": not stance.automatic}),
            Choice(figures, presses.value("show", {"by": name, "shown": not shown})),
            Choice("Remove", presses.value("remove", {"by": name})),
        ]

    def extras(self) -> list[Ask]:
        """Modifiers and real dice, for whichever button is pressed next."""
        is_gm = self.onlooker.is_gm
        asks = [
            a for a in self.fight.extras() if is_gm or a.key in presses.PLAYERS_KEYS
        ]
        names = self.fight.DICE if self.fight.round else ("Initiative",)
        dice = [Ask(f"dice.{name}", f"{name} die") for name in names]
        return dice if self.bout.pending or not self.fight.round else asks + dice
