"""Injury, healing and rest."""

from attrs import frozen

from rules.actions import Action
from rules.dnet.character import UNITS
from rules.dnet.play import events, states
from rules.dnet.play.states import SetState, Who
from rules.dnet.sheet import DragonSheet
from rules.dnet.tasks import Task
from rules.errors import Refusal
from rules.values import Count, Flag, Signed

REST = 8 * UNITS["hours"]


def checks(sheet: DragonSheet, injury: int | None = None) -> dict[str, Task]:
    injury = sheet.character.play.injury if injury is None else injury
    return {
        name: Task(sheet.attributes[name].value, injury)
        for name in ("unconscious", "death")
    }


def _passes(who: Who, name: str, task: Task) -> bool:
    result = task.attempt(who.roller, name.removesuffix(" check"))
    who.note(events.Attempted(name, result))
    return result.success


@frozen
class TakeDamage(Action):
    damage: Count
    ignores_armour: Flag = False

    def apply(self, who: Who) -> None:
        play = who.play
        resisted = 0 if self.ignores_armour else who.figures.resistance.value
        injury = max(0, self.damage - resisted)
        play.injury += injury
        who.note(events.Injured(self.damage, injury, play.injury))
        if not injury or play.state == "dead":
            return
        tests, creature = checks(who.figures, play.injury), who.character.creature
        awake = (creature and creature.undead) or _passes(
            who, "Unconscious check", tests["unconscious"]
        )
        if not _passes(who, "Death check", tests["death"]):
            SetState("dead").apply(who)
        elif not awake and play.state == "awake":
            SetState("unconscious").apply(who)


def _need_injury(who: Who) -> None:
    if who.play.state == "dead":
        raise Refusal(
            "The dead are past healing. If the GM says otherwise, set the state first."
        )
    if not who.play.injury:
        raise Refusal("There is no injury to treat.")


@frozen
class Heal(Action):
    amount: Count

    def apply(self, who: Who) -> None:
        _need_injury(who)
        play = who.play
        healed = min(self.amount, play.injury)
        play.injury -= healed
        who.note(events.Healed(healed, play.injury))
        if play.state == "unconscious" and not play.injury:
            SetState("awake").apply(who)


@frozen
class FirstAid(Action):
    medic: Signed  # talent + Medicine + specialty

    def task(self, sheet: DragonSheet) -> Task:
        return Task(self.medic, sheet.character.play.injury)

    def apply(self, who: Who) -> None:
        _need_injury(who)
        if (
            _passes(who, "First aid", Task(self.medic, who.play.injury))
            and who.play.state == "unconscious"
        ):
            SetState("awake").apply(who)


@frozen
class Treat(Action):
    """Long-term treatment. Its margin is the injury healed."""

    medicine: Signed  # Medicine + specialty

    def task(self, sheet: DragonSheet) -> Task:
        return Task(
            sheet.talents["FIT"].value + self.medicine, sheet.character.play.injury
        )

    def apply(self, who: Who) -> None:
        _need_injury(who)
        result = self.task(who.sheet).attempt(who.roller)
        who.note(events.Attempted("Treatment", result))
        Heal(max(0, result.margin)).apply(who)


@frozen
class Rest(Action):
    """A night's. Whoever is unconscious may come round."""

    def apply(self, who: Who) -> None:
        play = who.play
        play.fatigue = 0
        who.note(events.Rested())
        states.count_down(who, REST)
        if play.state == "unconscious":
            check = checks(who.sheet)["unconscious"]
            if not play.injury or _passes(who, "Unconscious check", check):
                SetState("awake").apply(who)


@frozen
class PassDays(Action):
    """Each day brings one roll of treatment by FIT alone, which heals at least 1."""

    days: Count

    def apply(self, who: Who) -> None:
        play, healed = who.play, 0
        states.PassTime(self.days * UNITS["days"]).apply(who)
        if play.state == "dead":
            return
        fitness = who.sheet.talents["FIT"].value
        for _ in range(self.days):
            if healed < play.injury:
                result = Task(fitness, play.injury - healed).attempt(who.roller)
                healed += max(0, result.margin) or 1
        if healed:
            Heal(healed).apply(who)
        Rest().apply(who)
