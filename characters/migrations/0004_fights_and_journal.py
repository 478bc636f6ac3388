import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import characters.models


class Migration(migrations.Migration):
    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
        ("characters", "0003_names_and_sessions"),
    ]

    operations = [
        migrations.CreateModel(
            name="Encounter",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=characters.models.new_id,
                        max_length=24,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("system", models.CharField(max_length=20)),
                ("name", models.CharField(max_length=200)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("planned", "Planned"),
                            ("running", "Running"),
                            ("ended", "Ended"),
                        ],
                        default="planned",
                        max_length=10,
                    ),
                ),
                ("revision", models.IntegerField(default=0)),
                ("updated", models.DateTimeField(default=django.utils.timezone.now)),
                ("looted", models.BooleanField(default=False)),
                (
                    "pulse",
                    models.CharField(default=characters.models.new_id, max_length=24),
                ),
                (
                    "open_pulse",
                    models.CharField(default=characters.models.new_id, max_length=24),
                ),
                ("sheets", models.TextField(blank=True)),
                ("open_sheets", models.TextField(blank=True)),
                ("plan", models.TextField()),
                ("progress", models.TextField(default="{}")),
            ],
        ),
        migrations.CreateModel(
            name="JournalEntry",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=characters.models.new_id,
                        max_length=24,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("signature", models.CharField(blank=True, max_length=200)),
                ("written", models.DateTimeField(default=django.utils.timezone.now)),
                ("day", models.IntegerField(default=1)),
                ("title", models.CharField(max_length=200)),
                (
                    "audience",
                    models.CharField(
                        choices=[
                            ("everyone", "Everyone"),
                            ("chosen", "Chosen players"),
                            ("gm", "The GM alone"),
                        ],
                        max_length=10,
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("html", models.TextField(blank=True)),
                ("words", models.TextField(blank=True)),
                ("picture_version", models.CharField(blank=True, max_length=24)),
                ("since", models.DateTimeField(null=True)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="day",
            field=models.IntegerField(default=1),
        ),
        migrations.AddField(
            model_name="campaign",
            name="evening_began",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="campaign",
            name="webhook",
            field=models.CharField(blank=True, max_length=300),
        ),
        migrations.AddField(
            model_name="campaign",
            name="webhook_fault",
            field=models.CharField(blank=True, max_length=300),
        ),
        migrations.AddField(
            model_name="campaign",
            name="webhook_topics",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="revision",
            name="days",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="character",
            name="fighting",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Handout",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="characters.journalentry",
                    ),
                ),
                ("jpeg", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Transfer",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=characters.models.new_id,
                        max_length=24,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("description", models.TextField()),
                ("stash", models.JSONField(default=list)),
                ("undone", models.BooleanField(default=False)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="transfers",
                        to="characters.campaign",
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="characters.encounter",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reader",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True,
                        primary_key=True,
                        serialize=False,
                        verbose_name="ID",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="readers",
                        to="characters.journalentry",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="journalentry",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="journal",
                to="characters.campaign",
            ),
        ),
        migrations.CreateModel(
            name="Forecast",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=characters.models.new_id,
                        max_length=24,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("question", models.CharField(max_length=250)),
                ("digest", models.CharField(max_length=16)),
                ("answer", models.JSONField(null=True)),
                ("finished", models.BooleanField(default=False)),
                ("updated", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="forecasts",
                        to="characters.encounter",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="encounter",
            name="campaign",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="encounters",
                to="characters.campaign",
            ),
        ),
        migrations.AddField(
            model_name="encounter",
            name="owner",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="encounters",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.CreateModel(
            name="ChatPost",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True,
                        primary_key=True,
                        serialize=False,
                        verbose_name="ID",
                    ),
                ),
                ("text", models.TextField()),
                ("due", models.DateTimeField(default=django.utils.timezone.now)),
                ("tries", models.IntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat_posts",
                        to="characters.campaign",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="revision",
            name="encounter",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="characters.encounter",
            ),
        ),
        migrations.AddField(
            model_name="revision",
            name="transfer",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="lines",
                to="characters.transfer",
            ),
        ),
        migrations.CreateModel(
            name="StashLot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True,
                        primary_key=True,
                        serialize=False,
                        verbose_name="ID",
                    ),
                ),
                ("key", models.CharField(max_length=16)),
                ("thing", models.JSONField()),
                ("count", models.BigIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stash",
                        to="characters.campaign",
                    ),
                ),
            ],
            options={
                "unique_together": {("campaign", "key")},
            },
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True,
                        primary_key=True,
                        serialize=False,
                        verbose_name="ID",
                    ),
                ),
                ("number", models.IntegerField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("request", models.CharField(blank=True, max_length=64)),
                ("lines", models.JSONField(default=list)),
                ("dice", models.TextField(blank=True)),
                ("secret", models.BooleanField(default=False)),
                ("deed", models.JSONField(null=True)),
                ("sheets", models.JSONField(default=dict)),
                ("before", models.BinaryField()),
                (
                    "encounter",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="characters.encounter",
                    ),
                ),
            ],
            options={
                "unique_together": {("encounter", "number")},
            },
        ),
    ]
