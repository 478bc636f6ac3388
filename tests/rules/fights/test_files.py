"""Creature files, encounter files and the bestiary."""

from random import Random

import pytest

from rules import documents, files
from rules.dice import Roller
from rules.errors import Unreadable
from rules.fights import playing, ratings
from rules.fights.files import encounter_from, read_encounter
from rules.games import GAMES
from tests.helpers import DNET, LEGEND, derive, sample_data
from tests.rules.fights.arena import person, raw

WOLF = {"bestiary": "Wolf"}


def creature(**keys):
    data = {"format": "muster/1", "system": "legend", "name": "It", "creature": keys}
    return derive(files.character_from(data))


def spot(name, d20, part="body"):
    return {"name": name, "d20": d20, "part": part, "hit_points": 5}


def test_a_figure_that_is_left_out_follows_the_books_formulas():
    scores = {"STR": 26, "CON": 16, "SIZ": 31, "INT": 10, "POW": 9, "DEX": 16}
    shown = creature(characteristics=scores).as_json()
    assert shown["attributes"]["damage_modifier"] == "+1D12"  # STR + SIZ is 56 to 60
    assert shown["attributes"]["combat_actions"] == 3  # INT and DEX average 13
    assert shown["skills"]["Resilience"] == 32
    assert (shown["problems"], shown["todo"]) == ([], [])


def test_a_figure_that_is_given_stands():
    shown = creature(
        strike_rank=3, combat_actions=7, wears="Plate", skills={"Evade": 5}
    ).as_json()
    figures = shown["attributes"]
    assert (figures["strike_rank"], figures["combat_actions"]) == (3, 7)
    assert shown["skills"]["Evade"] == 5


@pytest.mark.parametrize(
    "keys, cause",
    [
        ({"locations": [spot("A", "1-10"), spot("B", "12-20")]}, "11"),
        ({"locations": [spot("A", "1-11"), spot("B", "11-20")]}, "11"),
        ({"body": "quadraped"}, "Quadruped"),
        ({"attacks": [{"name": "Bite", "damage": "lots"}]}, "damage"),
        ({"charactristics": {}}, "characteristics"),
    ],
)
def test_a_bad_creature_is_refused_with_the_cause(keys, cause):
    with pytest.raises(Unreadable, match=cause):
        creature(**keys)


@pytest.mark.parametrize(
    "data, cause",
    [
        (raw(WOLF, {"bestiary": "Wolff"}), "Wolf"),
        (raw(person("Ann"), person("ann")), "(?i)ann"),
        (raw(WOLF, WOLF | {"count": 200}), "200"),
        (raw(WOLF, WOLF | {"count": 10**9}), "200"),
        (raw(WOLF, WOLF) | {"sides": {"Alone": [WOLF]}}, "2 to 20 sides"),
        (raw(WOLF, WOLF, surprised=["Middle"]), "Middle"),
        (raw(WOLF, WOLF, options=["raech"]), "reach"),
        (raw(WOLF, WOLF | {"tactics": {"defence": "pray"}}), "parry"),
        (raw(WOLF, WOLF, moves=[{"by": "Wolf 1", "atack": "Wolf 2"}]), "attack"),
    ],
)
def test_a_bad_encounter_is_refused_with_the_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        encounter_from(data)


def test_an_encounter_is_read_as_people_type_it():
    text = (
        "\ufeffFormat: muster/1\r\nSystem: Legend\r\n\r\nSides:\r\n"
        "  Us: [{Bestiary: ' wolf ', Count: '2'}]\r\n  Them: [{bestiary: GOBLIN}]\r\n"
    )
    read = read_encounter("a.yaml", text.encode())
    assert [each.name for each in read.entrants] == ["Wolf 1", "Wolf 2", "Goblin"]


def test_the_bestiary_is_broad():
    beasts = LEGEND.base_book.bestiary
    sheets = [
        derive(LEGEND.new(name=name, creature=LEGEND.specimen(beast)))
        for name, beast in beasts.items()
    ]
    assert len(beasts) >= 50 and len({sheet.plan.name for sheet in sheets}) >= 8
    assert len(DNET.base_book.bestiary) >= 20


@pytest.mark.parametrize("game", GAMES.values())
def test_each_entry_rolls_differing_copies_that_survive_a_file(game):
    for name, beast in game.base_book.bestiary.items():
        rolled = [game.specimen(beast, Roller(Random(seed))) for seed in range(4)]
        assert any(copy != rolled[0] for copy in rolled), name
        made = game.new(name=name, creature=rolled[0])
        content = documents.as_yaml(files.file_data(made)).encode()
        with documents.opened("it.yaml", content) as data:
            assert (
                derive(files.character_from(data)).as_json() == derive(made).as_json()
            )


@pytest.mark.parametrize(
    "system, names", [("legend", ["Giant", "Dragon"]), ("dnet", ["River Wyrm", "Bear"])]
)
def test_published_ratings_are_what_the_engine_gives(system, names):
    """After a change to the rules or the bestiary: python -m benchmarks.ratings"""
    game, published = GAMES[system], ratings.published(system)
    assert list(published) == list(game.base_book.bestiary)
    parties = ratings.novices(game, Random())
    for name in names:
        beast = game.base_book.bestiary[name]
        assert ratings.rate(game, beast, parties, Random()) == published[name]


def test_a_weapon_that_is_named_late_does_not_take_the_shields_place():
    gear = {"Heater Shield": 1, "Dagger": 1}
    alaric = sample_data("alaric", starting_weapon="Short Spear", gear=gear)
    moves = [
        {"by": "Alaric", "attack": "Wolf", "with": weapon}
        for weapon in ("Short Spear", "Dagger")
    ]
    fight = playing.start(encounter_from(raw(alaric, WOLF, moves=moves)), None, False)
    held = fight.as_json()["fighters"]["Alaric"]["holding"]
    assert held == ["Short Spear", "Heater Shield"]
