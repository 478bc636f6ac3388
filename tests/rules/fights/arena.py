"""Small encounters for tests, with round figures."""

from random import Random

from rules.book import Names
from rules.fights import playing
from rules.fights.files import encounter_from
from rules.schema import build, record_of

SCORES = {"STR": 12, "CON": 12, "SIZ": 12, "INT": 10, "POW": 10, "DEX": 12, "CHA": 10}
SKILLS = dict.fromkeys(
    (
        "Athletics",
        "Brawn",
        "Evade",
        "Resilience",
        "Persistence",
        "Unarmed",
        "First Aid",
    ),
    40,
)
SWORD = {"name": "Sword", "skill": 60, "damage": "1D8", "size": "M", "ap": 4, "hp": 6}
SHIELD = {"name": "Shield", "skill": 60, "damage": "1D4", "size": "L", "shield": True}


def person(name, *attacks, extra=None, **changes):
    """Hit Points: head and legs 5, chest 7, abdomen 6, arms 4. 2 AP everywhere."""
    creature = {
        "characteristics": SCORES | changes.pop("scores", {}),
        "combat_actions": 3,
        "strike_rank": 10,
        "damage_modifier": "+0",
        "wears": "Hard Leather",
        "skills": SKILLS | changes.pop("skills", {}),
        "attacks": list(attacks or (SWORD, SHIELD)),
    }
    return {"name": name, "creature": creature | changes, **(extra or {})}


def sword(*manoeuvres, **changes):
    return SWORD | {"manoeuvres": list(manoeuvres)} | changes


def raw(left, right, system="legend", **keys):
    sides = {
        side: members if isinstance(members, list) else [members]
        for side, members in (("Left", left), ("Right", right))
    }
    return {"format": "muster/1", "system": system, "sides": sides, **keys}


def fight_of(left, right, system="legend", seed=None, **keys):
    encounter = encounter_from(raw(left, right, system, **keys))
    fight = playing.start(encounter, None if seed is None else Random(seed), True)
    fight.lines = list(playing.play(fight, encounter.moves))
    return fight


def duel(a=None, b=None, **keys):
    """Ann is first to act, then Bo, then any others in the order given."""
    left, right = a or person("Ann"), b or person("Bo")
    fight = fight_of(left, right, **keys)
    names = sorted(fight.fighters, key=lambda name: {"Ann": 0, "Bo": 1}.get(name, 2))
    move(fight, initiative={n: max(1, 10 - i) for i, n in enumerate(names)})
    return fight


def move(fight, dice=None, **keys):
    """Makes a move with just these dice, and gives the fight."""
    data = {name.rstrip("_"): value for name, value in keys.items()} | {"dice": dice}
    made = read_move(fight, data)
    fight.play(made)
    spare = {name: faces for name, faces in fight.roller.given.items() if faces}
    assert not spare, spare
    fight.lines = [str(line) for line in fight.log()]
    return fight


def read_move(fight, data):

    kind = fight.move_type
    return build(record_of(kind).tidy(data, Names(fight.game.base_book)), kind)


def blow(fight, dice, *manoeuvres, **keys):
    """Ann attacks Bo."""
    keys = {"by": "Ann", "attack": "Bo", "manoeuvres": list(manoeuvres)} | keys
    return move(fight, dice, **keys)


def state(fight, name="Bo"):
    return fight.as_json()["fighters"][name]


def idle(fight, *names):
    for name in names:
        move(fight, by=name, do="nothing")
    return fight


def said(fight):
    return " | ".join(fight.lines)
