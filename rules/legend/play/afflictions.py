"""Poisons and diseases: a dose, its onset, its tests and its course."""

from typing import Annotated

from attrs import frozen

from rules.actions import Action
from rules.durations import UNITS
from rules.errors import Refusal
from rules.legend.entries.ailments import Affliction, Span
from rules.legend.play import events, magic_points, rolls, states, wounds
from rules.legend.play.actor import Who
from rules.legend.state import Condition, Due, Infection
from rules.legend.terms import Location
from rules.values import Count, Line, Ref

IMMUNE_BONUS = 20  # against a magical one


def _seconds(who: Who, span: Span, label: str) -> int:
    return who.roller.total(span.dice, label) * UNITS[span.unit] if span.dice else 0


def _immunity(who: Who, entry: Affliction) -> str:
    name = f"{entry.kind.title()} Immunity"
    return name if name in who.figures.sheet.abilities else ""


@frozen
class Afflict(Action):
    name: Annotated[str, Ref("poison or disease", ("afflictions",))]
    location: Location = ""
    potency: Count = 0  # if not the usual

    def apply(self, who: Who) -> None:
        entry, play = who.figures.book.afflictions[self.name], who.play
        if play.has("dead"):
            raise Refusal(f"{who.name} is dead.")
        if who.figures.traits.undead:
            return who.note(events.Foiled(entry.name, "the undead"))
        if any(infection.name == entry.name for infection in play.infections):
            return who.note(events.Foiled("A second dose", f"the {entry.name} at work"))
        immunity = _immunity(who, entry)
        if immunity and not entry.magical and who.magic_points:
            who.note(events.Foiled(entry.name, immunity))
            return magic_points.spend(who, 1)
        location = ""
        if any(stage.local for stage in entry.stages):
            location = self.location or wounds.hit_location(who)
            wounds.place_at(who.figures.sheet, location)
        onsets = [_seconds(who, stage.onset, "Onset") for stage in entry.stages]
        start = 0 if entry.from_dose else onsets[0]
        duration = _seconds(who, entry.duration, "Duration")
        moments = {"halfway": start + duration // 2, "the end": start + duration}
        due = [
            Due(index, moments.get(stage.at, onset))
            for index, (stage, onset) in enumerate(zip(entry.stages, onsets))
        ]
        potency = self.potency or entry.potency
        play.infections.append(
            Infection(entry.name, potency, start + duration, due, location)
        )
        who.note(events.Infected(entry.name))


def _resists(who: Who, entry: Affliction, potency: int) -> bool:
    if rolls.shrugs_off(who, entry.resist, entry.name):
        return True
    chance = who.chance(entry.resist) + (IMMUNE_BONUS if _immunity(who, entry) else 0)
    dose, usual = (entry.name, potency, 0), potency == entry.potency
    return rolls.oppose(who, entry.resist, chance, dose, known=usual) != "lose"


def take_stage(who: Who, infection: Infection, due: Due) -> None:
    entry = who.figures.book.afflictions[infection.name]
    infection.due.remove(due)
    if due.stage >= len(entry.stages):
        return
    stage, again = entry.stages[due.stage], _seconds(who, entry.repeats, "Repeats")
    if again and again < infection.seconds:
        infection.due.append(Due(due.stage, again))
    if stage.tested:
        if _resists(who, entry, infection.potency):
            if entry.shaken_off:
                cure(who, infection)
            elif again:
                _lift(who, infection)
            return
    wounds.note_ordeal(who, "Disease or Poisoning")
    # What comes at the very end outlasts the affliction.
    source = "" if stage.at == "the end" else entry.name
    for name in stage.conditions:
        condition = Condition(
            name, infection.location if stage.local else "", source=source
        )
        if condition not in who.play.conditions:
            states.begin(who, condition)
    if stage.saps:
        magic_points.spend_up_to(who, who.roller.total(stage.saps, "Sapped"))


def _lift(who: Who, infection: Infection) -> None:
    slept = Condition("unconscious", source=infection.name) in who.play.conditions
    states.end(who, lambda condition: condition.source == infection.name)
    if slept:
        states.tire(who, 1)


def cure(who: Who, infection: Infection) -> None:
    play = who.play
    play.infections = [other for other in play.infections if other is not infection]
    who.note(events.Infected(infection.name, cured=True))
    _lift(who, infection)


@frozen
class Cure(Action):
    name: Line

    def apply(self, who: Who) -> None:
        infection = next((i for i in who.play.infections if i.name == self.name), None)
        if infection is None:
            raise Refusal(f"{self.name} has ended already.")
        cure(who, infection)
