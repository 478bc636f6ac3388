"""First Aid, surgery and healing by magic."""

from attrs import frozen

from rules.actions import Action
from rules.errors import Refusal
from rules.legend import d100
from rules.legend.holdings import Place
from rules.legend.play import events, rolls, states, wounds
from rules.legend.play.actor import Who
from rules.legend.sheet import LegendSheet
from rules.legend.state import WASTING, Condition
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


def _urgent(who: Who, location: str) -> list[Condition]:
    return [
        c
        for c in who.play.conditions
        if c.name == "bleeding" or (c.name, c.location) == ("impaled", location)
    ]


def _untreated(who: Who, location: str) -> bool:
    play, damage = who.play, who.play.damage.get(location, 0)
    is_major = damage >= who.figures.body[location].major_at
    return location not in (play.stable if is_major else play.first_aid)


def aid_could_help(who: Who, location: str) -> bool:
    if who.play.has("dead") or location not in who.play.damage:
        return False
    return _untreated(who, location) or bool(_urgent(who, location))


def give_first_aid(who: Who, location: str, level: int) -> None:
    """What comes of the healer's test."""
    fresh, urgent = _untreated(who, location), _urgent(who, location)
    wound = who.figures.body[location].wound(who.play.damage.get(location, 0))
    if level == d100.FAILURE:
        return
    if location not in who.play.first_aid:
        who.play.first_aid.append(location)
    if level == d100.FUMBLE:
        return wounds.strike(who, location, 1)
    states.end(who, lambda condition: condition in urgent)
    if not fresh:
        return
    if wound == "major":
        states.stabilise(who, location, "stable")
    elif _is_wasting(who, "First Aid"):
        return
    elif wound == "serious":
        wounds.heal(who, location, 1)
        wounds.relieve(who, location, "useless", "unconscious", "dying")
    else:
        dice = "1D3+1" if level == d100.CRITICAL else "1D3"
        wounds.heal(who, location, who.roller.total(dice, "Healed"))


def _is_wasting(who: Who, remedy: str) -> bool:
    for name in WASTING:
        if who.play.has(name):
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
        place = _hurt(who.sheet, self.location)
        if not (_untreated(who, self.location) or _urgent(who, self.location)):
            raise Refusal(
                f"The {place.name.lower()} must heal fully before more First Aid."
            )
        level = _test(who, self.chance(who.sheet), self.healer is None)
        give_first_aid(who, self.location, level)


@frozen
class Surgery(Action):
    location: Location
    healer: Count | None = None

    def apply(self, who: Who) -> None:
        location, play = self.location, who.play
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
    play, damage = who.play, who.play.damage.get(location, 0)
    if _is_wasting(who, "Healing"):
        return
    if damage >= who.figures.body[location].major_at and location not in play.mending:
        if not potent:
            return who.note(
                events.Foiled("Healing", "a Major Wound that needs surgery")
            )
        play.mending.append(location)
        play.maimed = [other for other in play.maimed if other != location]
    wounds.heal(who, location, amount)
    if amount and damage and not who.figures.pooled:
        wounds.relieve(who, location, "unconscious", "dying")


@frozen
class HealByMagic(Action):
    """From a potion, or a caster who has no sheet here."""

    location: Location
    amount: Count
    potent: Flag = False

    def apply(self, who: Who) -> None:
        place = _hurt(who.sheet, self.location)
        mendable = self.potent or self.location in who.play.mending
        if place.wound == "major" and not mendable:
            raise Refusal("A Major Wound needs surgery first, or magic that mends one.")
        heal_by_magic(who, self.location, self.amount, self.potent)
