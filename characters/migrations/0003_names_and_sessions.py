"""Fills in what format 1 did not keep."""

import datetime
from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery
from django.utils import timezone


def fill_in(apps: Any, editor: Any) -> None:
    def rows(app: str, model: str) -> Any:
        return apps.get_model(app, model).objects.using(editor.connection.alias)

    name = rows("characters", "Character").filter(pk=OuterRef("character_id"))
    rolls = rows("characters", "Revision").filter(campaign__isnull=False)
    rolls.update(name=Subquery(name.values("name")))
    if rows("accounts", "User").filter(is_guest=False).exists():
        rows("characters", "Site").update_or_create(
            pk=1, defaults={"has_had_account": True}
        )
    # A session is a guest's only key, and used to lapse with the guest.
    later = timezone.now() + datetime.timedelta(days=3650)
    rows("sessions", "Session").update(expire_date=later)
    # These are kept for a day, and their PDFs were in a column that has gone.
    rows("characters", "PrintJob").delete()


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0002_play_across_sheets"),
        ("accounts", "0001_initial"),
        ("sessions", "0001_initial"),
    ]
    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
