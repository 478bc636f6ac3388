"""What a press on the fight screen does. Each button carries its whole move, and a
stamp of how things stood, so it can never land on another target or a later turn."""

import json
from typing import Any

from django.db import transaction
from django.http import QueryDict

from characters.fights import endings, moving
from characters.fights.bouts import Bout
from characters.fights.moving import Done
from characters.fights.onlookers import Onlooker
from characters.models import Encounter
from rules.errors import Refusal
from rules.fights.dice import ImpossibleDie
from rules.fights.events import Entry
from rules.names import key
from rules.schema import build, record_of

Keys = dict[str, Any]
EXTRAS = "extra"  # the form of modifiers and real dice, which goes with any move
MOST_AUTOMATIC = 40  # turns for one press
PLAYERS_KEYS = {
    *("by", "do", "attack", "cast", "invoke", "target", "with", "metres", "actions"),
    *("charge", "pulled", "grapple", "magnitude", "manipulation", "spell", "location"),
    *("modifier", "situation", "dice"),
}
MOVERS_DICE = (
    "attack",
    "damage",
    "modifier",
    "location",
    "cast",
    "firstaid",
    "initiative",
)
DEFENDERS_DICE = ("defence", "resilience", "resist", "unconscious", "death")
# Answers that are given before the dice, and so stand when one is rolled again.
LATE_ANSWERS = ("manoeuvres", "no_more", "on_miss")


def stamp(bout: Bout, keys: Keys) -> str:
    """A ruling says just what is to be, so it needs none."""
    fight = bout.fight
    who = fight.fighters.get(keys.get("by", ""))
    if "set" in keys:
        return ""
    if who is None:
        return f"{fight.round}/{bout.progress.get('moves', 0) if fight.round else 0}"
    if keys.get("do") == "initiative":
        return str(who.stance.initiative)
    other = fight.fighters.get(keys.get("attack") or keys.get("target") or "")
    return f"{fight.round}/{who.stance.actions}/{other.stance.state if other else ''}"


def value(verb: str, keys: Keys | None = None, stamp: str = "", form: str = "") -> str:
    return json.dumps([verb, keys or {}, stamp, form], separators=(",", ":"))


class Press:
    def __init__(self, posted: QueryDict, user: int, is_gm: bool, token: str) -> None:
        self.posted, self.user, self.is_gm, self.token = posted, user, is_gm, token
        try:
            self.verb, self.keys, self.stamp, self.form = json.loads(str(posted["act"]))
            self.keys = dict(self.keys)
            json.dumps(self.keys, ensure_ascii=False).encode()
            if not all(isinstance(v, str) for v in (self.verb, self.stamp, self.form)):
                raise ValueError
            if not all(
                isinstance(self.keys.get(n, ""), str)
                for n in ("by", "do", "attack", "target")
            ):
                raise ValueError
        except (ValueError, TypeError, RecursionError):
            raise Refusal("That button is not one of this page's.")

    def apply(self, row: Encounter) -> Bout:
        if self.verb == "again":
            return self._again(row)
        if self.verb in ("move", "answer"):
            change = self._move if self.verb == "move" else self._answer
            return moving.write(row, self.user, change, self.token)
        if not self.is_gm:
            raise Refusal("Only a GM can do that.")
        if self.verb == "undo":
            return moving.undo(row, self.user, self.stamp)
        if self.verb == "foes":
            return self._foes(row)
        changes = {
            "end": endings.end,
            "resume": endings.resume,
            "show": self._show,
            "remove": self._remove,
        }
        if self.verb not in changes:
            raise Refusal("That button is not one of this page's.")
        return moving.write(row, self.user, changes[self.verb], self.token)

    def _filled_in(self, form: str) -> Keys:
        """What is typed in one of the page's small forms, as keys within keys."""
        keys: Keys = {}
        for name, text in self.posted.items():
            if name.startswith(f"{form}|") and str(text).strip():
                *path, last = name[len(form) + 1 :].split(".", 2)
                holder = keys
                for step in path:
                    holder = holder.setdefault(step, {})
                    if not isinstance(holder, dict):
                        raise Refusal("That form is not one of this page's.")
                holder[last] = text
        return keys

    def _extras(self, allowed_dice: tuple[str, ...]) -> Keys:
        extras = self._filled_in(EXTRAS)
        typed = extras.pop("dice", {})
        dice = {}
        for name, text in typed.items() if isinstance(typed, dict) else ():
            if self.is_gm or key(name) in allowed_dice:
                words = str(text).replace(",", " ").split()
                dice[key(name)] = words[:200]
        return extras | ({"dice": dice} if dice else {})

    def _running(self, bout: Bout) -> Onlooker:
        if not bout.is_running:
            raise Refusal("The fight has ended.")
        return Onlooker(bout, self.user, self.is_gm)

    def _move(self, bout: Bout) -> Done:
        onlooker = self._running(bout)
        if bout.pending:
            raise Refusal(f"{bout.pending['question']['who']} must answer first.")
        asked = self._filled_in(self.form) if self.form else {}
        keys = self.keys | asked
        if self.form and self.keys.keys() == {"by"} and not asked:
            raise Refusal("Fill something in first.")
        if not self.is_gm:
            self._check_players_move(bout, onlooker, keys)
        if self.stamp != stamp(bout, keys):
            raise Refusal(
                "The fight has moved on since that button was drawn. Look again."
            )
        self._check_target(keys)
        if "set" not in keys:
            extras = self._extras(MOVERS_DICE)
            keys |= {n: v for n, v in extras.items() if self.is_gm or n in PLAYERS_KEYS}
        elif dice := self._extras(()).get("dice"):
            keys["dice"] = dice
        return moving.play(bout, keys)

    def _check_target(self, keys: Keys) -> None:
        """On a slow line, a button may be pressed before it has the new target."""
        by, aimed = keys.get("by"), keys.get("attack") or keys.get("target")
        picked = str(self.posted.get(f"target|{by}", "")).partition(":")[2]
        if picked and aimed and aimed not in (picked, by):
            raise Refusal(
                f"That button was still for {aimed}. Press it again, for {picked}."
            )

    def _check_players_move(self, bout: Bout, onlooker: Onlooker, keys: Keys) -> None:
        fight, name = bout.fight, keys.get("by", "")
        if keys == {"do": "go on"}:
            return
        if not onlooker.controls(name) or keys.keys() - PLAYERS_KEYS or "dice" in keys:
            raise Refusal("You can act only for your own characters.")
        who, kind = fight.fighters[name], fight.move_type
        move = build(record_of(kind).tidy(keys), kind)
        is_initiative = key(move.do) == "initiative"
        if is_initiative != (not fight.round) or (
            is_initiative and who.stance.initiative is not None
        ):
            raise Refusal("Initiative is rolled once, before the first round.")
        if move.attack and "location" in keys:
            raise Refusal("A location is chosen only once a manoeuvre is won.")
        seen = {other.name: other for other in onlooker.fighters()}
        for named in filter(None, [move.attack, move.target]):
            if named not in seen:
                raise Refusal("That target is no longer there. Choose again.")
            is_friend = seen[named].side == who.side and not onlooker.controls(named)
            if is_friend and fight.is_harmful(who, move):
                raise Refusal(
                    f"{named} is on your side, so only a GM can make that move."
                )

    def _answer(self, bout: Bout) -> Done:
        onlooker, pending = self._running(bout), bout.pending
        if not pending or pending["id"] != self.stamp:
            raise Refusal("That has been answered already.")
        question = pending["question"]
        if not onlooker.controls(question["who"]):
            raise Refusal(f"That is for {question['who']} to answer.")
        if all(offer["keys"] != self.keys for offer in question["offers"]):
            raise Refusal("That is not one of the answers.")
        is_mover = question["who"] == pending["keys"].get("by")
        typed = self._extras(MOVERS_DICE if is_mover else DEFENDERS_DICE).get(
            "dice", {}
        )
        keys = pending["keys"] | self.keys | {"dice": pending["keys"]["dice"] | typed}
        try:
            return moving.play(bout, keys, pending["throws"])
        except ImpossibleDie as error:
            if key(error.label) in typed:
                raise
            # It was typed before this question, by someone who cannot mend it now.
            del keys["dice"][key(error.label)]
            bout.open()
            done = moving.play(bout, keys, pending["throws"])
            told = f"{error} Muster rolled it."
            done.lines.insert(0, Entry("", told, "", "fiat"))
            return done

    def _again(self, row: Encounter) -> Bout:
        """Takes the last move back, and makes it again with one die rolled anew."""
        bout, move = Bout(row), moving.latest(row).defer("before").first()
        if bout.pending or not move or str(move.pk) != self.stamp or not move.deed:
            raise Refusal("Something has happened since, so that roll stands.")
        onlooker, deed = self._running(bout), move.deed
        open_to_them = [
            offer.keys
            for who, offer in second_chances(bout, deed)
            if onlooker.controls(who.name)
        ]
        if self.keys not in open_to_them:
            raise Refusal("That roll cannot be made again.")
        keys = {n: v for n, v in deed["keys"].items() if n not in LATE_ANSWERS}
        if "attack" in keys or keys.get("do") == "auto":
            keys.pop("location", None)
        keys |= self.keys
        if dice := self._extras(MOVERS_DICE + DEFENDERS_DICE).get("dice"):
            [[die]] = self.keys["second_chance"].values()
            keys["dice"] = {
                name: faces for name, faces in dice.items() if name == key(die)
            }
        with transaction.atomic():
            before = moving.undo(row, self.user, self.stamp)
            return moving.write(
                before.row, self.user, lambda b: moving.play(b, keys, deed["throws"])
            )

    def _foes(self, row: Encounter) -> Bout:
        """Turn after turn by tactics, each a move of its own, until a person is
        wanted."""
        bout = moving.write(row, self.user, self._move, self.token)
        for _ in range(MOST_AUTOMATIC):
            if not is_foes_turn(bout):
                break
            bout = moving.write(bout.row, self.user, _play_foe)
        return bout

    def _show(self, bout: Bout) -> Done:
        member = bout.plan.member(self.keys.get("by", ""))
        member.shown = bool(self.keys.get("shown"))
        verb = "can now" if member.shown else "can no longer"
        done = moving.replan(bout, f"Players {verb} see the figures of {member.name}")
        done.stirs = not bout.fight.fighters[member.name].stance.hidden
        return done

    def _remove(self, bout: Bout) -> Done:
        return remove(bout, [self.keys.get("by", "")])


def remove(bout: Bout, names: list[str]) -> Done:
    """If one of them has the turn, it first passes to the next."""
    for name in names:
        bout.plan.cast.remove(bout.plan.member(name))
    if bout.is_running and not bout.pending:
        fight = bout.fight
        for name in fight.fighters.keys() & names:
            fight.fighters[name].stance.actions = 0
        fight.resume()
        bout.turn = fight.turn.name if fight.turn else ""
    return moving.replan(bout, f"Taken out of the fight: {', '.join(names)}")


def is_foes_turn(bout: Bout) -> bool:
    who = bout.fight.actor
    return bool(bout.is_running and not bout.pending and who and who.stance.automatic)


def _play_foe(bout: Bout) -> Done:
    if not is_foes_turn(bout):
        raise Refusal("The fight has moved on since that button was drawn. Look again.")
    assert bout.fight.actor
    return moving.play(bout, {"by": bout.fight.actor.name, "do": "auto"})


def second_chances(bout: Bout, deed: dict[str, Any]) -> list[Any]:
    kind = bout.fight.move_type
    names = ("by", "attack", "target", "second_chance")
    keys = {name: value for name, value in deed["keys"].items() if name in names}
    labels = [throw[0] for throw in deed["throws"]]
    return bout.fight.second_chances(labels, build(keys, kind))
