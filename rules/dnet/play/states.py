"""Being awake or not, timed modifiers, and time passing."""

from attrs import evolve, frozen

from rules.actions import Action, Actor, Scene
from rules.dnet.character import Character, Effect
from rules.dnet.play import events
from rules.dnet.sheet import DragonSheet
from rules.errors import Refusal
from rules.names import key
from rules.values import Line, Signed

MOST_EFFECTS = 100


class Who(Actor[DragonSheet]):
    character: Character

    def __init__(
        self, scene: Scene, id: str, character: Character, sheet: DragonSheet | None
    ) -> None:
        super().__init__(scene, id, character, sheet)
        self.play = character.play

    @property
    def figures(self) -> DragonSheet:
        """The sheet, for what injury does not change."""
        return self.sheet


def need_awake(who: Who) -> None:
    if (state := who.play.state) != "awake":
        raise Refusal(f"{who.name} is {state}, and cannot do that.")


@frozen
class SetState(Action):
    state: Line

    def apply(self, who: Who) -> None:
        play = who.play
        play.state = self.state
        if self.state == "dead":
            play.effects = []
        who.note(events.StateChanged(self.state))


@frozen
class AddEffect(Action):
    """It takes the place of one of the same name."""

    effect: Effect

    def apply(self, who: Who) -> None:
        play = who.play
        others = [e for e in play.effects if key(e.name) != key(self.effect.name)]
        if len(others) >= MOST_EFFECTS:
            raise Refusal(f"A sheet holds {MOST_EFFECTS} effects.")
        play.effects = [*others, self.effect]
        who.note(events.EffectBegan(self.effect))


@frozen
class EndEffect(Action):
    name: Line

    def apply(self, who: Who) -> None:
        play = who.play
        effect = next((e for e in play.effects if e.name == self.name), None)
        if effect is None:
            raise Refusal(f"{self.name} has ended already.")
        play.effects.remove(effect)
        who.note(events.EffectEnded(effect))


def count_down(who: Who, rounds: int) -> None:
    play = who.play
    over = [effect for effect in play.effects if 0 < effect.rounds <= rounds]
    play.effects = [
        evolve(effect, rounds=max(0, effect.rounds - rounds))
        for effect in play.effects
        if effect not in over
    ]
    for effect in over:
        who.note(events.EffectEnded(effect))


@frozen
class PassTime(Action):
    rounds: Signed

    def apply(self, who: Who) -> None:
        who.note(events.RoundsPassed(self.rounds))
        count_down(who, self.rounds)
