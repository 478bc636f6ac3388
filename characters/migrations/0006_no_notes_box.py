"""Apart from the move, since PostgreSQL alters no table with rows still pending."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_notes_to_journal")]
    operations = [migrations.RemoveField("campaign", "secret_notes")]
