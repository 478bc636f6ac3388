from math import ceil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Unreadable
from rules.legend.money import SP, coins, lead_bits
from tests.helpers import again, alaric, derive, problems, sample

SCORES = st.fixed_dictionaries(
    {n: st.integers(3, 21) for n in "STR CON SIZ INT POW DEX CHA".split()}
)


def test_alaric():
    sheet = alaric().as_json()
    assert sheet["problems"] == [] and sheet["todo"]
    assert sheet["attributes"] == {
        "combat_actions": 3,
        "damage_modifier": "+1D2",
        "strike_rank": 14,
        "magic_points": 14,
        "movement": 8,
        "hero_points": 2,
        "improvement_roll_modifier": 0,
    }
    assert list(sheet["hit_points"].values()) == [5, 7, 6, 4, 4, 5, 5]
    assert {
        "Athletics": 70,
        "Resilience": 59,
        "Spear and Shield": 80,
        "Sling": 61,
        "Dagger": 45,
        "Survival": 31,
        "Lore (The Thunderer)": 52,
        "Lore (Tactics)": 32,
        "Language (Native)": 76,
        "Common Magic": 34,
    }.items() <= sheet["skills"].items()


def test_a_number_shows_its_parts():
    assert (
        alaric().skills["Athletics"].explained()
        == "STR+DEX 25, Barbarian 10, Soldier/Warrior 5, Free points 30"
    )


def test_the_witch():
    sheet = derive(sample("witch")).as_json()
    assert sheet["problems"] == []
    assert {
        "combat_actions": 3,
        "damage_modifier": "-1D4",
        "strike_rank": 13,
        "improvement_roll_modifier": 1,
    }.items() <= sheet["attributes"].items()
    assert [sheet["hit_points"][place] for place in ("head", "chest", "left_arm")] == [
        4,
        6,
        3,
    ]
    assert {
        "Survival": 36,
        "Sorcery (The Reed Book)": 64,
        "Manipulation": 63,
        "Healing": 53,
        "Boating": 17,
        "Staff": 46,
        "Swim": 27,
        "Insight": 68,
    }.items() <= sheet["skills"].items()


@given(SCORES)
def test_attributes_follow_the_formulas(s):
    sheet = alaric(s, armour=[]).as_json()
    quickness, bulk = ceil((s["DEX"] + s["INT"]) / 2), ceil((s["CON"] + s["SIZ"]) / 5)
    assert sheet["attributes"]["combat_actions"] == ceil(quickness / 6)
    assert sheet["attributes"]["strike_rank"] == quickness
    assert sheet["attributes"]["improvement_roll_modifier"] == ceil(s["CHA"] / 6) - 2
    modifiers = "-1D8 -1D6 -1D4 -1D2 +0 +1D2 +1D4 +1D6 +1D8".split()
    assert (
        sheet["attributes"]["damage_modifier"]
        == modifiers[(s["STR"] + s["SIZ"] - 1) // 5]
    )
    assert [
        sheet["hit_points"][p] for p in ("head", "chest", "abdomen", "right_arm")
    ] == [bulk, bulk + 2, bulk + 1, max(1, bulk - 1)]
    assert sheet["skills"]["Survival"] == s["POW"] + s["CON"] + 10
    assert sheet["skills"]["Sling"] == 2 * s["DEX"] + 35


@given(SCORES)
def test_every_figure_is_the_sum_of_its_parts(scores):
    sheet = alaric(scores, play={"fatigue": "Exhausted", "hero_points": 1})
    for figure in (
        *sheet.skills.values(),
        *sheet.attributes.values(),
        *sheet.now.values(),
        sheet.load,
    ):
        assert figure.value == sum(amount for _, amount in figure.parts)


def test_a_bonus_goes_with_its_source():
    sheet = alaric()
    sheet.character.culture.name = "Civilised"
    assert again(sheet).as_json() == alaric(culture={"name": "Civilised"}).as_json()
    assert "Barbarian" not in again(sheet).skills["Athletics"].explained()
    sheet.character.culture.name = "Barbarian"
    assert again(sheet).as_json() == alaric().as_json()


@pytest.mark.parametrize(
    "changes, where",
    [
        ({"free_points": {"Athletics": 31, "Evade": 14}}, "free_points.Athletics"),
        ({"free_points": {"Evade": 16}}, "free_points"),
        ({"free_points": {"Evade": 10, "Healing": 5}}, "free_points.Healing"),
        ({"profession": {"name": "Courtier", "styles": []}}, "profession.name"),
        ({"culture": {"styles": ["Sling", "Sling", "Dagger"]}}, "culture.styles"),
        ({"common_magic": {"Bladesharp": 4, "Heal": None}}, "common_magic.Bladesharp"),
        ({"common_magic": {"Vigour": 2}}, "common_magic"),
        ({"characteristics": {"method": "points"}}, "characteristics.scores"),
        (
            {
                "connections": [
                    {"with": "A", "skill": "Sling"},
                    {"with": "a", "skill": "Evade"},
                ]
            },
            "connections.1",
        ),
        ({"connections": [{"with": "A", "skill": "Healing"}]}, "connections.0"),
        ({"rolls": {"money": 4}, "gear": {"War Horse": 1}}, "gear"),
        ({"rolls": {"money": 25}}, "rolls.money"),
        ({"age": 30}, "age"),
        ({"rules": {"skill_cap": 25}}, "free_points.Athletics"),
        ({"rules": {"free_points": 200}}, "free_points"),
        ({"rules": {"common_magic": False}}, "common_magic"),
        ({"rules": {"cultures": ["Nomad"]}}, "culture.name"),
        ({"rules": {"methods": ["points"]}}, "characteristics.method"),
        (
            {
                "rules": {"sorcery": False},
                "free_points": {"Evade": 5, "Manipulation": 10},
            },
            "free_points.Manipulation",
        ),
    ],
)
def test_broken_rules_are_placed(changes, where):
    assert where in problems(alaric(**changes))


@pytest.mark.parametrize(
    "culture, silver",
    [("Barbarian", 280), ("Civilised", 1050), ("Nomad", 350), ("Primitive", 140)],
)
def test_starting_money(culture, silver):
    assert (
        alaric(culture={"name": culture}, rolls={"money": 14}).money.value
        == silver * SP
    )


def test_a_house_rule_flags_a_novice_and_does_not_promote_him():
    sheet = alaric(rules={"tier": "veteran"})
    assert (problems(sheet), sheet.attributes["hero_points"].value) == (["tier"], 2)


def test_experience_lifts_the_cap():
    assert (
        problems(alaric(tier="seasoned", age=30, free_points={"Athletics": 60})) == []
    )


def test_only_the_best_armour_on_a_location_counts():
    layers = [
        {"piece": "Hauberk", "material": m, "gift": True}
        for m in ("Hard Leather", "Chainmail")
    ]
    sheet = alaric(armour=layers)
    assert (
        sheet.body["chest"].armour.value,
        sheet.attributes["strike_rank"].value,
    ) == (5, 15 - 2)


@pytest.mark.parametrize(
    "text", ["1,200", "1 200", "1200 sp", " 60 GC ", "1,199 SP 10 CP"]
)
def test_money_as_typed(text):
    assert lead_bits(text) == 1200 * SP


@pytest.mark.parametrize("text", ["1.200", "1,20", "12 groats", "1e9"])
def test_unclear_money_is_refused(text):
    with pytest.raises(Unreadable):
        lead_bits(text)


@given(st.integers(-(10**9), 10**9))
def test_money_reads_back(amount):
    assert lead_bits(coins(amount)) == amount
