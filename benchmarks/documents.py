"""PDFs, odds and commands, against the peers."""
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from django.conf import settings

from benchmarks import inputs, report
from benchmarks.client import Browser
from benchmarks.load import wait_for_printout
from characters.models import Character
from characters.printing.documents import Order, Subject
from rpg_site.accounts.models import User
from rules import documents, files
from rules.dnet import odds
from rules.games import GAMES
from rules.generate import random_characters
from rules.legend import d100
from rules.schema import plain

Peers = dict[str, float]
# Reports a child's peak memory. Started small, so that none of ours counts as its.
MEASURE = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def command(*arguments: object) -> None:
    words = [sys.executable, "manage.py", *map(str, arguments)]
    subprocess.run(words, check=True, stdout=subprocess.DEVNULL)


def exact_odds(peers: Peers) -> None:
    works: dict[str, Callable[[], object]] = {
        "legend": partial(d100.opposed_odds, 75, 60),
        "dnet": partial(odds.task, 1, 5),
    }
    for system, work in works.items():
        report.faster(
            f"{GAMES[system].title} exact odds, uncached",
            report.median(work, 500),
            peers[f"icepool {system}"],
            "icepool",
            10,
        )


def sheets(browser: Browser, owner: int, peers: Peers) -> None:
    for system, game in GAMES.items():
        times = {}
        for label, size in inputs.SIZES.items():
            home = inputs.stored(
                owner, inputs.character(system, size)
            ).get_absolute_url()
            times[size] = report.median(partial(browser.send, f"{home}sheet.pdf"), 9)
            if size < 10:
                report.faster(
                    f"{game.title} {label}: PDF, warm and uncached",
                    times[size],
                    peers["dungeonsheets"],
                    "dungeonsheets, with starting pdftk",
                    5,
                )
        report.within(f"{game.title} hero ×10: PDF", times[10], times[1], "hero", 11)
        campaign = inputs.campaign(owner, system, 100).get_absolute_url()
        seconds = report.median(
            partial(wait_for_printout, browser, campaign, "blocks"), 1
        )
        report.within(
            f"{game.title}: 100 stat blocks, from order to PDF",
            seconds,
            peers["dungeonsheets"],
            "one dungeonsheets sheet",
            5,
        )


def _worker(kind: str, count: int) -> tuple[float, float]:
    """Seconds and megabytes."""
    made = random_characters(GAMES["legend"], count, inputs.random, {})
    subjects = (Subject(plain(sheet.character)) for sheet in made)
    order = b"".join(map(pickle.dumps, [Order(kind, [], "x"), *subjects]))
    words, peaks = [
        sys.executable,
        "-c",
        MEASURE,
        sys.executable,
        "-m",
        "characters.printing.worker",
    ], []
    seconds = report.timed(
        lambda: peaks.append(subprocess.check_output(words, input=order))
    )
    return seconds, int(peaks[0]) / 1024


def printouts() -> None:
    for kind, count in (("sheets", 20), ("blocks", 100)):
        (quick, small), (slow, large) = _worker(kind, count), _worker(kind, count * 10)
        report.within(f"Printing {count * 10:,} {kind}", slow, quick, str(count), 11)
        report.within(
            f"Printing {count * 10:,} {kind}: memory",
            large,
            small,
            str(count),
            11,
            "MB",
        )
        report.size(f"Printing {count * 10:,} {kind}: peak", large, 400)


def commands(peers: Peers) -> None:
    folder, peer = Path(settings.DATA_DIR), peers["makesheets"]
    for system, game in GAMES.items():
        for label, size in inputs.SIZES.items():
            file = folder / f"{system}-{size}.yaml"
            file.write_text(
                documents.as_yaml(files.file_data(inputs.character(system, size))),
                "utf-8",
            )
            for form in ("pdf", "json")[: 1 + (size == 1)]:
                seconds = report.median(
                    partial(
                        command, "sheet", file, "--format", form, "--output", os.devnull
                    ),
                    4,
                )
                report.faster(
                    f"{game.title} {label}: `sheet --format {form}`, cold",
                    seconds,
                    peer,
                    "makesheets",
                    2 if size < 10 and form == "pdf" else 0,
                )
        small, large = (
            report.timed(
                partial(
                    command,
                    "generate",
                    system,
                    "--count",
                    n,
                    "--output",
                    folder / f"{system}{n}",
                )
            )
            for n in (100, 1000)
        )
        report.alone(f"`generate {system}`, 100", small)
        report.within(f"`generate {system}`, 1,000", large, small, "100", 11)
    report.alone(
        "`odds`", report.median(partial(command, "odds", "dnet", 1, "--td", 5), 4)
    )
    times = {}
    for count in (100, 1000):
        owner = User.objects.create(username=f"owner{count}").username
        times[count] = [
            report.timed(
                partial(
                    command,
                    "import",
                    *(folder / f"legend{count}").iterdir(),
                    "--owner",
                    owner,
                )
            ),
            report.timed(
                partial(command, "export", "--owner", owner, "--output", folder / owner)
            ),
        ]
    for name, small, large in zip(("import", "export"), *times.values()):
        report.within(f"`{name}`, 1,000 characters", large, small, "100", 11)
    backup = folder / "all.muster"
    stored = Character.objects.count()
    seconds = report.timed(partial(command, "backup", backup))
    report.alone(f"`backup`, {stored:,} characters", seconds)
    report.within(
        "`restore --replace` of it",
        report.timed(partial(command, "restore", backup, "--replace")),
        seconds,
        "`backup`",
    )
