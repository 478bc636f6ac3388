"""A careless player: random values in random fields, and any button."""
from random import Random

import pytest

from characters.exchange import exporting
from characters.kit import kit_for
from characters.models import Character
from characters.storage import creating
from rules import files
from rules.games import GAMES
from rules.generate import random_characters
from tests.characters.conftest import sheet, url
from tests.helpers import derive, read_character

ACTIONS = 6
TYPED = [
    "",
    "0",
    "1",
    "2",
    "3",
    "5",
    "12",
    "60",
    "99",
    "-4",
    "9999",
    "x",
    "Herbs",
    "a (b)",
    "3 4",
    "<i>",
    "\x00",
    "’",
]
RICH = {
    "legend": {"improvement_rolls": 500, "hero_points": 90, "coins": "50000"},
    "dnet": {"experience": 500},
}


def scribble(page, random):
    fields = [
        f
        for f in page.form().iter()
        if f.tag in ("input", "select", "textarea") and f.get("type") != "hidden"
    ]
    values = page.values()
    for field in random.sample(fields, min(len(fields), random.randint(0, 4))):
        name = field.get("name")
        if field.tag == "select":
            values[name] = [
                random.choice(list(field)).get("value"),
                *[random.choice(TYPED)] * (len(values[name]) > 1),
            ]
        elif field.get("type") == "checkbox":
            values[name] = sorted({*values.get(name, [])} ^ {field.get("value")})
        elif field.get("type") == "radio":
            values[name] = [field.get("value")]
        elif name != "dice" or random.random() < 0.2:
            values[name][-1] = random.choice(TYPED)
    return values


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", GAMES)
def test_nothing_a_player_does_breaks_a_page_or_a_file(system, seed, gm):
    random, game, kit = Random(seed), GAMES[system], kit_for(system)
    character = game.new()
    if seed % 3:
        wishes = (
            {"tier": "hero", "profession": ("Priest", "Sorcerer")[seed % 2]}
            if system == "legend"
            else {}
        )
        character = next(random_characters(game, 1, random, wishes)).character
        character = files.character_from(
            files.file_data(character) | {"play": RICH[system]}
        )
    [record] = creating.create([derive(character)], gm.user.pk, "Began")
    steps = [f"play/{step.slug}/" for step in kit.play] + [
        f"build/{step.slug}/" for step in kit.creation
    ]
    for step in steps:
        page = gm.open(url(record, step))
        for _ in range(ACTIONS):
            acts = [
                b.get("value")
                for b in page.form().iter("button")
                if b.get("name") and not b.get("data-href")
            ]
            page.submit(scribble(page, random), random.choice([None, *acts[:40]]))
            assert page.status == 200
        file = exporting.content(Character.objects.get(), "yaml")
        assert (
            derive(read_character("a.yaml", file)).as_json() == sheet(record).as_json()
        )
    assert gm.fetch(url(record, "sheet.pdf")).startswith(b"%PDF")
