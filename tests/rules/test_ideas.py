"""Archetypes, suggestions and advice."""

from random import Random

import pytest

from rules.dice import Roller
from rules.games import GAMES
from rules.generate import random_characters, suggest
from rules.schema import plain
from tests.helpers import DNET, LEGEND, alaric, derive

IDEAS = [(game, name) for game in GAMES.values() for name in game.base_book.archetypes]


def made(game, name, count=4):
    return list(random_characters(game, count, Random(name), {"archetype": name}))


def advice(sheet):
    return " ".join(issue.message for issue in GAMES[sheet.system].advice(sheet))


@pytest.mark.parametrize("game, name", IDEAS, ids=[name for _, name in IDEAS])
def test_an_archetype_is_finished_legal_and_equipped(game, name):
    for sheet in made(game, name):
        assert (sheet.problems, sheet.todo, advice(sheet)) == ([], [], "")


def test_an_archetype_is_what_it_says():
    for sheet in made(LEGEND, "archer"):
        assert sheet.skills["Bow"].value >= 60 and sheet.armour
        assert {"Short Bow", "Arrow, Bodkin"} <= set(sheet.possessions)
    for sheet in made(LEGEND, "Sorcerer"):
        assert "Wrack" in [spell.name for spell in sheet.spells]
    for sheet in made(DNET, "Archer"):
        assert sheet.attacks[0].weapon.name == "Longbow"
        assert sheet.level("Combat, Ranged") >= 4


def test_a_suggestion_changes_only_what_is_asked_for():
    character = LEGEND.new(name="Oda")
    wanted = {"culture"}.__contains__
    assert suggest(LEGEND, character, Roller(Random(1)), wanted)
    assert set(plain(character)) - set(plain(LEGEND.new(name="Oda"))) == {"culture"}
    assert not suggest(LEGEND, character, Roller(Random(2)), wanted)


def test_legend_advice():
    [archer] = made(LEGEND, "Archer", 1)
    character = archer.character
    del character.gear["Arrow, Bodkin"]
    assert "Short Bow has nothing to shoot" in advice(derive(character))
    character.starting_weapon, character.gear, character.armour = "Short Spear", {}, []
    assert "and no weapon for it, such as a Short Bow" in advice(derive(character))
    assert "SP and no armour" in advice(derive(character))
    assert "Evade is only" in advice(alaric({"DEX": 3}))
    assert "Evade" not in advice(alaric())


def test_dragonnet_advice():
    character = made(DNET, "Scout", 1)[0].character
    character.armour, character.weapons[0].minimum_strength = [], 9
    told = advice(derive(character))
    assert "no armour" in told and "needs STR +9" in told
