"""Wounds, healing, fatigue and rest."""

from bisect import bisect_left

from rules.dice import Roller
from rules.errors import Refusal
from rules.legend import d100
from rules.legend.play import tests
from rules.legend.play.combat import hit_location
from rules.legend.sheet import LegendSheet, Place
from rules.legend.terms import share
from rules.names import counted, labelled
from rules.sheet import Figure

VITAL = ("head", "chest", "abdomen")
HEALING_BANDS = (10, 30, 50, 70, 90)
HOURS_PER_HIT_POINT = (72, 48, 36, 24, 18, 12)
# Hours to shed a level of fatigue, and to regain all Magic Points.
RESTS = {"complete rest": (2, 6), "light activity": (4, 12), "hard work": (0, 12)}


def _name(location: str) -> str:
    return labelled(location).lower()


def _change(sheet: LegendSheet, location: str, amount: int) -> Place:
    """Adds damage, or with a negative amount heals it."""
    play, place = sheet.character.play, sheet.body[location]
    place.damage = play.damage[location] = max(0, place.damage + amount)
    if not place.damage:
        del play.damage[location]
        play.healing_hours.pop(location, None)
    for marks, stays in (
        (play.first_aid, place.damage),
        (play.stable, place.wound == "major" and amount <= 0),
        (play.mending, place.wound == "major" and amount <= 0),
        (play.maimed, place.wound == "major"),
    ):
        if location in marks and not stays:
            marks.remove(location)
    return place


def _state(place: Place) -> str:
    return f"{place.now} of {place.hit_points} Hit Points"


def _note_ordeal(sheet: LegendSheet, severity: str) -> None:
    """Twice at most: once counts, and a glancing blow takes back only its own."""
    ordeals, ordeal = sheet.character.play.ordeals, f"{severity.title()} Wound"
    if ordeals.count(ordeal) < 2:
        ordeals.append(ordeal)


def wound(
    sheet: LegendSheet,
    roller: Roller,
    amount: int,
    location: str = "",
    armour: bool = True,
) -> str:
    location = location or hit_location(roller)
    stopped = min(amount, sheet.body[location].armour.value) if armour else 0
    text = f"Took {amount} damage to the {_name(location)}"
    text += f", {stopped} stopped by armour" if stopped else ""
    if amount == stopped:
        return text
    before = sheet.body[location].wound
    place = _change(sheet, location, amount - stopped)
    text += f": {_state(place)}, a {place.wound} wound"
    if place.wound == "minor":
        return text
    if place.wound != before:
        _note_ordeal(sheet, place.wound)
    if place.wound == "serious":
        stunned = counted(roller.total("1D3", "Stunned"), "Combat Action")
        text += f". No attacks for {stunned}"
    return f"{text}. Test Resilience against the attack roll"


def stakes(sheet: LegendSheet, location: str) -> tuple[str, str]:
    """What a Serious or Major Wound does at once, and if Resilience fails."""
    endurance = sheet.scores["CON"] + sheet.scores["POW"]
    if sheet.body[location].wound == "serious":
        if location in VITAL:
            return "", "unconscious, a minute for each point of the damage"
        return "", "the limb is useless until it is above 0 Hit Points"
    if location in VITAL:
        return f"Unconscious; dead in {share(endurance, 2)} rounds without aid.", "dead"
    return (
        f"Prone and helpless; dead in {endurance} minutes without aid.",
        "unconscious",
    )


def endure(
    sheet: LegendSheet, roller: Roller, location: str, attack: int, attack_roll: int
) -> str:
    if sheet.body[location].wound not in ("serious", "major"):
        raise Refusal("Only a Serious or Major Wound calls for this test.")
    resilience = tests.chance(sheet, sheet.skills["Resilience"])
    blow = Figure("the attack", ("", attack), form="{}%")
    result, text = tests.oppose(resilience, blow, roller, attack_roll)
    outcome = stakes(sheet, location)[1] if result == "lose" else "no worse for it"
    return f"{labelled(location)}: {text}: {outcome}"


def glancing_blow(sheet: LegendSheet, location: str) -> str:
    place = sheet.body[location]
    if place.wound != "major":
        raise Refusal("A Hero Point softens only a Major Wound.")
    tests.spend_hero_points(sheet)
    if "Major Wound" in sheet.character.play.ordeals:
        sheet.character.play.ordeals.remove("Major Wound")
    _note_ordeal(sheet, "serious")
    _change(sheet, location, 2 * place.hit_points.value - 1 - place.damage)
    return (
        f"Spent a Hero Point: a glancing blow, and the {_name(location)} is at"
        f" {_state(place)}"
    )


def _hurt(sheet: LegendSheet, location: str) -> Place:
    if not sheet.body[location].damage:
        raise Refusal(f"The {_name(location)} is not hurt.")
    return sheet.body[location]


def first_aid(sheet: LegendSheet, roller: Roller, location: str, skill: Figure) -> str:
    place, play = _hurt(sheet, location), sheet.character.play
    if location in (play.stable if place.wound == "major" else play.first_aid):
        raise Refusal(f"The {_name(location)} must heal fully before more First Aid.")
    level, text = tests.roll(skill, roller)
    if level != d100.FAILURE and location not in play.first_aid:
        play.first_aid.append(location)
    if level == d100.FUMBLE:
        _change(sheet, location, 1)
    elif level == d100.FAILURE:
        return text
    elif place.wound == "major":
        play.stable.append(location)
        return f"{text}. The {_name(location)} is stable, and needs surgery"
    elif place.wound == "serious":
        _change(sheet, location, -1)
    else:
        healed = roller.total("1D3+1" if level == d100.CRITICAL else "1D3", "Healed")
        _change(sheet, location, -healed)
    return f"{text}. The {_name(location)} is at {_state(place)}"


def surgery(sheet: LegendSheet, roller: Roller, location: str, skill: Figure) -> str:
    place, play = _hurt(sheet, location), sheet.character.play
    if place.wound != "major" or location in play.mending + play.maimed:
        raise Refusal(
            "Surgery is for a Major Wound that is neither mending nor maimed."
        )
    if location not in play.stable:
        raise Refusal("First Aid must make the wound stable before surgery.")
    level, text = tests.roll(skill, roller)
    if level == d100.FUMBLE:
        play.maimed.append(location)
        return f"{text}. The {_name(location)} is maimed for good"
    if level == d100.FAILURE:
        return text
    play.mending.append(location)
    _change(sheet, location, -1 if level == d100.CRITICAL else 0)
    return f"{text}. The {_name(location)} will now heal"


def heal(sheet: LegendSheet, location: str, amount: int, potent: bool) -> str:
    place, play = _hurt(sheet, location), sheet.character.play
    if place.wound == "major" and location not in play.mending:
        if not potent:
            raise Refusal("A Major Wound needs surgery first, or magic that mends one.")
        play.mending.append(location)
        play.maimed = [other for other in play.maimed if other != location]
    healed = min(amount, place.damage)
    _change(sheet, location, -healed)
    return f"Healed the {_name(location)} by {healed}, to {_state(place)}"


def tire(sheet: LegendSheet, steps: int) -> str:
    """Moves down the levels of fatigue, or with negative steps up."""
    levels, play = list(sheet.book.fatigue_levels), sheet.character.play
    index = min(max(levels.index(play.fatigue) + steps, 0), len(levels) - 1)
    play.fatigue = levels[index]
    return play.fatigue


def resist_fatigue(sheet: LegendSheet, roller: Roller, heavy: bool) -> str:
    difficulty = "Routine" if heavy else "Simple"
    level, text = tests.roll(
        tests.chance(sheet, sheet.skills["Athletics"], difficulty), roller
    )
    failed = level > d100.SUCCESS
    return f"{text}. {'Now' if failed else 'Still'} {tire(sheet, failed)}"


def healing_rate(resilience: int, exerting: bool = False) -> int | None:
    """Hours for each Hit Point, or None if wounds do not heal."""
    band = bisect_left(HEALING_BANDS, resilience) - exerting
    return HOURS_PER_HIT_POINT[band] if band >= 0 else None


def rest(sheet: LegendSheet, hours: int, kind: str = "complete rest") -> str:
    play = sheet.character.play
    per_level, per_refill = RESTS[kind]
    results = []
    quarters = hours * 4 // per_level if per_level else 0
    levels, play.fatigue_quarters = divmod(play.fatigue_quarters + quarters, 4)
    if play.fatigue != tire(sheet, -levels):
        results.append(f"now {play.fatigue}")
    play.fatigue_quarters *= play.fatigue != "Fresh"

    most = sheet.attributes["magic_points"].value
    spent = min(play.magic_points_spent, most)
    points, play.magic_twelfths = divmod(
        play.magic_twelfths + most * hours * 12 // per_refill, 12
    )
    if regained := min(spent, points):
        results.append(f"regained {counted(regained, 'Magic Point')}")
    play.magic_points_spent = spent - regained
    play.magic_twelfths *= bool(play.magic_points_spent)

    rate = healing_rate(sheet.skills["Resilience"].value, exerting=not per_level)
    for location, place in sheet.body.items():
        if (
            rate
            and place.damage
            and (place.wound != "major" or location in play.mending)
        ):
            rested = play.healing_hours.get(location, 0) + hours
            points, play.healing_hours[location] = divmod(rested, rate)
            if points:
                results.append(
                    f"{_name(location)} at {_change(sheet, location, -points).now}"
                )
    return f"{counted(hours, 'hour')} of {kind}" + (
        f": {', '.join(results)}" if results else ""
    )
