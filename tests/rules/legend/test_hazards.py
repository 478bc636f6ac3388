"""Alaric has Resilience 59%, Persistence 58%, Athletics 70%, CON 7 and SIZ 14."""
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.legend.play import hazards
from rules.legend.play.afflictions import Afflict, Cure
from rules.legend.play.clock import PassTime, Rest
from rules.legend.play.hazards import Burn, Exert, Fall, LoseAir
from rules.legend.play.states import SetCondition
from rules.legend.play.treatment import HealByMagic
from tests.helpers import alaric, conditions, do, effects, said, scene_of

MINUTE, HOUR, DAY = 60, 3600, 86400
CHEST = 10  # on the D20


def damage(sheet):
    return sheet.character.play.damage


@pytest.mark.parametrize(
    "size, fall, dice",
    [(14, Fall(1), 0), (14, Fall(2), 1), (14, Fall(5), 1), (14, Fall(6), 2)]
    + [(14, Fall(11), 3), (14, Fall(10, soft=True), 1), (9, Fall(6), 1)]
    + [(10, Fall(6), 2), (9, Fall(7), 2), (7, Fall(8), 1), (7, Fall(9), 2)]
    + [(5, Fall(10), 1), (3, Fall(13), 1), (1, Fall(15), 1), (1, Fall(16), 2)],
)
def test_falls_ignore_armour(size, fall, dice):
    sheet = do(alaric({"SIZ": size, "CON": 18}), fall, *[CHEST, 1] * dice)
    assert damage(sheet).get("chest", 0) == dice
    assert conditions(sheet) == (["Prone"] if dice else [])


def test_an_acrobat_falls_two_metres_less_and_lands_upright():
    acrobat = {"advancement": [{"skill": "Acrobatics"}]}
    sheet = do(alaric(**acrobat), Fall(7, tumbling=True), 20, CHEST, 2)
    assert (damage(sheet), conditions(sheet)) == ({"chest": 2}, [])
    sheet = do(alaric(**acrobat), Fall(7, tumbling=True), 90, CHEST, 2, CHEST, 2)
    assert (damage(sheet), conditions(sheet)) == ({"chest": 4}, ["Prone"])


def test_fire():
    assert damage(do(alaric(), Burn("large fire"), 2, 3, CHEST)) == {"chest": 3}
    bare = Burn("inferno", "chest", ignores_armour=True)
    assert damage(do(alaric(), bare, 1, 1, 2)) == {"chest": 4}
    everywhere = damage(do(alaric(), Burn("flame", immersed=True)))
    assert everywhere.keys() == alaric().body.keys() - {"chest", "abdomen"}


def test_breath_runs_out():
    assert effects(do(alaric(), LoseAir(), 59, 3))[0].startswith("Holding breath")
    assert conditions(do(alaric(), LoseAir(), 60)) == ["Suffocating"]
    sheet = do(do(alaric(), LoseAir(prepared=True)), PassTime(34))
    assert conditions(sheet) == [] and "suffocate" in Rest(1).danger(sheet)
    assert conditions(do(sheet, PassTime(1))) == ["Suffocating"]


@pytest.mark.parametrize(
    "faces, taken",
    [((6,), {}), ((59, 3), {"chest": 3}), ((60, 2), {"chest": 2, "head": 2})]
    + [((100, 4), {"chest": 4, "head": 4})],
)
def test_a_round_without_air(faces, taken):
    sheet = alaric(play={"conditions": ["suffocating"]})
    assert damage(do(sheet, PassTime(5), *faces)) == taken


def test_water_breath_helps_only_under_water():
    gills = {"effects": ["Water Breath"]}
    assert conditions(do(alaric(play=gills), LoseAir(under_water=True))) == []
    assert conditions(do(alaric(play=gills), LoseAir(), 90)) == ["Suffocating"]


def test_exposure_wears_away_every_location_and_stops_healing():
    assert hazards.privation_onsets(alaric()) == {
        "exposed": 7 * HOUR,
        "parched": 28 * HOUR,
        "starving": 7 * DAY,
    }
    sheet = do(do(alaric(), SetCondition("exposed")), Rest(71))
    assert damage(sheet) == dict.fromkeys(sheet.body, 2)
    assert damage(do(sheet, HealByMagic("head", 2)))["head"] == 2
    assert Rest(6 * 24).danger(sheet) and not Rest(5 * 24).danger(sheet)


@pytest.mark.parametrize(
    "heavy, roll, level",
    [(True, 70, "Fresh"), (True, 71, "Winded"), (False, 90, "Fresh")]
    + [(False, 91, "Winded")],
)
def test_exertion(heavy, roll, level):
    assert do(alaric(), Exert(heavy), roll).character.play.fatigue == level


def test_blade_venom_has_an_onset_a_test_and_an_end():
    def dosed():
        return do(
            do(alaric(), Afflict("Blade Venom", "left_arm"), 2, 1, 2), PassTime(5)
        )

    assert conditions(dosed()) == []
    assert "Rid of Blade Venom" in said(do(dosed(), PassTime(5), 50, 40))
    assert "second dose" in said(do(dosed(), Afflict("Blade Venom")))
    sheet = do(do(dosed(), PassTime(5), 30, 40), PassTime(3 * MINUTE - 1))
    assert conditions(sheet) == ["Agony (left arm)"]
    assert sheet.character.play.ordeals == ["Disease or Poisoning"]
    assert conditions(do(sheet, PassTime(1))) == []


def test_a_sleeper_tests_every_hour_and_wakes_tired():
    sheet = do(alaric(), Afflict("Sleeping Draught"), 3, 2, 2)
    sheet = do(sheet, PassTime(3 * MINUTE + HOUR), 90, 50, 90, 50)
    assert sheet.helpless == "unconscious"
    sheet = do(sheet, PassTime(HOUR), 50, 90)
    assert (conditions(sheet), sheet.character.play.fatigue) == ([], "Winded")


def test_rabies_runs_its_course_unless_cured():
    def raving():
        sheet = do(alaric(), Afflict("Rabies"), 1, 1, 2, 2)
        return do(sheet, PassTime(16 * DAY), 90, 50)

    assert conditions(raving()) == ["Hallucinating", "Mania"]
    assert "may kill" in Rest(48).danger(raving()) and not Rest(47).danger(raving())
    assert conditions(do(raving(), PassTime(2 * DAY))) == ["Dead"]
    cured = do(raving(), Cure("Rabies"))
    assert conditions(do(cured, PassTime(2 * DAY))) == []
    with pytest.raises(Refusal, match="ended already"):
        do(cured, Cure("Rabies"))


def test_soul_palsy_saps_magic_points():
    sheet = do(do(alaric(), Afflict("Soul Palsy"), 1, 3), PassTime(DAY), 59, 50, 4)
    assert sheet.now["magic_points"].value == 10


def test_immunity_costs_a_magic_point():
    sheet = do(
        alaric(advancement=[{"ability": "Poison Immunity"}]), Afflict("Blade Venom")
    )
    assert (sheet.character.play.infections, sheet.now["magic_points"].value) == (
        [],
        13,
    )


@given(st.integers(1, 12), st.integers(1, 25))
def test_the_small_fall_more_lightly(size, metres):
    lighter = {1: 10, 2: 8, 3: 8, 4: 5, 5: 5, 6: 3, 7: 3, 8: 1, 9: 1}.get(size, 0)
    counted = metres - lighter
    scene, who = scene_of(alaric({"SIZ": size, "CON": 18}))
    Fall(metres).apply(who)
    dice = sum(throw.label == "Fall" for throw in scene.roller.throws)
    assert dice == (math.ceil(counted / 5) if counted > 1 else 0)


def test_a_grave_wound_fells_even_an_acrobat():
    acrobat = {"advancement": [{"skill": "Acrobatics"}]}
    sheet = do(alaric(**acrobat), Fall(8, tumbling=True), 20, 13, 4, 1, 30, CHEST, 1)
    assert "Prone" in conditions(sheet)
    assert damage(do(alaric(), Fall(11, soft=True), CHEST, 1, CHEST, 1)) == {"chest": 2}


def test_a_gasp_lasts_con_seconds_for_each_pip():
    assert do(alaric(), LoseAir(), 59, 3).character.play.effects[0].seconds == 21


def test_privation_makes_effort_harder():
    assert "Athletics 50%" in said(
        do(alaric(play={"conditions": ["parched"]}), Exert(True), 9)
    )


def test_immunity_only_helps_against_a_magical_disease():
    sheet = alaric(advancement=[{"ability": "Disease Immunity"}])
    sheet = do(do(sheet, Afflict("Soul Palsy"), 1, 3), PassTime(DAY), 78, 50)
    assert "Persistence 78%" in said(sheet)


def test_a_berserk_shrugs_off_poison():
    sheet = do(
        alaric(play={"effects": ["Berserk"]}), Afflict("Blade Venom"), 19, 1, 1, 1
    )
    assert not Rest(1).danger(sheet)
    assert "Rid of Blade Venom" in said(do(sheet, PassTime(5)))


def test_a_snakes_venom_has_three_stages_within_the_hour():
    sheet = do(alaric(), Afflict("Potent Snake Venom", "left_leg"), 2, 1, 1, 1)
    sheet = do(sheet, PassTime(3 * MINUTE), 90, 50, 90, 50)
    assert conditions(sheet) == ["Nausea", "Paralysed (left leg)"]
    sheet = do(sheet, PassTime(57 * MINUTE), 90, 50)
    assert conditions(sheet) == ["Suffocating", "Incapacitated"]


def test_mania_comes_halfway_through_rabies():
    sheet = do(alaric(), Afflict("Rabies"), 1, 1, 3, 3)
    assert conditions(do(sheet, PassTime(17 * DAY - 1), 90, 50)) == ["Hallucinating"]
