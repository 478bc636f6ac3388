"""Falls, fire and cold, suffocation and exposure."""

from typing import Annotated

from attrs import frozen

from rules.actions import Action
from rules.durations import DAY, HOUR
from rules.legend import d100
from rules.legend.play import events, rolls, states, wounds
from rules.legend.play.actor import Who
from rules.legend.sheet import LegendSheet
from rules.legend.state import WASTING, Condition
from rules.legend.terms import Location, share
from rules.names import key
from rules.values import Flag, OneOf, Whole

# The largest SIZ that takes so many metres off a fall.
LIGHTNESS = ((1, 10), (3, 8), (5, 5), (7, 3), (9, 1))
TUMBLE = 2  # metres
MOST_FALLING_DICE = 40
HEAT = {
    "flame": "1",
    "large flame": "1D4",
    "small fire": "1D6",
    "large fire": "2D6",
    "inferno": "3D6",
}
COLD = {
    "chill": "1",
    "cold": "1D4",
    "intense cold": "1D6",
    "freezing": "2D6",
    "intensely freezing": "3D6",
}


@frozen
class Fall(Action):
    metres: Annotated[int, Whole(1, 9999)]
    tumbling: Flag = False  # with an Acrobatics test
    soft: Flag = False

    def apply(self, who: Who) -> None:
        sheet, metres = who.sheet, self.metres
        who.note(events.Imperilled("fall", metres))
        metres = share(metres, 2) if self.soft else metres
        metres -= next((m for size, m in LIGHTNESS if sheet.scores["SIZ"] <= size), 0)
        tumbled = False
        if self.tumbling and "Acrobatics" in sheet.skills and not sheet.helpless:
            tumbled = (
                rolls.roll(who, rolls.chance(sheet, "Acrobatics")).level <= d100.SUCCESS
            )
        metres -= TUMBLE if tumbled else 0
        dice = min(share(metres, 5), MOST_FALLING_DICE) if metres > 1 else 0
        grave = False
        for _ in range(dice):
            location = wounds.hit_location(who)
            wounds.strike(who, location, who.roller.total("1D6", "Fall"))
            grave = grave or who.sheet.body[location].now <= 0
        if dice and (grave or not tumbled) and not who.play.has("prone"):
            states.begin(who, Condition("prone"))


def chilled(who: Who, damage: int) -> int:
    warmth = who.play.under("Warmth")
    return max(0, damage - warmth.strength) if warmth else damage


@frozen
class Burn(Action):
    """One round of fire or cold, on one location or on all."""

    intensity: Annotated[str, OneOf("intensity", (*HEAT, *COLD))]
    location: Location = ""
    immersed: Flag = False
    ignores_armour: Flag = False

    def apply(self, who: Who) -> None:
        who.note(events.Imperilled(self.intensity))
        damage = who.roller.total((HEAT | COLD)[self.intensity], "Damage")
        if self.intensity in COLD:
            damage = chilled(who, damage)
        locations = (
            list(who.sheet.body)
            if self.immersed
            else [self.location or wounds.hit_location(who)]
        )
        for location in locations:
            armour = wounds.place_at(who.sheet, location).armour.value
            wounds.strike(who, location, damage, 0 if self.ignores_armour else armour)


def breath_held(who: Who, prepared: bool) -> int:
    """In seconds."""
    constitution = who.sheet.scores["CON"]
    if prepared:
        return 5 * constitution
    if rolls.roll(who, rolls.chance(who.sheet, "Resilience")).level > d100.SUCCESS:
        return 0
    return constitution * who.roller.total("1D4", "Breath")


BREATH = "Holding breath"
WATER_BREATHING = ("Water Breath", "Breathe Water")


@frozen
class LoseAir(Action):
    prepared: Flag = False
    under_water: Flag = False

    def apply(self, who: Who) -> None:
        states.need_alive(who.sheet)
        who.note(events.Imperilled("no air"))
        for effect in who.play.effects:
            gills = self.under_water and effect.name in WATER_BREATHING
            if gills or key(effect.name) == key("Abjure (Air)"):
                return who.note(events.Foiled("The lack of air", effect.name))
        if seconds := breath_held(who, self.prepared):
            states.AddOwnCondition(BREATH, seconds=seconds).apply(who)
        else:
            states.begin(who, Condition("suffocating"))


def suffocate(who: Who) -> None:
    """One round without air. The struggle's -40% does not count against this test."""
    resilience = rolls.chance(who.sheet, "Resilience")
    resilience.add("Not a struggle", -who.sheet.book.conditions["suffocating"].skills)
    level, body = rolls.roll(who, resilience).level, who.sheet.body
    if level == d100.CRITICAL:
        return
    damage = who.roller.total("1D6" if level == d100.FUMBLE else "1D3", "Damage")
    trunk = max(
        body, key=lambda name: (body[name].part == "body", body[name].hit_points.value)
    )
    heads = [name for name in body if body[name].part == "head"]
    for location in [trunk, *(heads[:1] if level > d100.SUCCESS else [])]:
        wounds.weaken(who, location, damage)


def privation_onsets(sheet: LegendSheet) -> dict[str, int]:
    """How long one lasts without shelter, water or food before the harm begins."""
    constitution = sheet.scores["CON"]
    return {
        "exposed": constitution * HOUR,
        "parched": 4 * constitution * HOUR,
        "starving": constitution * DAY,
    }


def waste_away(who: Who) -> None:
    """One day of exposure, starvation or thirst."""
    for location in list(who.sheet.body):
        wounds.weaken(who, location, 1)


@frozen
class Exert(Action):
    """The test against fatigue, after medium or heavy effort."""

    heavy: Flag = False

    def apply(self, who: Who) -> None:
        sheet, play = who.sheet, who.play
        states.need_able(who)
        if play.under("Berserk"):
            return who.note(events.Foiled("Fatigue", "Berserk"))
        athletics = rolls.chance(
            sheet, "Athletics", "Routine" if self.heavy else "Simple"
        )
        if any(map(play.has, WASTING)):
            athletics.add("Privation", -20)
        failed = rolls.roll(who, athletics).level > d100.SUCCESS
        states.tire(who, 1 if failed else 0)
