"""Many players at once, while a GM does heavy work."""
import re
import statistics
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

from benchmarks import inputs, pages, report
from benchmarks.client import Browser
from characters.campaigns import members
from characters.models import Campaign

PLAYERS = 30
PAUSE = 1.0  # seconds between one player's actions, on average
LEAST_SECONDS = 10  # for which each kind of work is repeated
Work = Callable[[], object]


def wait_for_printout(gm: Browser, campaign: str, kind: str, tag: str = "") -> None:
    who = f"tag:{tag}" if tag else "npcs"
    gm.send(f"{campaign}print/", {"kind": kind, "who": who})
    job = gm.location
    for _ in range(6000):
        if gm.send(f"{job}pulse/") == b"finished":
            gm.send(f"{job[:-1]}.pdf")
            return
        time.sleep(0.1)
    raise RuntimeError("The printout never finished")


def slow_end(updates: list[Work], work: Work) -> float:
    """The players' 95th percentile while the work is done over and over."""
    stop = threading.Event()

    def play(update: Work) -> list[float]:
        random, times = Random(), []
        while not stop.wait(random.uniform(0, 2 * PAUSE)):
            times.append(report.timed(update))
        return times

    with ThreadPoolExecutor(PLAYERS) as pool:
        playing = [pool.submit(play, update) for update in updates]
        try:
            end = time.monotonic() + LEAST_SECONDS
            while time.monotonic() < end:
                work()
        finally:
            stop.set()
    return statistics.quantiles([t for p in playing for t in p.result()], n=20)[-1]


def players(port: int, campaign: Campaign) -> list[Work]:
    updates: list[Work] = []
    for number in range(PLAYERS):
        owner, session = inputs.user()
        members.admit(campaign, owner)
        record = inputs.stored(owner, inputs.character("legend", 0), campaign)
        name = ("roll", "wound", "free points")[number % 3]
        path, change = pages.ACTIONS["legend"][name]
        address = record.get_absolute_url() + path
        updates.append(Browser(port, session).action(address, change))
    return updates


def _save(gm: Browser, address: str, fields: Callable[[int], dict[str, str]]) -> None:
    """Saves a form with a new value, and agrees to its preview if it has one."""
    data = fields(inputs.random.randrange(1, 10**6))
    page = gm.send(address, data | {"act": "save"})
    if agree := re.search(rb'value="(save:\w+)"', page):
        gm.send(address, data | {"act": agree[1].decode()})
    if not gm.location:
        raise RuntimeError(f"{address} was not saved")


def large_campaign(gm: Browser, gm_id: int) -> None:
    campaign = inputs.campaign(gm_id, "legend", 2000 - PLAYERS, inputs.large_pack())
    home, title = campaign.get_absolute_url(), "500 KB pack, 2,000 characters"
    hero = inputs.stored(gm_id, inputs.character("legend", 1), campaign)
    works = (
        (name, gm.action(hero.get_absolute_url() + path, change))
        for name, (path, change) in pages.ACTIONS["legend"].items()
    )
    pages.group(gm, f"{title}: a hero's HTMX updates", works, 8)

    updates = players(gm.connection.port, campaign)
    gm.send(f"{home}npcs/", {"count": 50, "tags": "guards"})
    gm.send("/longest-lock/")
    idle = slow_end(updates, partial(time.sleep, 1))

    def spell(number: int) -> dict[str, str]:
        return {"entry.name": f"Spell {number}", "entry.magnitude": "1"}

    jobs: dict[str, Work] = {
        "saves homebrew": partial(_save, gm, f"{home}homebrew/common_spells/", spell),
        "prints": partial(wait_for_printout, gm, home, "sheets", "guards"),
        "makes 500 NPCs": partial(gm.send, f"{home}npcs/", {"count": 500}),
    }
    for name, work in jobs.items():
        row = f"{title}: {PLAYERS} players' 95th percentile while the GM {name}"
        report.within(row, slow_end(updates, work), idle, "idle GM", 3)
    longest = float(gm.send("/longest-lock/"))
    report.size(f"{title}: longest write lock", 1000 * longest, 100, "ms")
