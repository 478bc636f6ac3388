"""Works on forecasts in a process of its own, at low priority.

Each line of standard input is a job's id, with its order the first time. The answer is
a line with that job's result so far, after one more short spell of work. So several
forecasts sharpen together, and one that is no longer wanted is just not asked for.
"""

import json
import os
import sys
import time
from collections.abc import Iterator
from random import Random
from typing import Any

from rules.errors import Refusal
from rules.fights import forecast, variations
from rules.fights.encounter import Encounter
from rules.fights.files import encounter_from
from rules.fights.forecast import Arena, Tally
from rules.games import GAMES

Answer = dict[str, Any]
FIRST_SPELL, SPELL = 0.1, 0.4  # seconds
ENOUGH = 0.01  # the margin of error that ends it
LEAST_FIGHTS, MOST_FIGHTS = 2000, 10_000
MOST_SECONDS = 120  # of work on one forecast
CURVE_FIGHTS = 500


def _summed_up(tally: Tally, encounter: Encounter) -> Answer:
    party = encounter.entrants[0].side
    return forecast.as_json(tally, encounter) | {
        "chance": tally.share(tally.wins[party]),
        "margin": tally.margin(tally.wins[party]),
        "fatal": tally.share(tally.fatal),
        "lengths": sorted(tally.lengths.items()),
        "typical": tally.typical(),
        "disaster": tally.disaster(),
    }


def _sharpening(encounter: Encounter, seed: int) -> Iterator[Answer]:
    arena, tally = Arena(encounter, Random(), seed), Tally()
    left_out, worked, spell = arena.left_out(), 0.0, FIRST_SPELL
    size = max(1, 100 // len(encounter.entrants))
    finished = False
    while not finished:
        start = time.monotonic()
        while not finished and time.monotonic() - start < spell:
            tally.add(
                arena.count(range(tally.fights, min(tally.fights + size, MOST_FIGHTS)))
            )
            is_sharp = tally.margin(tally.wins[arena.party]) <= ENOUGH
            finished = tally.fights >= (LEAST_FIGHTS if is_sharp else MOST_FIGHTS)
        worked, spell = worked + time.monotonic() - start, SPELL
        finished = finished or worked > MOST_SECONDS
        answer = _summed_up(tally, encounter) | {"left_out": left_out}
        yield answer | {"finished": finished, "progress": tally.fights / MOST_FIGHTS}


def _balancing(encounter: Encounter, kind: str, seed: int) -> Iterator[Answer]:
    points, party, start = [], encounter.entrants[0].side, time.process_time()
    for count, tally in variations.curve(encounter, kind, Random(), seed, CURVE_FIGHTS):
        chance, fatal = tally.share(tally.wins[party]), tally.share(tally.fatal)
        points.append((count, chance, fatal, tally.verdict(party)))
        yield {"points": points, "finished": False}
        if time.process_time() - start > MOST_SECONDS:
            break
    yield {"points": points, "finished": True}


def answers(order: dict[str, Any]) -> Iterator[Answer]:
    try:
        encounter, seed = encounter_from(order["encounter"]), order["seed"]
        verb, _, rest = order["question"].partition(":")
        if verb == "balance":
            yield from _balancing(encounter, rest, seed)
        else:
            wanted = variations.changed(encounter, rest) if verb == "if" else encounter
            yield from _sharpening(wanted, seed)
    except Refusal as refusal:
        yield {"refusal": str(refusal), "finished": True}


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(19)
    for game in GAMES.values():
        game.base_book
    jobs: dict[str, Iterator[Answer]] = {}
    for line in sys.stdin:
        id, order, wanted = json.loads(line)
        jobs = {other: job for other, job in jobs.items() if other in wanted}
        if order:
            jobs[id] = answers(order)
        print(json.dumps(next(jobs[id])), flush=True)


if __name__ == "__main__":
    main()
