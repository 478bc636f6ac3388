import pytest

from rules.errors import Refusal
from rules.legend.money import SP
from rules.legend.play import learning
from tests.helpers import again, alaric, derive, dice, sample


def with_sling(value):
    return alaric(
        play={"improvement_rolls": 1},
        advancement=[{"skill": "Sling", "points": value - 61}],
    )


@pytest.mark.parametrize(
    "skill, faces, after",
    [
        (35, (29, 3), 39),
        (35, (19,), 36),
        (153, (94, 1), 155),
        (153, (92, 1), 155),
        (203, (43,), 204),
    ],
)
def test_improvement_rolls(skill, faces, after):
    sheet = with_sling(skill)
    learning.improve(sheet, dice(*faces), "Sling")
    assert again(sheet).skills["Sling"].value == after
    with pytest.raises(Refusal, match="you have 0"):
        learning.improve(again(sheet), dice(), "Sling")


def test_gains_are_their_own_parts_and_leave_creation_alone():
    sheet = alaric({"CHA": 5}, play={"improvement_rolls": 5})
    learning.raise_characteristic(sheet, "CHA")
    after = again(sheet)
    assert after.characteristics["CHA"].parts == [
        ("Entered", 5),
        ("Improvement Rolls", 1),
    ]
    assert (
        after.character.play.improvement_rolls,
        after.skills["Influence"].value,
        after.problems,
    ) == (0, 12, [])


def test_training():
    sheet = alaric(rolls={"money": 10})
    learning.train(sheet, dice(92), "Dance", 60, 50)
    assert (again(sheet).skills["Dance"].value, again(sheet).purse) == (32, "150 SP")
    with pytest.raises(Refusal, match="Use an Improvement Roll"):
        learning.train(again(sheet), dice(), "Dance", 60, 50)


def test_fees_and_time():
    book = "Sorcery (The Reed Book)"
    witch = derive(sample("witch", advancement=[{"skill": book, "points": 10}]))
    assert learning.training_price(witch, book, 85) == 885 * SP
    assert learning.days_to_learn(70) == 21


def test_ageing():
    sheet = alaric(advancement=[{"years": 29}])
    assert [
        learning.ageing_test(sheet, skill, 50).value
        for skill in ("Resilience", "Persistence")
    ] == [49, 48]
    learning.grow_older(sheet, dice(90, 1, 2, 10))
    assert (again(sheet).age, again(sheet).scores["STR"]) == (50, 10)
