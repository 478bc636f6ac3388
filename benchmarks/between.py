"""Creatures in bulk, and what a campaign does between fights."""

import os
import secrets
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings

from benchmarks import inputs, pages, report
from benchmarks.client import Browser
from benchmarks.documents import command
from characters.campaigns import transfers
from characters.journal import entries
from characters.models import Campaign, JournalEntry
from rules.goods import Lot

ENTRY = "We came to the **ford** at dusk, and crossed it in the dark.\n\n" * 20
Works = Iterator[tuple[str, Callable[[], Any]]]


def _creature_times(browser: Browser, gm: int, count: int) -> dict[str, float]:
    campaign, folder = inputs.campaign(gm, "legend", 0), Path(settings.DATA_DIR)
    home, file = campaign.get_absolute_url(), folder / f"foes{count}.json"

    def make() -> None:
        for start in range(0, count, 200):
            some = min(200, count - start)
            browser.send(
                f"{home}npcs/", {"act": "foes", "beast": "Bandit", "count": some}
            )

    def download() -> None:
        file.write_bytes(browser.send(f"{home}foreign.json"))

    def sheet(*options: str) -> None:
        command("sheet", file, "--output", os.devnull, "--format", *options)

    works: dict[str, Callable[[], Any]] = {
        "quick foes, page": make,
        "Mythras JSON out, page": download,
        "Mythras JSON in, `sheet`": partial(sheet, "json"),
        "stat blocks, `sheet`": partial(sheet, "pdf", "--blocks"),
    }
    return {name: report.timed(work) for name, work in works.items()}


def creatures(browser: Browser, gm: int) -> None:
    _creature_times(browser, gm, 1)
    one, hundred, thousand = (_creature_times(browser, gm, n) for n in (1, 100, 1000))
    for name in one:
        report.alone(f"1 creature: {name}", one[name])
        report.within(f"100 creatures: {name}", hundred[name], one[name], "1")
        report.within(
            f"1,000 creatures: {name}", thousand[name], hundred[name], "100", 11
        )


def _lived_in(gm: int, size: int) -> tuple[Campaign, list[str]]:
    """At size 1: 5 characters with 200 rolls each, 50 entries and 30 things."""
    campaign = inputs.campaign(gm, "legend", 0)
    party = [
        inputs.stored(gm, inputs.character("legend", 0), campaign, 200).pk
        for _ in range(5 * size)
    ]
    for number in range(50 * size):
        entry = JournalEntry(campaign=campaign, audience="everyone", day=number)
        entries.fill(entry, f"Evening {number}", ENTRY)
        entry.save()
    found = [Lot(name=f"Trophy {number}") for number in range(30 * size)]
    transfers.make(
        campaign, gm, "Found", {transfers.STASH: [*found, Lot(count=10**8)]}
    )
    return campaign, party


def _evening(browser: Browser, gm: int, size: int) -> Works:
    campaign, party = _lived_in(gm, size)
    home = campaign.get_absolute_url()
    coins = campaign.stash.order_by("pk").values_list("key", flat=True).last()

    def post(path: str, **data: Any) -> Callable[[], Any]:
        return lambda: browser.send(
            home + path, data | {"token": secrets.token_hex(12)}
        )

    yield from pages.gets(
        browser, home, ["journal/", "journal/?q=dusk", "loot/", "log/?q=rolled"]
    )
    yield "offline list", partial(browser.send, "/offline/wanted.json")
    yield "write", post("journal/new/", title="x", text=ENTRY, audience="gm", day=1)
    yield "take", post("loot/", act=f"take:{coins}", **{f"count-{coins}": "1"})
    yield "award", post("award/", act="award", who=party, rolls=1, money=5)
    yield "downtime's preview", post("award/", act="downtime", who=party, days=7)


def evenings(browser: Browser, gm: int) -> None:
    title = "Journal, loot, awards and downtime"
    usual = pages.group(browser, title, _evening(browser, gm, 1), 0)
    large = pages.group(browser, f"{title} ×10", _evening(browser, gm, 10), 0)
    worst = max(usual, key=lambda name: large[name] / usual[name])
    report.within(
        f"{title} ×10: worst growth ({worst})", large[worst], usual[worst], "usual", 11
    )
