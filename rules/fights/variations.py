"""Other versions of an encounter, to forecast: more or fewer foes, an ambush,
armour."""

import re
from collections.abc import Iterator
from copy import deepcopy
from itertools import cycle, islice
from random import Random

from attrs import evolve

from rules.errors import Refusal
from rules.fights.encounter import Encounter, Entrant
from rules.fights.files import MOST_FIGHTERS
from rules.fights.forecast import VERDICTS, Arena, Tally

DIFFICULTIES = [name for name, *_ in VERDICTS]
LOST_CAUSE = 0.05
FAR = 50  # metres


def kind_of(name: str) -> str:
    """Goblin, for Goblin 3 or Goblin B."""
    return re.sub(r" (\d+|[A-Z]{1,2})$", "", name)


def foe_kinds(encounter: Encounter) -> list[str]:
    entrants = encounter.entrants
    foes = [e for e in entrants if e.side != entrants[0].side]
    return list(dict.fromkeys(kind_of(entrant.name) for entrant in foes))


def _of_kind(encounter: Encounter, kind: str) -> list[Entrant]:
    party = encounter.entrants[0].side
    found = [
        e for e in encounter.entrants if e.side != party and kind_of(e.name) == kind
    ]
    if not found:
        raise Refusal(f"No {kind} is in the encounter any more.")
    return found


def with_number(encounter: Encounter, kind: str, count: int) -> Encounter:
    """More of them are fresh copies of those that are there."""
    present = _of_kind(encounter, kind)
    entrants = [e for e in encounter.entrants if e not in present[count:]]
    for index, model in enumerate(islice(cycle(present), max(0, count - len(present)))):
        character = evolve(model.character, play=type(model.character.play)())
        name = f"Another {kind} {index + 1}"
        entrants.append(
            evolve(model, name=name, character=character, stance=None, known={})
        )
    return evolve(encounter, entrants=entrants)


def changes(encounter: Encounter) -> dict[str, str]:
    """Each change that can be tried, with its words."""
    found = {}
    for kind in foe_kinds(encounter)[:10]:
        if len(encounter.entrants) < MOST_FIGHTERS:
            found[f"more:{kind}"] = f"One more {kind}"
        if len(encounter.entrants) > 1 + sum(
            e.side == encounter.entrants[0].side for e in encounter.entrants
        ):
            found[f"fewer:{kind}"] = f"One {kind} fewer"
    if not encounter.setting.round:
        found["ambushed"] = "The party is ambushed"
        found["ambush"] = "The party lays an ambush"
        found["far"] = f"They start {FAR} m apart"
    return found | {"armour": f"The party has {encounter.game.extra_armour}"}


def changed(encounter: Encounter, change: str) -> Encounter:
    verb, _, kind = change.partition(":")
    setting, party = encounter.setting, encounter.entrants[0].side
    if verb in ("more", "fewer"):
        count = len(_of_kind(encounter, kind)) + (1 if verb == "more" else -1)
        return with_number(encounter, kind, count)
    if verb == "armour":
        entrants = [
            _armoured(encounter, e) if e.side == party else e
            for e in encounter.entrants
        ]
        return evolve(encounter, entrants=entrants)
    if verb == "far":
        setting = evolve(setting, range=FAR)
    else:
        sides = {
            e.side
            for e in encounter.entrants
            if (e.side == party) == (verb == "ambushed")
        }
        setting = evolve(setting, surprised=sorted(sides))
    unplaced = [evolve(entrant, stance=None) for entrant in encounter.entrants]
    return evolve(encounter, setting=setting, entrants=unplaced)


def _armoured(encounter: Encounter, entrant: Entrant) -> Entrant:
    character = evolve(entrant.character, play=deepcopy(entrant.character.play))
    encounter.game.better_armoured(character)
    return evolve(entrant, character=character, known={})


def curve(
    encounter: Encounter, kind: str, random: Random, seed: int, fights: int
) -> Iterator[tuple[int, Tally]]:
    """For ever more of one kind of foe, until the party has next to no chance."""
    room = MOST_FIGHTERS - len(encounter.entrants) + len(_of_kind(encounter, kind))
    party, count = encounter.entrants[0].side, 1
    while count <= room:
        arena = Arena(with_number(encounter, kind, count), random, seed)
        tally = arena.count(
            range(fights if count <= 12 else max(100, fights * 12 // count))
        )
        yield count, tally
        if tally.share(tally.wins[party]) < LOST_CAUSE:
            return
        count += 1 if count < 12 else count // 4


def best_number(verdicts: dict[int, str], difficulty: str) -> int:
    """The middle of the numbers that give a difficulty, or else the nearest to it."""

    def distance(count: int) -> int:
        return abs(DIFFICULTIES.index(verdicts[count]) - DIFFICULTIES.index(difficulty))

    nearest = [n for n in verdicts if distance(n) == min(map(distance, verdicts))]
    if distance(nearest[0]) and DIFFICULTIES.index(
        verdicts[nearest[0]]
    ) < DIFFICULTIES.index(difficulty):
        return nearest[-1]
    return nearest[(len(nearest) - 1) // 2] if not distance(nearest[0]) else nearest[0]
