"""The forecast: its time for an attack, its command, and its page."""

import time
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from django.conf import settings

from benchmarks import fights, inputs, load, report
from benchmarks.client import Browser
from benchmarks.documents import command
from rules import documents, files
from rules.fights.files import encounter_from
from rules.fights.forecast import Arena
from rules.games import GAMES
from rules.generate import random_characters

WARRIOR = {"profession": "Soldier/Warrior"}
Side = list[dict[str, Any]]


def _side(system: str, count: int, wishes: dict[str, str]) -> Side:
    made = random_characters(GAMES[system], count, inputs.random, wishes)
    return [
        files.file_data(sheet.character) | {"name": f"Fighter {inputs.random.random()}"}
        for sheet in made
    ]


def _file(system: str, left: Side, right: Side) -> dict[str, Any]:
    return {"format": "muster/1", "system": system, "sides": {"A": left, "B": right}}


def _even(system: str, count: int, wishes: dict[str, str]) -> dict[str, Any]:
    return _file(system, _side(system, count, wishes), _side(system, count, wishes))


def _one_call() -> float:
    random, start = Random(), time.perf_counter()
    for _ in range(100_000):
        random.randint(1, 100)
    return (time.perf_counter() - start) / 100_000


def attacks() -> None:
    """The peer, DnD-battler, takes 62 calls' time."""
    monsters = [{"bestiary": name} for name in ("Troll", "Giant Spider", "Harpy")]
    line_ups = {
        "4 warriors a side": lambda: _even("legend", 4, WARRIOR),
        "1 warrior a side": lambda: _even("legend", 1, WARRIOR),
        "20 warriors a side": lambda: _even("legend", 20, WARRIOR),
        "100 warriors a side": lambda: _even("legend", 100, WARRIOR),
        "4 priests a side": lambda: _even("legend", 4, {"archetype": "Priest"}),
        "4 warriors and 3 monsters": lambda: _file(
            "legend", _side("legend", 4, WARRIOR), monsters
        ),
        "DragonNet, 4 soldiers a side": lambda: _even("dnet", 4, {"career": "Soldier"}),
    }
    for name, line_up in line_ups.items():
        seconds, count, calls = 0.0, 0, []
        for _ in range(8):
            encounter = encounter_from(line_up())
            arena = Arena(encounter, Random(), inputs.random.getrandbits(32))
            start = time.perf_counter()
            count += arena.count(range(4000 // len(encounter.entrants))).attacks
            seconds += time.perf_counter() - start
            calls.append(_one_call())
        goal = 31 if name == "4 warriors a side" else 0
        title = f"Forecast, {name}: 1,000 attacks"
        base = 1000 * sum(calls) / len(calls)
        report.within(
            title, 1000 * seconds / count, base, "1,000 calls of randint", goal
        )


def commands() -> None:
    file = Path(settings.DATA_DIR) / "warriors.yaml"
    file.write_text(documents.as_yaml(_even("legend", 4, WARRIOR)), "utf-8")
    one, two = (
        report.timed(partial(command, "forecast", file, "--jobs", j)) for j in (1, 2)
    )
    report.alone("`forecast`, 10,000 fights of 4 a side", one)
    report.within("`forecast --jobs 2`", two, one, "one job")
    report.alone("`fight`, cold", report.median(partial(command, "fight", file), 3))


def _wait_for(browser: Browser, address: str, wanted: bytes, unwanted: bytes) -> None:
    while wanted not in (page := browser.send(address)) or unwanted in page:
        time.sleep(0.1)


def page(browser: Browser, gm: int) -> None:
    def plan() -> str:
        return f"{fights.planned(gm, 'legend', 8, [gm]).get_absolute_url()}plan/"

    def sharpen(address: str) -> None:
        _wait_for(browser, address, b"verdict-word", b"so far")

    sharpen(plan())
    address = plan()
    first = report.timed(partial(_wait_for, browser, address, b"verdict-word", b"\0"))
    report.size("Forecast page, 4 a side: the first answer", 1000 * first, 1000, "ms")
    rest = report.timed(partial(sharpen, address))
    report.alone("Forecast page, 4 a side: to ±1 point", first + rest)

    updates = load.players(browser.connection.port, inputs.campaign(gm, "legend", 0))
    idle = load.slow_end(updates, partial(time.sleep, 1))
    waiting = [plan() for _ in range(30)]
    busy = load.slow_end(updates, lambda: sharpen(waiting.pop()))
    title = f"{load.PLAYERS} players' 95th percentile while the GM forecasts"
    report.within(title, busy, idle, "idle GM", 3)
