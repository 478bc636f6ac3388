"""Wounds: damage through armour, the test that a grave one calls for, and healing."""

from typing import Annotated

from attrs import evolve, frozen

from rules.actions import Action
from rules.durations import MINUTE, ROUND
from rules.errors import Refusal
from rules.legend import d100
from rules.legend.entries.bodies import BodyPlan, faces
from rules.legend.holdings import Place
from rules.legend.play import events, rolls, states
from rules.legend.play.states import Who, play_of
from rules.legend.sheet import LegendSheet
from rules.legend.state import Condition
from rules.legend.terms import Location, share
from rules.sheet import Figure
from rules.values import Count, Flag, Whole

MOST_DAMAGE = 9999
Blow = tuple[Figure, int]  # the attacker's skill, and their roll


def hit_location(who: Who, plan: BodyPlan | None = None) -> str:
    rolled, plan = who.roller.total("1D20", "Location"), plan or who.sheet.plan
    return next(name for name, d20 in plan.locations.items() if rolled in faces(d20))


def place_at(sheet: LegendSheet, location: str) -> Place:
    if location not in sheet.body:
        raise Refusal(f"{sheet.title} has no {location.replace('_', ' ')}.")
    return sheet.body[location]


def _shift(who: Who, location: str, amount: int) -> Place:
    """Adds damage, or with a negative amount takes it away."""
    play, old = play_of(who), who.sheet.body[location]
    place = evolve(old, damage=min(max(0, old.damage + amount), MOST_DAMAGE))
    play.damage[location] = place.damage
    if not place.damage:
        del play.damage[location]
        play.healing_hours.pop(location, None)
    if place.now > 0:
        play.untested.pop(location, None)
    still_major = place.wound == "major"
    for marks, stays in (
        (play.first_aid, place.damage > 0),
        (play.stable, still_major and amount <= 0),
        (play.mending, still_major and amount <= 0),
        (play.overruled, still_major and amount <= 0),
        (play.maimed, still_major),
    ):
        if location in marks and not stays:
            marks.remove(location)
    return place


def note_ordeal(who: Who, ordeal: str) -> None:
    """Twice at most: once counts, and a glancing blow takes back only its own."""
    if play_of(who).ordeals.count(ordeal) < 2:
        play_of(who).ordeals.append(ordeal)


def wound(who: Who, location: str, damage: int, armour: int = 0) -> bool:
    """Says if it is a Serious or Major Wound, which is `untested` until `endure`."""
    ward = play_of(who).under("Damage Resistance")
    if ward and 0 < damage <= ward.strength:
        who.note(events.Foiled(f"{damage} damage", ward.name))
        return False
    return _hurt(who, location, damage, armour)


def _hurt(who: Who, location: str, damage: int, armour: int) -> bool:
    play, before = play_of(who), who.sheet.body[location]
    stopped = min(damage, max(0, armour))
    place = _shift(who, location, damage - stopped) if damage > stopped else before
    severity = place.wound if damage > stopped else ""
    most = place.hit_points.value
    who.note(events.Wounded(location, damage, stopped, place.now, most, severity))
    if severity in ("", "minor") or play.has("dead"):
        return False
    if severity != before.wound:
        note_ordeal(who, f"{severity.title()} Wound")
    play.untested.pop(location, None)
    play.untested[location] = damage - stopped
    if severity == "serious":
        stun = who.roller.total("1D3", "Stunned")
        states.begin(who, Condition("stunned", actions=stun))
    else:
        states.begin(who, Condition("dying", location, time_to_live(who.sheet, place)))
        states.begin(
            who,
            Condition("unconscious", location) if place.vital else Condition("prone"),
        )
    return True


def time_to_live(sheet: LegendSheet, place: Place) -> int:
    endurance = max(1, sheet.scores["CON"] + sheet.scores["POW"])
    return share(endurance, 2) * ROUND if place.vital else endurance * MINUTE


def stakes(place: Place) -> str:
    """What comes of losing a wound's test."""
    if place.wound == "major":
        return "dead" if place.vital else "unconscious"
    return "unconscious" if place.vital else "useless"


def endure(who: Who, location: str, blow: Blow | None) -> None:
    """With no blow to beat, as in a fall, the test is a simple one."""
    play, place = play_of(who), who.sheet.body[location]
    damage = play.untested.pop(location, None)
    if damage is None:
        return
    if fury := play.under("Berserk") or play.under("Battle Fury"):
        return who.note(events.Foiled("The pain", fury.name))
    resilience = rolls.chance(who.sheet, "Resilience")
    if blow:
        lost = rolls.oppose(who, resilience, *blow, resisting=True) == "lose"
    else:
        lost = rolls.roll(who, resilience).level > d100.SUCCESS
    if lost:
        timed = place.wound == "serious" and place.vital
        states.begin(
            who, Condition(stakes(place), location, damage * MINUTE if timed else 0)
        )
        if place.part == "leg" and not play.has("prone"):
            states.begin(who, Condition("prone"))


def strike(
    who: Who, location: str, damage: int, armour: int = 0, blow: Blow | None = None
) -> None:
    """A wound, and at once any test that it calls for."""
    if wound(who, location, damage, armour):
        endure(who, location, blow)


def weaken(who: Who, location: str, damage: int) -> None:
    """Harm from within, which no armour or ward can turn."""
    if _hurt(who, location, damage, 0):
        endure(who, location, None)


def heal(who: Who, location: str, amount: int) -> None:
    before = who.sheet.body[location]
    place = _shift(who, location, -amount)
    healed = before.damage - place.damage
    who.note(events.Healed(location, healed, place.now, place.hit_points.value))
    if place.now > 0:
        relieve(who, location, "useless", "unconscious")
    if place.wound != "major":
        relieve(who, location, "dying")
        if before.wound == "major":
            relieve(who, location, "unconscious")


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
        if self.location not in play_of(who).untested:
            raise Refusal("Only a new Serious or Major Wound calls for this test.")
        blow = (rolls.fixed("the attack", self.attack), self.attack_roll)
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
        place, play = place_at(who.sheet, self.location), play_of(who)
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
        states.begin(
            who, Condition("stunned", actions=who.roller.total("1D3", "Stunned"))
        )
        who.note(events.ResilienceAwaited())
