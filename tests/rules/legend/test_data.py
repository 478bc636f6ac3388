import pytest

from rules.legend.money import SP, lead_bits
from tests.helpers import LEGEND

BOOK = LEGEND.base_book


def worth(entry):
    """Points given, with an Advanced or magical skill as 10."""
    picks = sum(
        c.count * (c.bonus + 10 * (c.column == "advanced")) for c in entry.choices
    )
    magic = 20 if getattr(entry, "magic", ()) else 0
    return (
        sum(entry.bonuses.values())
        + sum(10 + n for n in entry.grants.values())
        + picks
        + magic
    )


def test_each_culture_and_profession_adds_up():
    assert [worth(culture) for culture in BOOK.cultures.values()] == [210] * 4
    assert [worth(trade) for trade in BOOK.professions.values()] == [50] * 30


@pytest.mark.parametrize(
    "kind, count",
    {
        "common_spells": 59,
        "divine_spells": 50,
        "sorcery_spells": 35,
        "abilities": 20,
        "manoeuvres": 25,
        "materials": 7,
        "pieces": 10,
    }.items(),
)
def test_lists_are_whole(kind, count):
    assert len(BOOK.shelves[kind]) == count
    assert all(
        entry.summary for entry in BOOK.shelves[kind].values() if "spells" in kind
    )


@pytest.mark.parametrize(
    "category, count",
    {
        "Close Weapons": 34,
        "Shields": 5,
        "Ammunition": 9,
        "Clothing": 41,
        "Food and Lodging": 7,
        "Mounts and Beasts": 16,
        "Transportation": 7,
        "Riding and Animal Supplies": 12,
        "General Items": 59,
    }.items(),
)
def test_the_shop_is_whole(category, count):
    assert sum(item.category == category for item in BOOK.items.values()) == count


def test_checksums():
    close = [w for w in BOOK.weapons.values() if w.kind != "ranged"]
    assert sum(lead_bits(weapon.cost) for weapon in close) == 5315 * SP
    assert sum(any(use.range for use in w.uses) for w in BOOK.weapons.values()) == 17
    assert sum(ability.cost for ability in BOOK.abilities.values()) == 200
    ranks = [spell.rank for spell in BOOK.divine_spells.values()]
    assert [ranks.count(rank) for rank in (1, 2, 3)] == [30, 14, 6]
    sides = [(m.offensive, m.defensive) for m in BOOK.manoeuvres.values()]
    assert (
        sum(o for o, _ in sides),
        sum(d for _, d in sides),
        sides.count((True, True)),
    ) == (15, 14, 4)
    assert sum(bool(faction.skills) for faction in BOOK.factions.values()) == 3


def test_tables_cover_every_roll():
    for table in BOOK.tables.values():
        tops = [row.to for row in table.rows]
        assert tops == sorted(set(tops)) and tops[-1] == 100
    assert [
        BOOK.tables["events"].row(roll).rolls for roll in (96, 97, 98, 99, 100)
    ] == [0, 2, 2, 3, 3]


@pytest.mark.parametrize(
    "kind, stray, name",
    [
        ("skills", "Driving", "Drive"),
        ("skills", "Tracking", "Track"),
        ("styles", "Spear", "1H Spear"),
        ("professions", "warrior", "Soldier/Warrior"),
        ("common_spells", "Vigor", "Vigour"),
        ("common_spells", "Coordination", "Co-ordination"),
        ("divine_spells", "Bless", "Blessing"),
        ("abilities", "Immunity to Poison", "Poison Immunity"),
        ("manoeuvres", "Tangle", "Entangle"),
    ],
)
def test_stray_names(kind, stray, name):
    assert BOOK.shelves[kind].find(stray).name == name
