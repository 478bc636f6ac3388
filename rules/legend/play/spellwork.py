"""What a spell does when it arrives: wards, resistance, and then its effects."""

from attrs import evolve, frozen

from rules.actions import Action
from rules.legend.entries.powers import Change
from rules.legend.play import (
    events,
    magic_points,
    odd_spells,
    rolls,
    states,
    treatment,
    wounds,
)
from rules.legend.play.actor import Who
from rules.legend.play.working import Working, aimed_at, linger, to_heal
from rules.legend.state import Condition
from rules.legend.terms import share
from rules.names import listed


@frozen
class Receive(Action):
    working: Working

    def apply(self, who: Who) -> None:
        working = self.working
        if who.id != working.caster and _warded(who, working):
            return
        if _resists(who, working):
            who.note(events.Foiled(working.name, working.resist))
            odd_spells.when_resisted(who, working)
            castback = who.play.under("Castback")
            if castback and working.magnitude <= castback.strength:
                _send_back(who, working)
        else:
            take_effect(who, working)


def _send_back(who: Who, working: Working) -> None:
    caster = who.fellow(working.caster)
    if not _resists(caster, evolve(working, caster=who.id)):
        take_effect(caster, working)


def _warded(who: Who, working: Working) -> bool:
    """Whether some spell on the target stops this one."""
    play, magnitude = who.play, working.magnitude
    if not magnitude:
        return False
    for name in ("Spell Resistance", "Absorption", "Reflection"):
        ward = play.under(name)
        if ward and magnitude <= ward.strength:
            who.note(events.Foiled(working.name, name))
            if name == "Absorption":
                magic_points.regain(who, magnitude)
            elif name == "Reflection":
                _send_back(who, working)
            return True
        if ward and name != "Spell Resistance":
            states.end_effect(who, ward)
    return _shielded(who, working)


def _shielded(who: Who, working: Working) -> bool:
    """The two shields add up. A spell as strong as they are brings them down."""
    shield, counter = map(who.play.under, ("Shield", "Countermagic Shield"))
    wards = [ward for ward in (shield, counter) if ward and ward.strength]
    strength = sum(ward.strength for ward in wards)
    if working.magnitude <= strength:
        who.note(events.Foiled(working.name, listed([ward.name for ward in wards])))
    if working.magnitude >= strength:
        if shield:
            shield.strength = 0  # Its armour stays.
        if counter:
            states.end_effect(who, counter)
    return working.magnitude <= strength


def _resists(who: Who, working: Working) -> bool:
    hindrance, play, skill = who.hindrance, who.play, working.resist
    if not (skill and working.blow) or working.aim.willing or who.id == working.caster:
        return False
    if play.has("dead") or (
        skill == "Evade" and (hindrance.helpless or "evade" in hindrance.forbidden)
    ):
        return False
    if play.under(
        {"Resilience": "Berserk", "Persistence": "Battle Fury"}.get(skill, "")
    ):
        return True
    if skill == "Persistence" and who.figures.traits.undead:
        return True
    return rolls.oppose(who, skill, who.chance(skill), working.blow, "Resist") != "lose"


def reach_nobody(who: Who, working: Working) -> None:
    """For a target with no sheet, the caster gets the damage rolled and a timer."""
    for change in working.power.effects:
        if change.does == "wound":
            damage = amount_of(who, working, change)
            location = wounds.hit_location(who) if change.where == "random" else ""
            who.note(events.DamageRolled(working.name, damage, location, None, 0))
    if dice := odd_spells.damage_dice(working):
        damage = who.roller.total(dice, working.name)
        who.note(events.DamageRolled(working.name, damage, "", None, 0))
    if working.lasts:
        timer = f"{working.name[:150]} {working.magnitude} on another"
        states.AddOwnCondition(timer, seconds=working.seconds).apply(who)


def take_effect(who: Who, working: Working) -> None:
    name = working.power.name
    if who.play.has("dead") and name not in odd_spells.FOR_THE_DEAD:
        return who.note(events.Foiled(working.name, "death"))
    if odd := odd_spells.ODD.get(name):
        return odd(who, working)
    if working.lasts and not linger(who, working, working.bonuses()):
        return
    for change in working.power.effects:
        _change_at_once(who, working, change)


def _change_at_once(who: Who, working: Working, change: Change) -> None:
    if change.does == "wound":
        _wound(who, working, change)
    elif change.does == "heal":
        amount = amount_of(who, working, change)
        if working.species != who.figures.sheet.species.name:
            amount = share(amount, 2)
        for location in to_heal(who, working):
            treatment.heal_by_magic(who, location, amount, potent=False)
    elif change.does == "fatigue":
        states.tire(who, working.size(change))
    elif change.does == "condition":
        for name in change.of:
            kind = who.figures.book.conditions.find(name)
            assert kind
            location = aimed_at(who, working) if kind.located else ""
            states.begin(
                who,
                Condition(
                    kind.name, location, source=working.name if working.lasts else ""
                ),
            )


def amount_of(who: Who, working: Working, change: Change) -> int:
    throws = (working.strength if change.dice_each else 1) if change.dice else 0
    rolled = sum(who.roller.total(change.dice, working.name) for _ in range(throws))
    return max(0, rolled + working.size(change))


def _wound(who: Who, working: Working, change: Change) -> None:
    everywhere = list(who.figures.body) if change.where == "everywhere" else [""]
    for location in everywhere:
        damage = amount_of(who, working, change)
        if not location:
            location = (
                aimed_at(who, working)
                if change.where == "chosen"
                else wounds.hit_location(who)
            )
        magical = who.figures.body[location].magical
        armour = {"all": who.armour(location), "magical": magical, "none": 0}
        wounds.strike(who, location, damage, armour[change.armour], working.blow)
