"""Freshly generated characters, campaigns and users."""
from random import Random
from typing import Any

from django.test import Client

from characters.campaigns import members
from characters.models import Campaign, Character, Revision
from characters.storage import creating
from rpg_site.accounts.models import User
from rules import files
from rules.games import GAMES
from rules.generate import random_characters

random = Random()
SIZES = {"novice": 0, "hero": 1, "hero ×10": 10}


def character(system: str, size: int) -> Any:
    """At size 1, years of play: 200 gains, 20 more things and a page of notes."""
    game, legend = GAMES[system], system == "legend"
    wishes = {"tier": "hero", "profession": "Priest"} if size and legend else {}
    [sheet] = random_characters(game, 1, random, wishes)
    made = sheet.character
    if not size:
        return made
    skills = [*sheet.skill_values()] if legend else [*game.base_book.skills]
    things = [f"Trophy {number}" for number in range(20 * size)]
    data = files.file_data(made) | {
        "notes": "We came to the ford at dusk, and crossed it in the dark.\n"
        * 40
        * size
    }
    gains = [{"skill": random.choice(skills)} for _ in range(200 * size)]
    if legend:
        data["advancement"] = [
            gain | {"points": 1, "how": "Improvement Rolls"} for gain in gains
        ]
        data["play"] = {
            "other_gear": dict.fromkeys(things, 1),
            "improvement_rolls": 999,
        }
    else:
        data |= {"advancement": gains, "items": things, "play": {"experience": 500_000}}
    return files.character_from(data)


def user() -> tuple[int, str]:
    """A new user's id, and their session's key."""
    person, client = User.objects.create_guest(), Client()
    client.force_login(person, "django.contrib.auth.backends.ModelBackend")
    return person.pk, str(client.session.session_key)


def stored(
    owner: int, made: Any, campaign: Campaign | None = None, history: int = 0
) -> Character:
    [record] = creating.create(
        [GAMES[made.system].derive(made)], owner, "Began", campaign
    )
    Revision.objects.bulk_create(
        Revision(
            character=record,
            number=number + 2,
            description="Rolled",
            dice="1D100: 5",
            campaign=campaign,
            before=b"x" * 900,
        )
        for number in range(history)
    )
    Character.objects.filter(pk=record.pk).update(revision=history + 1)
    return record


def campaign(gm: int, system: str, npcs: int) -> Campaign:
    made = members.found(gm, Campaign(name="Benchmark", system=system))
    creating.create(
        random_characters(GAMES[system], npcs, random, {}), gm, "Made", made, npc=True
    )
    return made
