import json
from random import Random

import pytest

from rules import documents, files
from rules.errors import Unreadable
from rules.generate import random_characters
from tests.helpers import LEGEND, alaric, derive

SPEAR = {
    "name": "Spear", "damage": "1d8+1", "ap": 4, "hp": 5, "size": "C", "reach": "L",
    "add_damage_modifier": True, "effects": "Impale, Set", "range": None,
    "type": "1h-melee",
}  # fmt: skip
NEWT = {
    "name": "Newt",
    "cult_rank": "None",
    "stats": [{"STR": 12}, {"INS": 9}, {"SIZ": 14}],
    "skills": [{"Endurance:": 51}, {"Willpower": 33}, {"Locale": 20}, {"Conceal": 17}],
    "folk_spells": ["Bladesharp", "Witchsight"],
    "hit_locations": [
        {"name": "Tail", "range": "01-05", "hp": 4, "ap": 1},
        {"name": "Chest", "range": "06-16", "hp": 7, "ap": 2},
        {"name": "Right Arm", "range": "17", "hp": 3, "ap": 0},
        {"name": "Head", "range": "18-20", "hp": 5, "ap": 3},
    ],
    "combat_styles": [
        {"name": "Hunter", "value": 44, "weapons": [SPEAR]},
        {
            "name": "Guard",
            "value": 61,
            "weapons": [SPEAR, SPEAR | {"type": "ranged", "range": "10/15/30"}],
        },
    ],
    "attributes": {
        "action_points": 3,
        "damage_modifier": "+1d2",
        "magic_points": 8,
        "strike_rank": "6(11-5)",
        "movement": "20' (40 ft flying)",
    },
    "spirits": [{"name": "Marsh light"}],
    "mood": "sullen",
}


def read(*creatures):
    with documents.opened("x.json", json.dumps(creatures).encode()) as raw:
        return [
            (derive(character), remark)
            for character, remark in files.characters_from(raw)
        ]


def test_figures_stand_as_given_and_the_rest_goes_into_the_notes():
    [(sheet, remark)] = read(NEWT)
    data = sheet.as_json()
    assert data["characteristics"] == {"STR": 12, "SIZ": 14, "INT": 9}
    assert [
        data["attributes"][n] for n in ("combat_actions", "strike_rank", "movement")
    ] == [3, 6, 6]
    assert [
        data["skills"][n]
        for n in ("Resilience", "Persistence", "Lore (Regional)", "Conceal")
    ] == [51, 33, 20, 17]
    assert data["hit_points"] == {"tail": 4, "chest": 7, "right_arm": 3, "head": 5}
    assert [place.part for place in sheet.body.values()] == [
        "limb",
        "body",
        "arm",
        "head",
    ]
    assert data["attacks"][:2] == [
        {"name": "Spear", "skill": 61, "damage": "1D8+1+1D2"},
        {"name": "Spear, thrown", "skill": 61, "damage": "1D8+1+1D2"},
    ]
    assert (sheet.attacks[0].use.size, sheet.attacks[1].use.range) == ("E", "15")
    assert (data["spells"], sheet.character.creature.flies) == (["Bladesharp 1"], 12)
    for word in ("Witchsight", "Marsh light", "sullen", "Set"):
        assert word in sheet.character.notes
    assert "Spirits" in remark


def test_a_creature_with_no_weapon_fights_unarmed():
    [(sheet, _)] = read(
        NEWT | {"combat_styles": [{"name": "x", "value": 41, "weapons": []}]}
    )
    assert [(a.name, a.skill.value) for a in sheet.attacks] == [("Unarmed", 41)]


@pytest.mark.parametrize(
    "path, value, message",
    [
        (
            ("hit_locations", 0, "hp"),
            "lots",
            "Newt.hit_locations.Tail.hp: “lots” is not",
        ),
        (
            ("hit_locations", 0, "range"),
            "02-05",
            "Newt.hit_locations: The D20 ranges leave out 1",
        ),
        (("attributes", "strike_rank"), "fast", "Newt.attributes.strike_rank"),
        (
            ("combat_styles", 0, "weapons", 0, "damage"),
            "big",
            "Hunter.weapons.Spear.damage",
        ),
        (("stats",), "strong", "Newt.stats: A list"),
        (("name",), None, "“name” is missing"),
    ],
)
def test_a_bad_file_names_the_creature_the_key_and_the_cause(path, value, message):
    holder = bad = json.loads(json.dumps(NEWT))
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    with pytest.raises(Unreadable, match=message):
        read(bad)


def figures(sheet):
    data = sheet.as_json()
    wanted = ("characteristics", "hit_points", "armour_points", "skills", "attacks")
    attributes = (
        "combat_actions",
        "strike_rank",
        "damage_modifier",
        "magic_points",
        "movement",
    )
    found = {name: data[name] for name in wanted} | {
        n: data["attributes"][n] for n in attributes
    }
    found["attacks"] = sorted(map(str, found["attacks"]))
    return found | {"spells": sorted(data["spells"])}


def test_what_is_written_reads_back_with_the_same_figures():
    beasts = [
        derive(LEGEND.new(name=name, creature=LEGEND.specimen(beast)))
        for name, beast in LEGEND.base_book.bestiary.items()
    ]
    for sheet in [
        alaric(),
        *beasts,
        *random_characters(LEGEND, 30, Random(1), {"tier": "hero"}),
    ]:
        written = LEGEND.write_foreign(sheet)
        [(again, _)] = read(written)
        assert figures(again) == figures(sheet), sheet.name
        assert {
            "Undead",
            "Fear",
            "Flight",
        } & sheet.traits().keys() <= again.traits().keys()


def test_every_key_is_written_as_the_importers_expect():
    written = LEGEND.write_foreign(alaric())
    lists = (
        "stats skills folk_spells theism_spells sorcery_spells mysticism_spells"
        " hit_locations combat_styles features cults spirits"
    )
    assert all(isinstance(written[name], list) for name in lists.split())
    assert (written["cult_rank"], written["hit_locations"][0]["range"]) == (
        "None",
        "01-03",
    )
    assert isinstance(written["attributes"]["strike_rank"], str)
    assert {"Endurance", "Willpower", "Folk Magic"} <= {
        n for s in written["skills"] for n in s
    }


def test_a_shields_action_comes_back():
    beast = LEGEND.base_book.bestiary["Soldier"]
    sheet = derive(LEGEND.new(name="Soldier", creature=LEGEND.specimen(beast)))
    [(back, _)] = files.characters_from([LEGEND.write_foreign(sheet)])
    assert derive(back).actions_text() == sheet.actions_text()
    assert sheet.actions_text().endswith("+1")
