from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import documents, files, homebrew
from rules.dice import Roller
from rules.errors import Refusal, Unreadable
from rules.generate import random_characters
from tests.helpers import DNET, LEGEND, alaric, derive, problems, read_character, sample

BOOK = LEGEND.base_book
RANGER = {
    "name": "Ranger",
    "bonuses": {"Stealth": 10},
    "choices": [
        {
            "column": "advanced",
            "count": 2,
            "options": ["Track", "Healing", "Boating", "Disguise"],
        }
    ],
}
HOUSE_RULES = st.fixed_dictionaries(
    {},
    optional={
        "tier": st.sampled_from(list(BOOK.tiers)),
        "methods": st.lists(
            st.sampled_from(["roll", "assign", "points", "entered"]), max_size=2
        ),
        "free_points": st.integers(0, 500),
        "skill_cap": st.integers(10, 60),
        "common_magic": st.booleans(),
        "sorcery": st.booleans(),
        "divine_magic": st.booleans(),
        "cultures": st.lists(st.sampled_from(list(BOOK.cultures)), max_size=2),
        "money": st.just({"Barbarian": 0, "Civilised": 500}),
    },
)


def assert_finished_and_legal(game, seed, wishes, rules=None, pack=None):
    [made] = random_characters(
        game, 1, Random(seed), wishes, rules, game.book_of(pack) if pack else None
    )
    character = made.character
    sheet = derive(
        read_character("a.yaml", documents.as_yaml(files.file_data(character)).encode())
    )
    assert (sheet.problems, sheet.todo) == ([], [])
    return sheet


@given(st.integers(), HOUSE_RULES)
def test_legend_characters_keep_the_house_rules(seed, rules):
    assert_finished_and_legal(LEGEND, seed, {}, rules)


@given(st.integers(), st.integers(0, 30), st.integers(60, 400), st.integers(3, 8))
def test_dnet_characters_keep_the_house_rules(seed, talents, experience, highest):
    rules = {
        "talent_points": talents,
        "experience_points": experience,
        "highest_talent": highest,
    }
    assert_finished_and_legal(DNET, seed, {}, rules)


@pytest.mark.parametrize("profession", BOOK.professions)
def test_every_profession_at_every_tier(profession):
    for tier in BOOK.tiers:
        sheet = assert_finished_and_legal(
            LEGEND, tier, {"profession": profession, "tier": tier}
        )
        assert (sheet.character.profession.name, sheet.tier.name) == (profession, tier)


def test_soldiers_are_good_with_what_they_carry_and_not_alike():
    sheets = [
        s for s in random_characters(LEGEND, 100, Random(1), {"profession": "Soldier"})
    ]
    assert all(
        sheet.attacks[0].weapon and sheet.attacks[0].skill.value >= 50
        for sheet in sheets
    )
    assert len({sheet.name for sheet in sheets}) == 100
    assert Counter(sheet.attacks[0].name for sheet in sheets).most_common(1)[0][1] < 30


def test_a_seed_repeats():
    first, second = (
        [s.character for s in random_characters(LEGEND, 5, Random("x"), {})]
        for _ in "12"
    )
    assert first == second


def test_impossible_wishes_are_refused():
    with pytest.raises(Refusal, match="Courtier"):
        list(
            random_characters(
                LEGEND, 1, Random(0), {"culture": "Primitive", "profession": "Courtier"}
            )
        )


def test_finishing_keeps_the_players_choices():
    character = sample("alaric")
    LEGEND.finish(character, Roller(Random(0)), {})
    sheet = derive(character)
    assert (sheet.todo, sheet.problems, sheet.skill_values()) == (
        [],
        [],
        alaric().skill_values(),
    )


def test_finishing_clears_picks_that_no_longer_fit():
    character = sample("alaric", profession={"name": "Farmer"})
    LEGEND.finish(character, Roller(Random(0)), {})
    assert (derive(character).problems, character.profession.styles) == ([], [])


def test_a_homebrew_choice_builds_validates_and_generates():
    pack = homebrew.read_pack(LEGEND, {"professions": [RANGER]})

    def ranger(*picks):
        return alaric(
            homebrew=pack,
            profession={"name": "Ranger", "styles": [], "advanced": list(picks)},
        )

    assert (
        problems(ranger("Track", "Healing")) == []
        and ranger("Track", "Healing").skills["Healing"].value == 30
    )
    assert (
        problems(ranger("Track", "Oratory"))
        == problems(ranger("Track", "Healing", "Boating"))
        == ["profession.advanced"]
    )
    sheet = assert_finished_and_legal(LEGEND, 0, {"profession": "Ranger"}, pack=pack)
    assert len(sheet.character.profession.advanced) == 2


def test_a_homebrew_error_names_the_entry():
    with pytest.raises(Unreadable, match="Ranger.*Stelth.*Did you mean Stealth"):
        homebrew.read_pack(
            LEGEND, {"professions": [RANGER | {"bonuses": {"Stelth": 5}}]}
        )
