"""Moves each campaign's box of GM's notes to its journal, as plain text."""

from typing import Any

from django.db import migrations

from characters.journal.entries import NOTES, searchable


def move_notes(apps: Any, editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("characters", model).objects.using(
            editor.connection.alias
        )

    noted = rows("Campaign").exclude(secret_notes="").values_list("pk", "secret_notes")
    for id, text in noted:
        rows("JournalEntry").create(
            campaign_id=id,
            title=NOTES,
            audience="gm",
            text=text,
            words=searchable(f"{NOTES} {text}"),
        )


class Migration(migrations.Migration):
    dependencies = [("characters", "0004_fights_and_journal")]
    operations = [migrations.RunPython(move_notes, migrations.RunPython.noop)]
