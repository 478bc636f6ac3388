"""Times the peers. This runs in their own environment, and prints JSON."""
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

WIZARD = """
dungeonsheets_version = "0.18.0"
name, player_name, race, background = "Ilse", "Ann", "High Elf", "Sage"
classes, levels, subclasses = ["Wizard"], [3], ["School of Evocation"]
strength, dexterity, constitution = 8, 14, 13
intelligence, wisdom, charisma = 16, 12, 10
hp_max, weapons, skill_proficiencies = 17, ["dagger"], ["arcana", "history"]
spells = spells_prepared = ["magic missile", "shield", "light", "sleep"]
"""


def median(work: Callable[[], Any], runs: int) -> float:
    times = []
    for _ in range(runs + 1):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def main() -> None:
    import icepool
    from dungeonsheets.make_sheets import make_sheet

    def contest(mine: int, theirs: int) -> int:
        ours = (mine <= 8, mine <= 75, mine), (theirs <= 6, theirs <= 60, theirs)
        return (1 if ours[0] >= ours[1] else -1) if mine <= 75 or theirs <= 60 else 0

    def open_ended() -> Any:
        die = icepool.Die(range(1, 11)).explode()
        return (die - die + 1 >= 5).mean()

    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("ilse.py").write_text(WIZARD)
        command = [str(Path(sys.executable).with_name("makesheets")), "ilse.py"]
        times = {
            "dungeonsheets": median(lambda: make_sheet(Path("ilse.py")), 5),
            "makesheets": median(
                lambda: subprocess.run(command, check=True, capture_output=True), 5
            ),
            "icepool legend": median(
                lambda: icepool.apply(contest, icepool.d(100), icepool.d(100)), 15
            ),
            "icepool dnet": median(open_ended, 15),
        }
    print(json.dumps(times))


if __name__ == "__main__":
    main()
