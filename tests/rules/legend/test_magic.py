import pytest

from rules.errors import Refusal
from rules.legend.play import casting, mysteries
from tests.helpers import again, alaric, derive, dice, sample

PACT, CULT = "Pact (The Thunderer)", "Cult of the Thunderer"


def initiate():
    sheet = alaric(play={"improvement_rolls": 10})
    mysteries.dedicate(sheet, "The Thunderer", 4)
    for _ in range(2):
        mysteries.promote(again(sheet), CULT)
    for spell in ("Shield", "Lightning Strike"):
        mysteries.learn_divine(again(sheet), PACT, spell)
    return again(sheet)


def spell(sheet, name):
    return next(known for known in sheet.spells if known.name == name)


@pytest.mark.parametrize("roll, cost", [(1, 1), (30, 2), (60, 1), (100, 2)])
def test_common_magic_costs(roll, cost):
    sheet = alaric()
    casting.cast_common(sheet, dice(roll), spell(sheet, "Bladesharp"), 2)
    assert again(sheet).now["magic_points"].value == 14 - cost


def test_no_casting_without_the_points():
    sheet = alaric(play={"magic_points_spent": 13})
    with pytest.raises(Refusal, match="you have 1"):
        casting.cast_common(sheet, dice(1), spell(sheet, "Bladesharp"), 2)


def test_learning_common_magic():
    sheet = alaric(play={"improvement_rolls": 9})
    with pytest.raises(Refusal, match="Magnitude 6 at most"):
        mysteries.learn_common(sheet, "Bladesharp", 7)
    mysteries.learn_common(sheet, "Bladesharp", 4)
    assert (
        sheet.character.play.improvement_rolls,
        spell(again(sheet), "Bladesharp").magnitude,
    ) == (7, 4)


def test_alarics_pact():
    sheet = initiate()
    assert (
        sheet.skills[PACT].value,
        sheet.attributes["magic_points"].value,
        spell(sheet, "Shield").magnitude,
    ) == (14, 10, 2)
    with pytest.raises(Refusal, match="4 POW at most"):
        mysteries.dedicate(sheet, "The Thunderer", 1)
    with pytest.raises(Refusal, match="teaches only"):
        mysteries.learn_divine(sheet, PACT, "Absorption")


@pytest.mark.parametrize("roll, still_spent", [(1, 0), (14, 1), (15, 2)])
def test_regaining_divine_spells(roll, still_spent):
    sheet = initiate()
    for name in ("Shield", "Lightning Strike"):
        casting.cast_divine(sheet, dice(40), spell(sheet, name))
    sheet = again(sheet)
    casting.regain_divine(sheet, dice(roll), spell(sheet, "Shield"))
    assert sum(known.spent for known in again(sheet).spells) == still_spent


def test_leaving_a_cult_ends_its_pact():
    sheet = initiate()
    mysteries.leave(sheet, CULT)
    assert again(sheet).as_json() == alaric().as_json()


def test_manipulation():
    sheet = derive(sample("witch"))
    raised = dict.fromkeys(casting.COMPONENTS, 1)
    one, two = sheet.spells[:1], sheet.spells
    plans = [
        casting.plan(sheet, spells, points)
        for spells, points in ((one, {}), (one, raised), (two, raised))
    ]
    assert [(plan.cost, plan.skill.value) for plan in plans] == [
        (1, 64),
        (5, 64),
        (6, 54),
    ]
    assert (plans[1].metres, plans[1].minutes, plans[1].targets, plans[1].strength) == (
        16,
        32,
        2,
        7,
    )
    with pytest.raises(Refusal, match="you have 7"):
        casting.cast_sorcery(sheet, dice(), casting.plan(sheet, one, {"range": 8}))
