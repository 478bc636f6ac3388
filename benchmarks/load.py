"""Fifty players at once, with and without a GM printing."""
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

from benchmarks import inputs, report
from benchmarks.client import Browser
from benchmarks.pages import ACTIONS

PLAYERS = 50
PAUSE = 1.0  # seconds between one player's actions, on average
QUIET_SECONDS = 12


def wait_for_printout(gm: Browser, campaign: str, kind: str) -> None:
    gm.send(f"{campaign}print/", {"kind": kind, "who": "npcs"})
    job = gm.location
    for _ in range(6000):
        if gm.send(f"{job}pulse/") == b"finished":
            gm.send(f"{job[:-1]}.pdf")
            return
        time.sleep(0.1)
    raise RuntimeError("The printout never finished")


def busy_table(gm: Browser, gm_id: int) -> None:
    campaign, updates = inputs.campaign(gm_id, "legend", 100).get_absolute_url(), []
    for number in range(PLAYERS):
        owner, session = inputs.user()
        home = inputs.stored(owner, inputs.character("legend", 0)).get_absolute_url()
        path, change = ACTIONS["legend"][("roll", "wound", "free points")[number % 3]]
        updates.append(Browser(gm.connection.port, session).action(home + path, change))

    def play(number: int, stop: threading.Event) -> list[float]:
        random, times = Random(number), []
        while not stop.wait(random.uniform(0, 2 * PAUSE)):
            times.append(report.timed(updates[number]))
        return times

    def slow_end(printing: bool) -> float:
        stop = threading.Event()
        with ThreadPoolExecutor(PLAYERS) as pool:
            players = [pool.submit(play, number, stop) for number in range(PLAYERS)]
            try:
                wait_for_printout(gm, campaign, "sheets") if printing else time.sleep(
                    QUIET_SECONDS
                )
            finally:
                stop.set()
        return statistics.quantiles(
            [t for player in players for t in player.result()], n=20
        )[-1]

    quiet = slow_end(False)
    report.within(
        "50 players while 100 sheets print: 95th percentile, no errors",
        slow_end(True),
        quiet,
        "no printing",
        5,
    )
