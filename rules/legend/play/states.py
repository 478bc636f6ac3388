"""Conditions, effects and fatigue begin and end here, and a GM can set any of them."""

from collections.abc import Callable

from attrs import evolve, frozen

from rules.actions import Action
from rules.durations import DAY, Seconds
from rules.errors import Refusal
from rules.legend.derive import derive
from rules.legend.entries.powers import EVERY_SKILL
from rules.legend.play import events
from rules.legend.play.actor import Who
from rules.legend.sheet import LegendSheet
from rules.legend.state import BLOOD_LOSS, WASTING, Bonus, Condition, Effect
from rules.legend.terms import SIZES, ConditionName, Location, Modifier
from rules.names import labelled
from rules.values import Count, Line

MOST_AT_ONCE = 100  # conditions, or effects
NOT_FOR_THE_UNDEAD = ("stunned", "bleeding", "dying", "unconscious", "suffocating")


def unenchanted(who: Who) -> LegendSheet:
    return without_spells(who.sheet)


def without_spells(sheet: LegendSheet) -> LegendSheet:
    """What lasts, such as learning and prices, goes by these figures."""
    character = sheet.character
    if not character.play.effects:
        return sheet
    return derive(
        evolve(character, play=evolve(character.play, effects=[])), sheet.book
    )


def need_able(who: Who, deed: str = "") -> None:
    if reason := who.hindrance.helpless or who.hindrance.forbidden.get(deed):
        raise Refusal(f"{who.name} is {reason}, and cannot {deed or 'do that'}.")


def need_alive(sheet: LegendSheet) -> None:
    if sheet.helpless == "dead":
        raise Refusal(f"{sheet.title} is dead.")


def begin(who: Who, condition: Condition) -> None:
    """If it is there already, the worse of the two holds."""
    play = who.play
    if play.conditions and play.has("dead"):
        return
    if condition.name in NOT_FOR_THE_UNDEAD and who.figures.traits.undead:
        return
    if condition.name == "dead":
        spells = play.effects
        play.conditions, play.effects, play.infections, play.untested = [], [], [], {}
        if spells:
            who.changed()
    elif condition.name in WASTING:
        condition.seconds = DAY
    for old in play.conditions:
        if old.name != condition.name or old.name == "impaled":
            continue
        if (old.location, old.source) == (condition.location, condition.source):
            times = (old.seconds, condition.seconds)
            if old.name in ("dying", *WASTING):
                old.seconds = min(filter(None, times), default=0)
            else:
                old.seconds = max(times) if all(times) else 0
            old.actions = max(old.actions, condition.actions)
            condition = old
            break
    else:
        _need_room(len(play.conditions))
        play.conditions.append(condition)
    who.hurt()
    if who.telling:
        who.note(events.ConditionBegan(evolve(condition)))


def _need_room(count: int) -> None:
    if count >= MOST_AT_ONCE:
        raise Refusal(f"A sheet holds {MOST_AT_ONCE} conditions, and as many effects.")


def end(who: Who, which: Callable[[Condition], bool]) -> bool:
    ended = [condition for condition in who.play.conditions if which(condition)]
    for condition in ended:
        end_one(who, condition)
    return bool(ended)


def end_one(who: Who, condition: Condition) -> None:
    who.play.conditions = [c for c in who.play.conditions if c is not condition]
    who.hurt()
    if who.telling:
        who.note(events.ConditionEnded(condition))
    if condition.name == "bleeding":
        end(who, lambda other: other.source == BLOOD_LOSS)


def spend_stunned_actions(who: Who, count: int) -> None:
    for condition in who.play.conditions:
        if 0 < condition.actions <= count:
            end_one(who, condition)
        elif condition.actions:
            condition.actions -= count


def begin_effect(who: Who, effect: Effect) -> None:
    _need_room(len(who.play.effects))
    who.play.effects.append(effect)
    who.note(events.EffectBegan(evolve(effect)))


def end_effect(who: Who, effect: Effect) -> None:
    play = who.play
    play.effects = [other for other in play.effects if other is not effect]
    who.note(events.EffectEnded(effect))
    end(who, lambda condition: condition.source == effect.name)
    if effect.afterwards:
        tire(who, effect.afterwards)


def tire(who: Who, steps: int) -> None:
    """Moves down the levels of fatigue, or with negative steps up."""
    levels, play = list(who.figures.book.fatigue_levels), who.play
    if steps > 0 and (play.under("Channel Strength") or who.figures.traits.undead):
        steps = 0
    before = levels.index(play.fatigue)
    index = min(max(before + steps, 0), len(levels) - 1)
    play.fatigue = levels[index]
    who.note(events.FatigueChanged(play.fatigue, index - before))


def stabilise(who: Who, location: str, result: str) -> None:
    """A Major Wound stops killing, as `stable` or as `maimed`."""
    marks = who.play.stable if result == "stable" else who.play.maimed
    marks[:] = dict.fromkeys([*marks, location])
    who.note(events.Treated(location, result))
    end(who, lambda c: (c.name, c.location) == ("dying", location))


def impaled_by(size: str) -> int:
    """The penalty to every skill while a weapon of this Size is in a wound."""
    return -10 * (SIZES.index(size) + 1)


@frozen
class SetCondition(Action):
    name: ConditionName
    location: Location = ""
    seconds: Seconds = 0
    actions: Count = 0
    modifier: Modifier = 0

    def apply(self, who: Who) -> None:
        sheet = who.sheet
        need_alive(sheet)
        kind, place = sheet.book.conditions[self.name], sheet.body.get(self.location)
        if kind.located and not place:
            raise Refusal(f"Choose the location that is {self.name}.")
        if self.name in ("stable", "maimed"):
            if not (place and place.wound == "major"):
                raise Refusal(f"Only a Major Wound can be {self.name}.")
            stabilise(who, self.location, self.name)
        elif self.name == "dying" and not self.seconds:
            raise Refusal("Say how long there is left to live.")
        else:
            modifier = self.modifier or (
                impaled_by("S") if self.name == "impaled" else 0
            )
            location = self.location if kind.located or kind.disables else ""
            begin(
                who,
                Condition(self.name, location, self.seconds, self.actions, modifier),
            )


@frozen
class ClearCondition(Action):
    name: ConditionName
    location: Location = ""

    def apply(self, who: Who) -> None:
        which, play = (self.name, self.location), who.play
        if end(who, lambda condition: (condition.name, condition.location) == which):
            return
        if Condition(*which) not in who.sheet.conditions:
            raise Refusal(f"{labelled(self.name)} has ended already.")
        if self.name == "incapacitated":
            play.overruled.append(self.location)
        else:
            (play.stable if self.name == "stable" else play.maimed).remove(
                self.location
            )
        who.note(events.ConditionEnded(Condition(*which)))


def may_stand(who: Who) -> bool:
    figures = who.figures
    return figures.four_legged or not any(
        figures.spots[limb].part == "leg" for limb in who.hindrance.disabled
    )


@frozen
class StandUp(Action):
    def apply(self, who: Who) -> None:
        need_able(who)
        if not may_stand(who):
            raise Refusal(f"{who.name} cannot stand on a useless leg.")
        ClearCondition("prone").apply(who)
        spend_stunned_actions(who, 1)


@frozen
class AddOwnCondition(Action):
    """A GM's own condition: a name, a modifier to some skill or to all, and a time."""

    name: Line
    modifier: Modifier = 0
    skill: Line = ""
    seconds: Seconds = 0

    def apply(self, who: Who) -> None:
        need_alive(who.sheet)
        for old in who.play.effects:
            if old.tag == self.name:
                end_effect(who, old)
        bonus = Bonus("skill", (self.skill or EVERY_SKILL,), self.modifier)
        bonuses = [bonus] if self.modifier else []
        begin_effect(
            who,
            Effect(
                self.name,
                seconds=self.seconds,
                bonuses=bonuses,
                hostile=self.modifier < 0,
            ),
        )


@frozen
class EndEffect(Action):
    tag: Line

    def apply(self, who: Who) -> None:
        effect = next((e for e in who.play.effects if e.tag == self.tag), None)
        if effect is None:
            raise Refusal(f"{self.tag} has ended already.")
        end_effect(who, effect)
