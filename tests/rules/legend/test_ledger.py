"""What was paid stays paid, and each thing owned is itself."""
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.legend import ledger
from rules.legend.money import SP
from rules.legend.play import purse
from rules.legend.play.purse import Acquire, ChangeCount, ChangeMoney
from tests.helpers import again, alaric, do, problems, said

HELM = {"piece": "Helm", "material": "Soft Leather"}


def shopper(**changes):
    """With 400 SP to start with, and what it bought recorded."""
    sheet = alaric(**{"rolls": {"money": 20}, "armour": []} | changes)
    ledger.record(sheet)
    return again(sheet)


def test_a_price_rise_changes_no_purse():
    sheet = shopper(gear={"Javelin": 4}, armour=[HELM])
    dear = shopper(
        homebrew={"materials": [{"name": "Soft Leather", "ap": 1, "cost": "900"}]}
    )
    sheet.character.homebrew = dear.character.homebrew
    assert again(sheet).purse == "270 SP"


def test_what_was_used_cannot_be_put_back():
    sheet = do(shopper(gear={"Javelin": 4}), ChangeCount("Javelin", -1))
    with pytest.raises(Refusal, match="went in play"):
        ledger.set_bought(sheet, "Javelin", 0)
    assert ledger.put_back(sheet, "Javelin") == 1
    sheet = do(again(sheet), Acquire("Javelin"))
    assert (sheet.possessions["Javelin"].count, sheet.purse) == (1, "360 SP")


def test_two_helms_are_two_things():
    sheet = shopper(armour=[HELM, HELM])
    first, second = (piece.tag for piece in sheet.armour)
    sheet.character.play.stowed = [first]
    sheet = do(again(sheet), purse.GiveUpArmour(first))
    with pytest.raises(Refusal, match="already"):
        do(sheet, purse.GiveUpArmour(first))
    sheet = do(sheet, purse.AcquireArmour("Helm", "Soft Leather"))
    assert sheet.armour[0].tag == second and sheet.purse == "250 SP"
    assert [piece.carried for piece in sheet.armour] == [True, True]


def test_a_debt_is_flagged():
    sheet = do(shopper(), ChangeMoney(-400 * SP))
    with pytest.raises(Refusal, match="you have 0 SP"):
        do(sheet, ChangeMoney(-1))
    sheet.character.gear["Javelin"] = 1
    assert again(sheet).purse == "-20 SP" and problems(again(sheet)) == ["gear"]


def test_finds_are_free_and_own_things_have_a_price():
    sheet = do(shopper(), Acquire("Javelin", paid=False))
    sheet = do(sheet, purse.AcquireArmour("Helm", "Plate", gift=True))
    for _ in range(2):
        sheet = do(sheet, purse.AcquireOther("Idol", 2, 30 * SP))
    assert (sheet.purse, sheet.possessions["Idol"].enc) == ("340 SP", 4)
    with pytest.raises(Refusal, match="name of its own"):
        do(sheet, purse.AcquireOther("idol", 3))


def test_a_bird_carries_no_saddle():
    sheet = shopper(play={"gear": {"Saddle, Riding": 1, "Falcon": 1}})
    assert sheet.load.value == 3


@given(st.lists(st.sampled_from(["buy", "use", "put back"]), max_size=8))
def test_every_javelin_paid_for_is_in_hand_or_used(steps):
    sheet, used = shopper(gear={"Javelin": 2}), 0
    for step in steps:
        try:
            if step == "buy":
                do(sheet, Acquire("Javelin"))
            elif step == "use":
                do(sheet, ChangeCount("Javelin", -1))
                used += 1
            elif "Javelin" in sheet.character.gear:
                ledger.put_back(sheet, "Javelin")
        except Refusal:
            pass
        ledger.record(again(sheet))
        sheet = again(sheet)
    held = sheet.possessions.get("Javelin")
    assert sheet.money.value == (400 - 20 * (used + (held.count if held else 0))) * SP


def test_play_keeps_the_shops_things_apart_from_ones_own():
    sheet = do(do(shopper(), Acquire("Javelin")), purse.AcquireOther("Idol", price=SP))
    play = sheet.character.play
    assert (play.gear, play.other_gear) == ({"Javelin": 1}, {"Idol": 1})
    assert said(sheet) == "Bought Idol for 1 SP"
    with pytest.raises(Refusal, match="only 1 of"):
        do(sheet, ChangeCount("Idol", -2))
