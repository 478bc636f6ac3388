"""Wounds: damage through armour, the test that a grave one calls for, and healing."""

from typing import Annotated

from attrs import frozen

from rules.actions import Action
from rules.durations import MINUTE, ROUND
from rules.errors import Refusal
from rules.legend.anatomy import POOL
from rules.legend.entries.bodies import BodyPlan, faces
from rules.legend.holdings import Place, Spot
from rules.legend.play import events, pooled, rolls, states
from rules.legend.play.actor import Who
from rules.legend.play.rolls import Strike
from rules.legend.sheet import LegendSheet
from rules.legend.state import Condition
from rules.legend.terms import Location, share
from rules.values import Count, Flag, Whole

MOST_DAMAGE = 9999


def hit_location(who: Who, plan: BodyPlan | None = None) -> str:
    if plan:
        rolled = who.roller.die(20, "Location")
        return next(n for n, d20 in plan.locations.items() if rolled in faces(d20))
    figures = who.figures
    return POOL if figures.pooled else figures.by_d20[who.roller.die(20, "Location")]


def place_at(sheet: LegendSheet, location: str) -> Place:
    if location not in sheet.body:
        raise Refusal(f"{sheet.title} has no {location.replace('_', ' ')}.")
    return sheet.body[location]


def note_ordeal(who: Who, ordeal: str) -> None:
    """Twice at most: once counts, and a glancing blow takes back only its own."""
    if who.play.ordeals.count(ordeal) < 2:
        who.play.ordeals.append(ordeal)


def _unmark(location: str, *lists: list[str]) -> None:
    for marks in lists:
        if location in marks:
            marks.remove(location)


def wound(
    who: Who, location: str, damage: int, armour: int = 0, critical: bool = False
) -> bool:
    """Says if it is a Serious or Major Wound, which is `untested` until `endure`."""
    if who.play.effects:
        ward = who.play.under("Damage Resistance")
        if ward and 0 < damage <= ward.strength:
            who.note(events.Foiled(f"{damage} damage", ward.name))
            return False
    return _hurt(who, location, damage, armour, critical)


def _hurt(who: Who, location: str, damage: int, armour: int, critical: bool) -> bool:
    play, spot = who.play, who.figures.body[location]
    injury = damage - armour if armour > 0 else damage
    before = total = play.damage.get(location, 0)
    if injury > 0:
        total = play.damage[location] = min(before + injury, MOST_DAMAGE)
    if who.telling:
        severity = spot.wound(total) if injury > 0 else ""
        stopped, most = damage - max(0, injury), spot.hit_points
        who.note(
            events.Wounded(location, damage, stopped, most - total, most, severity)
        )
    if who.figures.pooled:
        pooled.suffer(who, max(0, injury), critical)
        return False
    if injury <= 0 or total < spot.hit_points:
        who.scratched()
        return False
    who.hurt()
    if play.conditions and play.has("dead"):
        return False
    if before >= spot.major_at:
        _unmark(location, play.stable, play.mending, play.overruled)
    play.untested.pop(location, None)
    play.untested[location] = injury
    if total >= spot.major_at:
        _major_wound(who, location, spot, before < spot.major_at)
    elif not who.figures.traits.undead:
        if before < spot.hit_points:
            note_ordeal(who, "Serious Wound")
        states.begin(who, Condition("stunned", actions=who.roller.die(3, "Stun")))
        who.shaken()
    return True


def _major_wound(who: Who, location: str, spot: Spot, is_new: bool) -> None:
    if who.figures.traits.undead:  # It fights on without a limb.
        del who.play.untested[location]
        who.play.overruled.append(location)
        if spot.vital or spot.part == "leg":
            states.begin(who, Condition("dead" if spot.vital else "prone"))
        return
    if is_new:
        note_ordeal(who, "Major Wound")
    scores = who.figures.scores
    endurance = max(1, scores["CON"] + scores["POW"])
    if spot.vital:
        states.begin(who, Condition("dying", location, share(endurance, 2) * ROUND))
        states.begin(who, Condition("unconscious", location))
    else:
        states.begin(who, Condition("dying", location, endurance * MINUTE))
        states.begin(who, Condition("prone"))


def stakes(spot: Spot, damage: int) -> str:
    """What comes of losing a wound's test."""
    if damage >= spot.major_at:
        return "dead" if spot.vital else "unconscious"
    return "unconscious" if spot.vital else "useless"


def endure(who: Who, location: str, blow: Strike | None) -> None:
    """With no blow to beat, as in a fall, the test is a simple one."""
    play, spot = who.play, who.figures.body[location]
    injury = play.untested.pop(location, None)
    if injury is None or who.figures.traits.undead:
        return
    if play.effects and (fury := play.under("Berserk") or play.under("Battle Fury")):
        return who.note(events.Foiled("The pain", fury.name))
    if blow:
        lost = rolls.oppose(who, "Resilience", who.chance("Resilience"), blow) == "lose"
    else:
        lost = not rolls.passes(who, "Resilience")
    if lost:
        damage = play.damage.get(location, 0)
        seconds = injury * MINUTE if spot.vital and damage < spot.major_at else 0
        states.begin(who, Condition(stakes(spot, damage), location, seconds))
        if spot.part == "leg" and not play.has("prone"):
            states.begin(who, Condition("prone"))


def strike(
    who: Who, location: str, damage: int, armour: int = 0, blow: Strike | None = None
) -> None:
    """A wound, and at once any test that it calls for."""
    if wound(who, location, damage, armour):
        endure(who, location, blow)


def weaken(who: Who, location: str, damage: int) -> None:
    """Harm from within, which no armour or ward can turn."""
    if _hurt(who, location, damage, 0, False):
        endure(who, location, None)


def heal(who: Who, location: str, amount: int) -> None:
    play, spot = who.play, who.figures.body[location]
    before = play.damage.pop(location, 0)
    damage = max(0, before - amount)
    if damage:
        play.damage[location] = damage
    else:
        play.healing_hours.pop(location, None)
        _unmark(location, play.first_aid)
    if damage < spot.major_at:
        _unmark(location, play.stable, play.mending, play.overruled, play.maimed)
    most = spot.hit_points
    who.note(events.Healed(location, before - damage, most - damage, most))
    if damage < most:
        play.untested.pop(location, None)
        relieve(who, location, "useless", "unconscious", "dying")
    elif before >= spot.major_at > damage:
        relieve(who, location, "dying", "unconscious")


def relieve(who: Who, location: str, *names: str) -> bool:
    """Ends the conditions that the wound at a location brought."""
    return states.end(
        who, lambda c: c.name in names and c.location == location and not c.source
    )


@frozen
class TakeDamage(Action):
    amount: Count
    location: Location = ""  # rolled, if not given
    ignores_armour: Flag = False

    def apply(self, who: Who) -> None:
        location = self.location or hit_location(who)
        place = place_at(who.sheet, location)
        armour = 0 if self.ignores_armour else place.armour.value
        if wound(who, location, self.amount, armour):
            who.note(events.ResilienceAwaited())


@frozen
class Endure(Action):
    """The test for a Serious or Major Wound. With no roll to beat, it is unopposed."""

    location: Location
    attack: Count = 0
    attack_roll: Annotated[int, Whole(0, 100)] = 0

    def apply(self, who: Who) -> None:
        if self.location not in who.play.untested:
            raise Refusal("Only a new Serious or Major Wound calls for this test.")
        blow = ("the attack", self.attack, self.attack_roll)
        endure(who, self.location, blow if self.attack_roll else None)


def may_glance(sheet: LegendSheet, location: str) -> bool:
    """A Major Wound, while it is fresh enough to be still killing or to have killed."""
    return sheet.body[location].wound == "major" and any(
        c.name in ("dying", "dead") and c.location == location for c in sheet.conditions
    )


@frozen
class GlancingBlow(Action):
    location: Location

    def apply(self, who: Who) -> None:
        place, play = place_at(who.sheet, self.location), who.play
        if not may_glance(who.sheet, self.location):
            raise Refusal("A Hero Point softens only a fresh Major Wound.")
        rolls.ChangeHeroPoints(-1).apply(who)
        if "Major Wound" in play.ordeals:
            play.ordeals.remove("Major Wound")
        note_ordeal(who, "Serious Wound")
        relieve(who, self.location, "dead")
        excess = place.damage - (2 * place.hit_points.value - 1)
        blow = play.untested.get(self.location, place.damage)
        heal(who, self.location, excess)
        play.untested[self.location] = max(1, blow - excess)
        states.begin(who, Condition("stunned", actions=who.roller.die(3, "Stun")))
        who.note(events.ResilienceAwaited())
