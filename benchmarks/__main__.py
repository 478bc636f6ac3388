import json
import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import django


def _peers() -> dict[str, float]:
    output = subprocess.run(
        [Path(".peers/bin/python").absolute(), Path("benchmarks/peers.py").resolve()],
        capture_output=True,
        check=True,
    ).stdout
    return dict(json.loads(output.splitlines()[-1]))


def _wait_for(port: int) -> None:
    for _ in range(600):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.settings"
    django.setup()
    from benchmarks import (
        between,
        documents,
        fights,
        forecasts,
        inputs,
        load,
        pages,
        report,
    )
    from benchmarks.client import Browser
    from rpg_site.accounts.models import User
    from rpg_site.operations import upkeep

    upkeep.prepare()
    if User.objects.exists():
        sys.exit(
            "The benchmark fills and replaces its database, so DATABASE_URL must name"
            " an empty one."
        )
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    peers, (user, session) = _peers(), inputs.user()
    with subprocess.Popen(
        [sys.executable, "manage.py", "serve", "--port", str(port)]
    ) as server:

        def browser() -> Browser:
            return Browser(port, session)

        def server_memory() -> None:
            peak = re.findall(
                r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text()
            )
            report.size(
                "The server's peak memory, after all of the above",
                int(peak[0]) / 1024,
                300,
            )

        parts: dict[str, Callable[[], None]] = {
            "crowding": lambda: pages.crowding(browser(), user),
            "visit": lambda: pages.first_visit(browser()),
            "characters": lambda: pages.characters(browser(), user),
            "effects": lambda: pages.effects(browser(), user),
            "history": lambda: pages.history(browser(), user),
            "campaigns": lambda: pages.campaigns(browser(), user),
            "fights": lambda: fights.moves(browser(), user),
            "tables": lambda: fights.tables(port),
            "attacks": forecasts.attacks,
            "forecast": lambda: forecasts.page(browser(), user),
            "creatures": lambda: between.creatures(browser(), user),
            "evenings": lambda: between.evenings(browser(), user),
            "odds": lambda: documents.exact_odds(peers),
            "sheets": lambda: documents.sheets(browser(), user, peers),
            "load": lambda: load.large_campaign(browser(), user),
            "memory": server_memory,
            "printouts": documents.printouts,
            "fight-commands": forecasts.commands,
            "commands": lambda: documents.commands(peers),
        }
        try:
            if not set(sys.argv[1:]) <= set(parts):
                sys.exit(f"The parts are: {' '.join(parts)}")
            _wait_for(port)
            report.head()
            for name in sys.argv[1:] or parts:
                parts[name]()
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
