import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dnet import play, tasks
from rules.errors import Refusal
from tests.helpers import DNET, again, derive, dice, problems, sample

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


def test_attack_and_damage():
    [bow] = scout(weapons=[BOW]).attacks
    assert (bow.total.value, bow.damage.value) == (4 + 6 + 4, 6 + 0 + 1)
    assert play.attack(bow, tasks.Task(14, 15), dice(5, 4), False).endswith("Damage 7")
    assert [tasks.action_modifier(actions) for actions in (1, 2, 3, 4)] == [
        5,
        0,
        -5,
        -10,
    ]


@pytest.mark.parametrize(
    "damage, state", [(27, "awake"), (28, "unconscious"), (42, "dead")]
)
def test_injury_calls_for_both_checks(damage, state):
    sheet = scout(armour=[{"name": "Jack", "resistance": 2}])
    play.injure(sheet, dice(5, 5, 5, 5), damage)
    assert (sheet.character.play.injury, sheet.character.play.state) == (
        damage - 2,
        state,
    )


def test_treatment_heals_its_margin_but_not_the_dead():
    sheet = scout(play={"injury": 8})
    play.treat(sheet, dice(9, 2), 2)
    assert sheet.character.play.injury == 8 - (7 + 2 + 2 - 8)
    with pytest.raises(Refusal, match="dead"):
        play.treat(scout(play={"injury": 8, "state": "dead"}), dice(9, 2), 2)


def test_advancement_costs():
    sheet = scout(play={"experience": 20})
    play.raise_skill(sheet, "Stealth")
    play.raise_talent(again(sheet), "INT")
    after = again(sheet)
    assert (
        after.level("Stealth"),
        after.talents["INT"].value,
        after.attributes["experience_points_left"].value,
    ) == (6, 2, 21 - 6 - 12)
    with pytest.raises(Refusal, match="you have 3"):
        play.raise_skill(after, "Stealth")


def test_wear_never_lands_on_a_namesake():
    sheet = scout(weapons=[BOW, BOW])
    with pytest.raises(Refusal, match="name of its own"):
        play.check_quality(sheet, dice(5), sheet.gear[0], "quality")
