"""What earlier formats stored, beyond plain characters."""
import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.helpers import SAMPLES
from tests.installation import DATABASES, Installation, Visitor

PLAYED = SAMPLES / "format-1" / "played"
BELONGINGS = """
import json
from characters.models import Character
from characters.storage.documents import sheet_of
found = {}
for record in Character.objects.all():
    sheet = sheet_of(record)
    found[record.name] = {
        "url": record.get_absolute_url(),
        "purse": sheet.purse,
        "things": {name: owned.count for name, owned in sheet.possessions.items()},
        "armour": sorted(piece.name for piece in sheet.armour),
        "ap": sheet.as_json()["armour_points"],
    }
print(json.dumps(found))
"""


@pytest.mark.parametrize("database", DATABASES)
def test_purses_and_belongings_are_as_they_were_and_old_lines_undo(tmp_path, database):
    recorded = json.loads((PLAYED / "belongings.json").read_text())
    muster = Installation(tmp_path / "data", database)
    muster.run("restore", PLAYED / "backup.muster")

    def assert_as(moment):
        found = json.loads(muster.python(BELONGINGS))
        addresses = [facts.pop("url") for facts in found.values()]
        assert found == {name: facts[moment] for name, facts in recorded.items()}
        return addresses

    with muster.serving():
        ann, addresses = Visitor(muster).sign_in(), assert_as("now")
        for address in addresses:
            ann.open(f"{address}build/details/").submit({"notes": "Saved anew"})
        assert_as("now")
        for address in addresses:
            history = ann.open(f"{address}history/").undo_latest()
            assert "Undid: Spent 5 SP" in history.undo_latest().text
        assert_as("undone")


TABLE = """
import json
from characters.fights.bouts import Bout
from characters.models import *
fights = [Bout(row) for row in Encounter.objects.all()]
entries = JournalEntry.objects.order_by("written")
print(json.dumps({
    "journal": list(entries.values_list("audience", "text")),
    "stash": sorted(StashLot.objects.values_list("count", flat=True)),
    "fights": [[b.fight.as_json(), b.pending["question"]["who"]] for b in fights],
}))
"""


@pytest.mark.parametrize("database", DATABASES)
def test_the_gms_notes_move_to_the_journal(tmp_path, database):
    sample = shutil.copy(SAMPLES / "format-1" / "backup.muster", tmp_path)
    notes = "# The *lich* <b>\n\n  wakes. " * 9000
    with closing(sqlite3.connect(sample)) as file, file:
        file.execute("UPDATE characters_campaign SET secret_notes = ?", [notes])
    muster = Installation(tmp_path / "data", database)
    muster.run("restore", sample)
    assert json.loads(muster.python(TABLE))["journal"] == [["gm", notes]]


@pytest.mark.parametrize("database", DATABASES)
def test_a_fight_in_mid_exchange_a_journal_and_a_stash_open(tmp_path, database):
    sample, muster = SAMPLES / "format-2", Installation(tmp_path / "data", database)
    state = json.loads((sample / "table" / "state.json").read_text())
    from_file = muster.run(
        "fight", sample / "table" / "encounter.yaml", "--format", "json"
    )
    assert json.loads(from_file.stdout) == state
    muster.run("restore", sample / "backup.muster")
    found = json.loads(muster.python(TABLE))
    assert found["fights"] == [[state, "Alaric"]] and found["stash"] == [1, 150]
    assert found["journal"][-1] == ["everyone", "We crossed **at dusk**."]
