"""Hit locations, with their Hit Points and armour; or one total in their place."""

from attrs import evolve

from rules.legend import effects
from rules.legend.entries.bodies import VITAL_PARTS
from rules.legend.entries.creatures import CreatureLocation, location_key
from rules.legend.holdings import Place, Spot
from rules.legend.sheet import LegendSheet
from rules.legend.terms import share
from rules.names import labelled
from rules.sheet import Figure

POOL = "body"  # the one location of a creature with a total of Hit Points
NEVER = 10**6
PART_BONUS = {"body": 2, "arm": -1}  # for a location that the fixtures lack


def apply(sheet: LegendSheet) -> None:
    creature = sheet.character.creature
    own = {location_key(p.name): p for p in creature.locations} if creature else {}
    for location, d20 in sheet.plan.locations.items():
        place = sheet.body[location] = _place(sheet, location, d20, own.get(location))
        sheet.spots[location] = place.spot
    if creature and creature.wounds != "locations":
        _pool(sheet, creature.wounds)


def _place(
    sheet: LegendSheet, location: str, d20: str, own: CreatureLocation | None
) -> Place:
    name, entry = labelled(location), sheet.book.locations.get(location)
    part = own.part if own else sheet.book.locations[location].part
    if own and own.hit_points:
        hit_points = Figure(name, ("Given", own.hit_points))
    else:
        bulk = sheet.scores["CON"] + sheet.scores["SIZ"]
        base = share(bulk, 5)
        bonus = entry.bonus if entry else PART_BONUS.get(part, 0)
        hit_points = Figure(name, (f"CON+SIZ {bulk}, ÷ 5", base))
        hit_points.add(name, max(bonus, 1 - base))
    natural = sheet.species.natural_armour
    if own and own.armour is not None:
        natural = own.armour
    armour = Figure(name).add(*sheet.worn.get(location, ("", 0)))
    mundane = armour.add("Armour" if own else "Natural armour", natural).value
    effects.add_all(sheet, "armour", armour)
    spot = Spot(
        name,
        part,
        part in VITAL_PARTS,
        hit_points.value,
        2 * hit_points.value,
        armour.value,
        natural,
        max(0, armour.value - mundane),
    )
    return _as_it_is(sheet, location, Place(spot, hit_points, armour, d20))


def _as_it_is(sheet: LegendSheet, location: str, place: Place) -> Place:
    play = sheet.character.play
    place.damage = play.damage.get(location, 0)
    if location in play.sundered:
        place.armour.add("Sundered", -min(play.sundered[location], place.armour.value))
    return place


def _pool(sheet: LegendSheet, rule: str) -> None:
    """It has the armour of the trunk."""
    scores = sheet.scores
    if rule == "underling":
        part = (f"CON {scores['CON']}, ÷ 2", share(scores["CON"], 2))
    else:
        part = ("Average of CON and SIZ", share(scores["CON"] + scores["SIZ"], 2))
    trunk = max(sheet.spots.values(), key=lambda s: (s.part == "body", s.hit_points))
    spot = sheet.spots[POOL] = evolve(
        trunk, name="Body", part="body", vital=True, hit_points=part[1], major_at=NEVER
    )
    armour = Figure("Body").add("Armour", spot.armour)
    place = Place(spot, Figure("Body", part), armour, "1-20")
    sheet.body = {POOL: _as_it_is(sheet, POOL, place)}
