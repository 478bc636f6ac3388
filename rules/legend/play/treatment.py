"""First Aid, surgery and healing by magic."""

from attrs import frozen

from rules.actions import Action
from rules.errors import Refusal
from rules.legend import d100
from rules.legend.holdings import Place
from rules.legend.play import events, rolls, states, wounds
from rules.legend.play.states import Who, play_of
from rules.legend.sheet import LegendSheet
from rules.legend.state import WASTING
from rules.legend.terms import Location
from rules.sheet import Figure
from rules.values import Count, Flag

ON_ONESELF, NO_KIT = -10, -20


def _hurt(sheet: LegendSheet, location: str) -> Place:
    states.need_alive(sheet)
    place = wounds.place_at(sheet, location)
    if not (place.damage or sheet.character.play.has("bleeding")):
        raise Refusal(f"The {place.name.lower()} is not hurt.")
    return place


def _skill(sheet: LegendSheet, skill: str, healer: int | None) -> Figure:
    if healer is not None:
        return rolls.fixed(skill, healer)
    if skill not in sheet.skills:
        raise Refusal(f"You do not have the {skill} skill. Type the healer's.")
    if sheet.helpless:
        raise Refusal(
            f"{sheet.title} is {sheet.helpless}. Type another healer's skill."
        )
    return rolls.chance(sheet, skill).add("On yourself", ON_ONESELF)


def _test(who: Who, skill: Figure, own: bool) -> int:
    """Another healer's roll uses up none of the patient's spells."""
    if own:
        return rolls.roll(who, skill).level
    made = rolls.attempt(who, skill)
    who.note(
        events.Tested(len(who.roller.throws) - 1, made.level <= d100.SUCCESS, made)
    )
    return made.level


def _is_wasting(who: Who, remedy: str) -> bool:
    for name in WASTING:
        if play_of(who).has(name):
            who.note(events.Foiled(remedy, f"being {name}"))
            return True
    return False


@frozen
class FirstAid(Action):
    location: Location
    healer: Count | None = None  # their skill, unless it is one's own
    makeshift: Flag = False

    def chance(self, sheet: LegendSheet) -> Figure:
        skill = _skill(sheet, "First Aid", self.healer)
        return skill.add("No kit", NO_KIT if self.makeshift else 0)

    def apply(self, who: Who) -> None:
        location, play = self.location, play_of(who)
        place = _hurt(who.sheet, location)
        fresh = location not in (
            play.stable if place.wound == "major" else play.first_aid
        )
        urgent = [
            c
            for c in play.conditions
            if c.name == "bleeding" or (c.name, c.location) == ("impaled", location)
        ]
        if not (fresh or urgent):
            raise Refusal(
                f"The {place.name.lower()} must heal fully before more First Aid."
            )
        level = _test(who, self.chance(who.sheet), self.healer is None)
        if level == d100.FAILURE:
            return
        if location not in play.first_aid:
            play.first_aid.append(location)
        if level == d100.FUMBLE:
            return wounds.strike(who, location, 1)
        states.end(who, lambda condition: condition in urgent)
        if fresh:
            self._mend(who, place, level)

    def _mend(self, who: Who, place: Place, level: int) -> None:
        if place.wound == "major":
            states.SetCondition("stable", self.location).apply(who)
        elif _is_wasting(who, "First Aid"):
            return
        elif place.wound == "serious":
            wounds.heal(who, self.location, 1)
            wounds.relieve(who, self.location, "useless", "unconscious")
        else:
            dice = "1D3+1" if level == d100.CRITICAL else "1D3"
            wounds.heal(who, self.location, who.roller.total(dice, "Healed"))


@frozen
class Surgery(Action):
    location: Location
    healer: Count | None = None

    def apply(self, who: Who) -> None:
        location, play = self.location, play_of(who)
        place = _hurt(who.sheet, location)
        if place.wound != "major" or location in play.mending + play.maimed:
            raise Refusal(
                "Surgery is for a Major Wound that is neither mending nor maimed."
            )
        if location not in play.stable:
            raise Refusal("First Aid must make the wound stable before surgery.")
        level = _test(
            who, _skill(who.sheet, "Healing", self.healer), self.healer is None
        )
        if level == d100.FUMBLE:
            states.SetCondition("maimed", location).apply(who)
        elif level != d100.FAILURE:
            play.mending.append(location)
            who.note(events.Treated(location, "mending"))
            if level == d100.CRITICAL:
                wounds.heal(who, location, 1)
        if level != d100.FAILURE:
            wounds.relieve(who, location, "unconscious")


def heal_by_magic(who: Who, location: str, amount: int, potent: bool) -> None:
    """`potent` magic can mend a Major Wound."""
    place, play = who.sheet.body[location], play_of(who)
    if _is_wasting(who, "Healing"):
        return
    if place.wound == "major" and location not in play.mending:
        if not potent:
            return who.note(
                events.Foiled("Healing", "a Major Wound that needs surgery")
            )
        play.mending.append(location)
        play.maimed = [other for other in play.maimed if other != location]
    wounds.heal(who, location, amount)
    if amount and place.damage:
        wounds.relieve(who, location, "unconscious", "dying")


@frozen
class HealByMagic(Action):
    """From a potion, or a caster who has no sheet here."""

    location: Location
    amount: Count
    potent: Flag = False

    def apply(self, who: Who) -> None:
        place = _hurt(who.sheet, self.location)
        mendable = self.potent or self.location in play_of(who).mending
        if place.wound == "major" and not mendable:
            raise Refusal("A Major Wound needs surgery first, or magic that mends one.")
        heal_by_magic(who, self.location, self.amount, self.potent)
