"""Time passing: effects run out, wounds bleed, poisons work, and rest heals."""

from bisect import bisect_left
from typing import Annotated

from attrs import frozen

from rules.actions import Action
from rules.durations import DAY, HOUR, MINUTE, ROUND, Seconds, span
from rules.events import TimePassed
from rules.legend.play import afflictions, hazards, magic_points, states, wounds
from rules.legend.play.actor import Who
from rules.legend.play.working import worst_hurt
from rules.legend.sheet import LegendSheet
from rules.legend.state import BLOOD_LOSS, WASTING, Condition, Effect, Play
from rules.values import OneOf, Whole

HEALING_BANDS = (10, 30, 50, 70, 90)
HOURS_PER_HIT_POINT = (72, 48, 36, 24, 18, 12)
# Hours to shed a level of fatigue, and to regain all Magic Points.
RESTS = {"complete rest": (2, 6), "light activity": (4, 12), "hard work": (0, 12)}


def _next_change(play: Play, seconds: int) -> int:
    """How much of the time can pass before something happens."""
    times = [seconds]
    times += [condition.seconds for condition in play.conditions]
    times += [effect.seconds for effect in play.effects]
    for infection in play.infections:
        times += [
            max(1, infection.seconds),
            *(max(1, d.seconds) for d in infection.due),
        ]
    if (
        _bleeds_by_the_round(play)
        or play.has("suffocating")
        or any(c.actions for c in play.conditions)
    ):
        times.append(ROUND)
    return min(filter(None, times))


def _bleeds_by_the_round(play: Play) -> bool:
    return play.has("bleeding") and not any(
        c.source == BLOOD_LOSS for c in play.conditions
    )


def pass_time(who: Who, seconds: int) -> None:
    play = who.play
    while seconds and not play.has("dead"):
        step = _next_change(play, seconds)
        if play.damage and who.figures.traits.regeneration:
            step = min(step, ROUND)
        seconds -= step
        if step >= ROUND:
            _end_round(who, who.figures.actions)
        _count_down(who, step)


def pass_round(who: Who, missed: int) -> None:
    """In a fight, a stun wears off by the actions that are spent, or `missed`."""
    _end_round(who, missed)
    _count_down(who, ROUND)


def _end_round(who: Who, missed: int) -> None:
    play = who.play
    if missed:
        states.spend_stunned_actions(who, missed)
    names = [condition.name for condition in play.conditions]
    if "bleeding" in names and _bleeds_by_the_round(play):
        _bleed(who)
    if "suffocating" in names and play.has("suffocating"):
        hazards.suffocate(who)
    if who.figures.traits.regeneration and not play.has("dead"):
        for location in worst_hurt(play, who.figures.body)[:1]:
            wounds.heal(who, location, who.figures.traits.regeneration)


def _bleed(who: Who) -> None:
    play, scores = who.play, who.figures.scores
    if play.fatigue != list(who.figures.book.fatigue_levels)[-1] and not play.under(
        "Channel Strength"
    ):
        return states.tire(who, 1)
    seconds = max(1, scores["CON"] + scores["POW"]) * MINUTE + ROUND
    states.begin(who, Condition("unconscious", source=BLOOD_LOSS))
    states.begin(who, Condition("dying", seconds=seconds, source=BLOOD_LOSS))


def _count_down(who: Who, step: int) -> None:
    play = who.play
    lasting: list[Condition | Effect] = [*play.conditions, *play.effects]
    over = []
    for each in lasting:
        if each.seconds > step:
            each.seconds -= step
        elif each.seconds:
            each.seconds = 0
            over.append(each)
    for infection in play.infections:
        infection.seconds = max(0, infection.seconds - step)
        for due in infection.due:
            due.seconds = max(0, due.seconds - step)

    for each in over:
        if not play.has("dead"):
            _run_out(who, each)
    for infection in list(play.infections):
        for due in [due for due in infection.due if not due.seconds]:
            if infection in play.infections:
                afflictions.take_stage(who, infection, due)
        if not infection.seconds and infection in play.infections:
            afflictions.cure(who, infection)


def _run_out(who: Who, each: Condition | Effect) -> None:
    if isinstance(each, Effect):
        states.end_effect(who, each)
        if each.name == hazards.BREATH:
            states.begin(who, Condition("suffocating"))
        elif each.name == "Meditate":
            magic_points.regain(who, magic_points.spent(who))
    elif each.name == "dying":
        states.begin(who, Condition("dead"))
    elif each.name in WASTING:
        each.seconds = DAY
        hazards.waste_away(who)
    else:
        states.end(who, lambda condition: condition is each)


def danger(sheet: LegendSheet, seconds: int) -> str:
    """Why this much time could kill, unless someone helps first."""
    play = sheet.character.play
    for condition in play.conditions:
        if condition.name == "dying" and 0 < condition.seconds <= seconds:
            return f"Dying, and dead in {span(condition.seconds)} without First Aid."
    if seconds >= MINUTE and (play.has("suffocating") or play.under(hazards.BREATH)):
        return "Without air, and would suffocate."
    if play.has("bleeding") and seconds >= MINUTE * (
        sheet.scores["CON"] + sheet.scores["POW"]
    ):
        return "Bleeding, and would bleed to death without First Aid."
    frailest = min(p.now + p.hit_points.value for p in sheet.body.values())
    if sum(map(play.has, WASTING)) * -(-seconds // DAY) >= max(1, frailest):
        return "Wasting away, and would not last so long."
    for infection in play.infections:
        stages = sheet.book.afflictions[infection.name].stages
        fatal = any({"dead", "suffocating"} & set(stage.conditions) for stage in stages)
        if fatal and infection.seconds <= seconds:
            return f"{infection.name} may kill in that time."
    return ""


@frozen
class PassTime(Action):
    seconds: Seconds

    def danger(self, sheet: LegendSheet) -> str:
        return danger(sheet, self.seconds)

    def apply(self, who: Who) -> None:
        who.note(TimePassed(self.seconds))
        pass_time(who, self.seconds)


def healing_rate(resilience: int, exerting: bool = False) -> int | None:
    """Hours for each Hit Point, or None if wounds do not heal."""
    band = bisect_left(HEALING_BANDS, resilience) - (1 if exerting else 0)
    return HOURS_PER_HIT_POINT[band] if band >= 0 else None


@frozen
class Rest(Action):
    hours: Annotated[int, Whole(1, 9999)]
    kind: Annotated[str, OneOf("kind of rest", tuple(RESTS))] = "complete rest"

    def danger(self, sheet: LegendSheet) -> str:
        return danger(sheet, self.hours * HOUR)

    def apply(self, who: Who) -> None:
        who.note(TimePassed(self.hours * HOUR, self.kind))
        play, left = who.play, self.hours
        while left and not play.has("dead"):
            # Up to whatever happens next, which then falls in its place.
            hours = max(1, _next_change(play, left * HOUR) // HOUR)
            pass_time(who, hours * HOUR)
            left -= hours
            if not play.has("dead"):
                self._shed_fatigue(who, hours)
                self._regain_magic(who, hours)
                self._heal(who, hours)

    def _shed_fatigue(self, who: Who, hours: int) -> None:
        play, per_level = who.play, RESTS[self.kind][0]
        if per_level and not play.has("bleeding"):
            quarters = play.fatigue_quarters + hours * 4 // per_level
            levels, play.fatigue_quarters = divmod(quarters, 4)
            if levels and play.fatigue != "Fresh":
                states.tire(who, -levels)
        if play.fatigue == "Fresh":
            play.fatigue_quarters = 0

    def _regain_magic(self, who: Who, hours: int) -> None:
        play, most = who.play, who.sheet.attributes["magic_points"].value
        twelfths = play.magic_twelfths + most * hours * 12 // RESTS[self.kind][1]
        points, play.magic_twelfths = divmod(twelfths, 12)
        magic_points.regain(who, points)
        if not magic_points.spent(who):
            play.magic_points_spent = play.magic_twelfths = 0

    def _heal(self, who: Who, hours: int) -> None:
        play, sheet = who.play, who.sheet
        rate = healing_rate(sheet.skills["Resilience"].value, self.kind == "hard work")
        if not rate or any(map(play.has, WASTING)):
            return
        for location, place in sheet.body.items():
            if place.damage and (place.wound != "major" or location in play.mending):
                rested = play.healing_hours.get(location, 0) + hours
                points, play.healing_hours[location] = divmod(rested, rate)
                if points:
                    wounds.heal(who, location, points)
