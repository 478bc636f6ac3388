"""Freshly generated characters, campaigns and users."""
import json
from random import Random
from typing import Any, cast

from django.test import Client

from characters.campaigns import members
from characters.models import Campaign, Character, Revision, new_id
from characters.storage import creating
from characters.storage.terms import library
from rpg_site.accounts.models import User
from rules import files, homebrew
from rules.actions import Scene
from rules.dice import Roller
from rules.games import GAMES
from rules.generate import random_characters
from rules.homebrew import Pack
from rules.legend.play.actor import Who
from rules.legend.play.spellwork import Receive
from rules.legend.play.working import Working
from rules.legend.sheet import LegendSheet
from rules.schema import plain

random = Random()
SPELLS = (
    *("Bladesharp", "Parry", "Protection", "Strength", "Vigour", "Co-ordination"),
    *("Glamour", "Mobility", "Golden Tongue", "Understanding"),
)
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


def campaign(gm: int, system: str, npcs: int, pack: Pack | None = None) -> Campaign:
    made = Campaign(name="Benchmark", system=system)
    if pack:
        made.homebrew_json, made.homebrew_version = json.dumps(pack), new_id()
    members.found(gm, made)
    sheets = random_characters(GAMES[system], npcs, random, {}, {}, library(made).book)
    creating.create(sheets, gm, "Made", made, npc=True)
    return made


def large_pack() -> Pack:
    """Variants of the book's weapons, gear, spells and professions, to 490 KB."""
    game = GAMES["legend"]
    kinds = ("weapons", "gear", "common_spells", "divine_spells", "professions")
    pack: Pack = {kind: [] for kind in kinds}
    size = 0
    while size < 490_000:
        kind = random.choice(kinds)
        entry = plain(random.choice(list(game.base_book.shelves[kind].values())))
        entry |= {"name": f"Variant {size}", "aliases": []}
        pack[kind].append(entry)
        size += len(json.dumps(entry))
    return homebrew.read_pack(game, pack)


def enchanted(made: Any) -> Any:
    """With ten spells at work, of every kind that changes a number."""
    game = GAMES["legend"]
    scene = Scene(Roller(random), game)
    made.play.gear["Longsword"] = 1
    who = scene.enter("", cast(LegendSheet, game.derive(made)))
    for name in SPELLS:
        power = game.base_book.common_spells[name]
        working = Working(name=name, power=power, magnitude=2, strength=2, lasts=True)
        Receive(working).apply(cast(Who, who))
    return made
