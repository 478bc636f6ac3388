import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import DNET, derive, problems, sample

BOW = {"name": "Bow", "kind": "archery", "impact": 6, "minimum_strength": -1}


def scout(**changes):
    return derive(sample("scout", **changes))


def test_the_scout():
    sheet = scout().as_json()
    assert sheet["attributes"] == {
        "talent_points_left": 0,
        "experience_points_left": 1,
        "unconscious": 25,
        "death": 39,
    }
    assert (
        sheet["skills"]["Stealth"],
        sheet["skills"]["Stealth (Hiding)"],
        sheet["problems"],
    ) == (5, 2, [])


@given(st.integers(0, 12), st.integers(0, 12))
def test_levels_cost_their_sum(level, specialty):
    sheet = scout(
        skills={"Medicine": {"level": level, "specialties": {"Herbs": specialty}}}
    )
    assert sheet.creation_points_left == 4 - sum(range(level + 1)) - sum(
        range(specialty + 1)
    )
    assert ("skills.Medicine (Herbs)" in problems(sheet)) == (
        specialty > 0 and level == 0
    )


def test_a_careers_spare_points_count_towards_the_next_level():
    career = {"name": "Cook", "cost": 5, "skills": {"Lore": 5}}
    trained, raised = (
        scout(homebrew={"careers": [career]}, careers=["Cook"], skills=skills)
        for skills in ({}, {"Lore": 3})
    )
    assert (trained.level("Lore"), raised.level("Lore")) == (2, 3)
    assert (trained.creation_points_left, raised.creation_points_left) == (1 - 5, 1 - 6)


@pytest.mark.parametrize(
    "changes, where",
    [
        ({"talents": {"PER": 6, "AGI": 1}}, "talents.PER"),
        ({"talents": {"STR": 1}}, "talents"),
        ({"rules": {"experience_points": 90}}, "skills"),
    ],
)
def test_broken_rules_are_placed(changes, where):
    assert problems(scout(**changes)) == [where]


def test_the_setting_is_priced_at_what_it_gives():
    book = DNET.base_book
    assert (len(book.species), len(book.cultures), len(book.careers)) == (4, 6, 12)
    assert book.species["Human"].cost == 0
    for entry in (*book.cultures.values(), *book.careers.values()):
        assert entry.cost == sum(entry.skills.values())
