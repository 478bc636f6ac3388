"""The commands for encounters and creatures, which need no database either."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from rules import documents, files
from rules.errors import Refusal, Unreadable
from rules.fights import files as encounters
from rules.fights import forecast, playing
from rules.fights.encounter import Encounter
from rules.games import GAMES
from rules.names import counted, listed
from rules.values import Whole

MOST_JOBS = 256
BATCH = 2000  # fights, divided by the number of fighters
_arenas: list[forecast.Arena] = []  # The one in use, which forked processes inherit.


def add_to(commands: Any) -> None:
    fight = commands.add_parser("fight", description="Plays each encounter's moves.")
    fight.add_argument("files", nargs="+", metavar="FILE", type=Path)
    fight.add_argument("--seed", metavar="S", help="rolls the dice that are not given")
    fight.add_argument(
        "--format", choices=("text", "json"), default="text", type=str.lower
    )
    fight.set_defaults(run=_fight)

    odds = commands.add_parser("forecast", description="Fights it out many times.")
    odds.add_argument("file", metavar="FILE", type=Path)
    odds.add_argument("--fights", default="10000", metavar="N")
    odds.add_argument("--seed", metavar="S", help="the same seed gives the same result")
    odds.add_argument(
        "--jobs", metavar="J", help="processes; one for each core if not given"
    )
    odds.add_argument("--json", action="store_true")
    odds.set_defaults(run=_forecast)

    bestiary = commands.add_parser("bestiary", description="Writes each entry's file.")
    bestiary.add_argument("game", choices=tuple(GAMES), type=str.lower)
    bestiary.add_argument("--output", type=Path, required=True, metavar="DIR")
    bestiary.set_defaults(run=_bestiary)


def _started(
    path: Path, encounter: Encounter, random: Random | None, telling: bool
) -> Any:
    try:
        return playing.start(encounter, random, telling)
    except Unreadable as error:
        error.file = str(path)
        raise


def _fight(options: Namespace) -> int:
    read = [(path, encounters.read_path(path)) for path in options.files]
    status, as_text = 0, options.format == "text"
    for path, encounter in read:
        random = None if options.seed is None else Random(options.seed)
        fight = _started(path, encounter, random, as_text)
        lines = [encounter.setting.name or path.name] if as_text else []
        try:
            lines.extend(playing.play(fight, encounter.moves))
        except playing.IllegalMove as error:
            print(f"{path}, {error}", file=sys.stderr)
            status = 1
        else:
            state = fight.as_json()
            lines += (
                _standing(state) if as_text else [json.dumps(state, ensure_ascii=False)]
            )
        sys.stdout.buffer.write("".join(f"{line}\n" for line in lines).encode())
    return status


def _standing(state: dict[str, Any]) -> list[str]:
    head = f"Round {state['round']}: " + (
        f"{state['winner']} wins"
        if state["winner"]
        else f"{state['turn'] or 'nobody'} to act"
    )
    return [
        "",
        head,
        *(
            f"  {name}: "
            + ", ".join(
                dict.fromkeys(
                    [
                        who["state"],
                        *who["conditions"],
                        f"{counted(who['actions_left'], 'action')} left",
                    ]
                )
            )
            for name, who in state["fighters"].items()
        ),
    ]


def _number(options: Namespace, name: str, most: int, default: int = 0) -> int:
    try:
        text = getattr(options, name)
        return default if text is None else Whole(1, most).read(text)
    except Unreadable as error:
        raise error.inside(f"--{name}")


def _forecast(options: Namespace) -> int:
    fights = _number(options, "fights", forecast.MOST_FIGHTS)
    jobs = _number(options, "jobs", MOST_JOBS, os.cpu_count() or 1)
    encounter, random = encounters.read_path(options.file), Random(options.seed)
    fighters = len(encounter.entrants)
    if fights * fighters > forecast.MOST_FIGHTER_FIGHTS:
        most = forecast.MOST_FIGHTER_FIGHTS // fighters
        raise Refusal(
            f"With {fighters} fighters, a forecast takes {most:,} fights at most."
        )
    fight = _started(options.file, encounter, random, False)
    try:
        list(playing.play(fight, encounter.moves))
    except playing.IllegalMove as error:
        print(f"{options.file}, {error}", file=sys.stderr)
        return 1
    _arenas[:] = [forecast.Arena(fight.reached(), Random(), random.getrandbits(48))]
    tally = forecast.Tally()
    for part in _counted(
        list(forecast.batches(fights, max(1, BATCH // fighters))), jobs
    ):
        tally.add(part)
        if sys.stderr.isatty():
            end = "\r\033[K" if tally.fights == fights else ""
            print(f"\r{tally.fights:,} of {fights:,} fights", end=end, file=sys.stderr)
    if options.json:
        text = json.dumps(forecast.as_json(tally, encounter), ensure_ascii=False)
    else:
        text = "\n".join(_report(tally, encounter))
    sys.stdout.buffer.write(f"{text}\n".encode())
    return 0


def _count(numbers: range) -> forecast.Tally:
    return _arenas[0].count(numbers)


def _counted(batches: list[range], jobs: int) -> Iterator[forecast.Tally]:
    import multiprocessing

    if (
        min(jobs, len(batches)) == 1
        or "fork" not in multiprocessing.get_all_start_methods()
    ):
        yield from map(_count, batches)
        return
    with multiprocessing.get_context("fork").Pool(min(jobs, len(batches))) as pool:
        yield from pool.imap_unordered(_count, batches)


def _report(tally: forecast.Tally, encounter: Encounter) -> Iterator[str]:
    sides = list(dict.fromkeys(entrant.side for entrant in encounter.entrants))
    width = max(len(entrant.name) for entrant in encounter.entrants)
    yield f"For {sides[0]}, this is {tally.verdict(sides[0])}."
    yield f"{counted(tally.fights, 'fight')}, of {tally.rounds:.1f} rounds on average"
    for side, count in [
        *((f"{s} wins", tally.wins[s]) for s in sides),
        ("Draws", tally.draws),
    ]:
        yield f"{side}: {tally.share(count):.1%} ± {100 * tally.margin(count):.1f}"
    yield f"\n{'':{width}}    Down    Dead  Harm done"
    for name in (entrant.name for entrant in encounter.entrants):
        down, dead = (tally.share(counts[name]) for counts in (tally.down, tally.dead))
        harm = tally.share(tally.harm[name])
        yield f"{name:{width}}  {down:6.1%}  {dead:6.1%}  {harm:9.1f}"
    for name, things in _arenas[0].left_out().items():
        yield f"Left out for {name}: {listed(things)}."


def _bestiary(options: Namespace) -> None:
    game, made = GAMES[options.game], []
    for beast in game.base_book.bestiary.values():
        creature = game.new(
            name=beast.name, creature=game.specimen(beast), notes=beast.summary
        )
        made.append((beast.name, documents.as_yaml(files.file_data(creature)).encode()))
    for path in files.write_new(options.output, made):
        print(path)
