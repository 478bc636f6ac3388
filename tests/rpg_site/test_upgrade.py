"""Characters that went to and fro between Build and Play under format 1."""
import json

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
