"""The spells that have a function of their own, as they arrive on Alaric."""
import pytest

from rules.legend.play.clock import PassTime
from rules.legend.play.hazards import Burn, Exert
from rules.legend.play.spellwork import Receive
from rules.legend.play.working import Aim, Working
from rules.legend.play.wounds import Endure, TakeDamage
from rules.names import split
from tests.helpers import LEGEND, alaric, conditions, do, effects, said

BOOK = LEGEND.base_book
HEAD, CHEST, LEFT_ARM, ABDOMEN = 19, 10, 16, 7  # on the D20


def spell(name, size, **more):
    shelves = (BOOK.common_spells, BOOK.divine_spells, BOOK.sorcery_spells)
    power = next(filter(None, (shelf.get(split(name)[0]) for shelf in shelves)))
    usual = {"lasts": power.trait("Instant") is None, "seconds": 60, "species": "Human"}
    return Receive(
        Working(name=name, power=power, magnitude=size, strength=size, **usual | more)
    )


def damage(sheet):
    return sheet.character.play.damage


def hurt(**wounds):
    return alaric(play={"damage": wounds})


def test_frostbite_reaches_everywhere_less_warmth():
    sheet = do(do(alaric(), spell("Warmth", 1)), spell("Frostbite", 3), 3)
    assert damage(sheet) == dict.fromkeys(sheet.body, 2)
    assert damage(do(sheet, Burn("chill", "head")))["head"] == 2


def test_the_hand_of_death_deals_a_major_wound_or_a_little():
    hand = spell("Hand of Death", 4, aim=Aim(location="head"))
    assert do(hurt(head=2), hand, 30).body["head"].now == -5
    resisted = spell("Hand of Death", 4, resist="Resilience", chance=50, roll=20)
    assert damage(do(alaric(), resisted, 40, 2, CHEST)) == {"chest": 2}


def test_sever_spirit_kills_or_wounds_everywhere():
    sever = spell("Sever Spirit", 5, resist="Resilience", chance=50, roll=20)
    assert do(alaric(), sever, 10).helpless == "dead"
    assert set(damage(do(alaric(), sever, 40)).values()) == {3}


@pytest.mark.parametrize("protection, taken", [(1, 6), (5, 3)])
def test_lightning_meets_only_greater_magical_armour(protection, taken):
    sheet = do(alaric(), spell("Protection", protection))
    assert damage(do(sheet, spell("Lightning Strike", 2), 1, 2, 3, CHEST)) == {
        "chest": taken
    }


@pytest.mark.parametrize("steps, dice", [(2, "1D2"), (3, "1D4"), (7, "1D8")])
def test_wrack_goes_by_skill(steps, dice):
    face = int(dice[2:])
    sheet = do(alaric({"CON": 18, "SIZ": 18}), spell("Wrack", steps), face, CHEST)
    assert damage(sheet) == {"chest": face}


def test_a_crash_of_thunder():
    assert conditions(do(alaric(), spell("Crash of Thunder", 2), 2, 5)) == [
        "Prone",
        "Stunned (2 actions)",
        "Deaf (5 minutes left)",
    ]


def test_palsy_takes_a_location_that_the_skill_can_reach():
    assert conditions(do(alaric(), spell("Palsy", 3), LEFT_ARM)) == []
    sheet = do(alaric(), spell("Palsy", 4), LEFT_ARM)
    assert conditions(sheet) == ["Paralysed (left arm)"]
    assert conditions(do(sheet, PassTime(60))) == []
    assert do(alaric(), spell("Palsy", 5), HEAD).helpless == "unconscious"
    assert do(alaric(), spell("Palsy", 6), ABDOMEN).disabled == {
        "left_leg",
        "right_leg",
    }


def test_sorcery_reaches_three_siz_for_each_step():
    assert conditions(do(alaric(), spell("Smother", 4))) == []
    assert conditions(do(alaric(), spell("Smother", 5))) == ["Suffocating"]
    for name, steps, movement in (("Haste", 4, 8), ("Haste", 7, 18), ("Hinder", 7, 2)):
        assert do(alaric(), spell(name, steps)).now["movement"].value == movement


def test_fanaticism_and_demoralise_cancel():
    sheet = do(alaric(), spell("Fanaticism", 2))
    assert sheet.attacks[0].skill.value == 38 and "parry" in sheet.forbidden
    assert effects(do(sheet, spell("Demoralise", 2))) == []


def test_a_berserk_feels_nothing_until_it_ends():
    sheet = do(do(alaric(), spell("Berserk", 2)), TakeDamage(5, "head"), 1)
    sheet = do(do(sheet, Endure("head")), Exert(True))
    assert not sheet.helpless and sheet.character.play.fatigue == "Fresh"
    assert do(sheet, PassTime(60)).character.play.fatigue != "Fresh"


def test_shield_is_shared_between_armour_and_spells():
    sheet = do(alaric(), spell("Shield", 4, aim=Aim(wards=3)))
    assert sheet.body["head"].armour.value == 1
    for magnitude, movement in ((2, 8), (3, 8), (1, 7)):
        sheet = do(sheet, spell("Slow", magnitude))
        assert sheet.now["movement"].value == movement


def test_a_new_shape():
    shape = Aim(scores=(10, 10, 20, 10))
    assert do(alaric(), spell("Beast Form", 2, aim=shape)).scores["SIZ"] == 22
    assert do(alaric(), spell("Shapechange", 6, aim=shape)).scores["SIZ"] == 14
    sheet = do(alaric(), spell("Shapechange", 7, aim=shape))
    assert (sheet.scores["SIZ"], sheet.scores["STR"]) == (20, 10)


@pytest.mark.parametrize(
    "name, left",
    [("Countermagic", [2, 6]), ("Neutralise Magic", [6]), ("Dismiss Magic", [2, 3, 6])],
)
def test_dispelling_with_five_points(name, left):
    spells = [{"name": f"Spell {size}", "magnitude": size} for size in (2, 3, 6)]
    sheet = do(alaric(play={"effects": spells}), spell(name, 5))
    assert [effect.magnitude for effect in sheet.character.play.effects] == left


@pytest.mark.parametrize(
    "name, size, left",
    [
        ("Heal Wound", 2, {"head": 1, "chest": 4}),
        ("Heal Body", 2, {"head": 1}),
        ("Regenerate Limb", 2, {"head": 1, "chest": 4, "left_arm": 3}),
        ("Regenerate", 3, {"head": 1, "chest": 4, "left_arm": 9}),
        ("Regenerate", 4, {"head": 1, "chest": 4, "left_arm": 3}),
        ("Treat Wounds", 2, {"left_arm": 9}),
    ],
)
def test_great_healing(name, size, left):
    assert damage(do(hurt(head=1, chest=4, left_arm=9), spell(name, size))) == left


def test_healing_another_species_is_halved():
    assert damage(do(hurt(chest=6), spell("Heal", 3, species="Elf"))) == {"chest": 4}


def test_resurrection():
    sheet = alaric(play={"conditions": ["dead"], "damage": {"head": 20}})
    assert effects(do(sheet, spell("Protection", 2))) == []
    sheet = do(sheet, spell("Resurrect", 4))
    assert not sheet.helpless and {place.now for place in sheet.body.values()} == {0}


def test_tap_drains_for_good_and_restoration_gives_back():
    caster = alaric(play={"magic_points_spent": 9})
    sheet = do(alaric(), spell("Tap (STR)", 5, caster="foe"), foe=caster)
    assert (sheet.scores["STR"], caster.character.play.magic_points_spent) == (7, 4)
    sheet = do(sheet, spell("Tap (STR)", 9, caster="foe"), foe=caster)
    assert do(sheet, spell("Restoration", 3)).scores["STR"] == 1
    assert do(sheet, spell("Restoration", 4)).scores["STR"] == 12


def test_extension_and_meditation():
    sheet = do(alaric(play={"magic_points_spent": 9}), spell("Meditate", 2))
    sheet = do(do(sheet, spell("Shield", 2)), spell("Extension", 2))
    sheet = do(sheet, PassTime(60))
    assert (effects(sheet), sheet.now["magic_points"].value) == (["Shield 2"], 14)


def test_spells_that_last_by_their_magnitude():
    assert effects(do(alaric(), spell("Fear", 3))) == ["Fear 3 (3 minutes left)"]
    assert effects(do(alaric(), spell("Breathe Water", 2)))[0].endswith("hours left)")


def test_consecrate_raises_the_gods_lore():
    sheet = do(alaric(), spell("Consecrate", 3, source="Pact (The Thunderer)"))
    assert sheet.skills["Lore (The Thunderer)"].value == 52 + 15


def test_heal_mind_needs_the_magnitude_of_the_madness():
    sheet = do(alaric(), spell("Madness", 3))
    assert effects(do(sheet, spell("Heal Mind", 2)))
    assert not effects(do(sheet, spell("Heal Mind", 3)))


@pytest.mark.parametrize("devotion, cured", [(65, False), (66, True)])
def test_a_magical_disease_yields_only_to_a_stronger_pact(devotion, cured):
    palsy = {"name": "Soul Palsy", "potency": 65, "seconds": 99}
    cure = spell("Cure Disease/Poison", 2, devotion=devotion)
    assert (
        bool(do(alaric(play={"infections": [palsy]}), cure).character.play.infections)
        != cured
    )


def test_berserk_overrides_fanaticism_and_goes_on_when_cast_again():
    sheet = alaric()
    for name in ("Fanaticism", "Berserk", "Fanaticism", "Berserk"):
        sheet = do(sheet, spell(name, 2))
    assert effects(sheet) == ["Berserk 2 (1 minute left)"]
    assert sheet.character.play.fatigue == "Fresh"


def test_the_worst_hurt_goes_by_its_share_of_hit_points():
    sheet = do(hurt(chest=4, left_arm=3), spell("Heal", 1))
    assert damage(sheet) == {"chest": 4, "left_arm": 2}
    body = spell("Heal Body", 2, aim=Aim(location="head"))
    assert damage(do(hurt(head=1, chest=4, left_arm=3), body)) == {"chest": 4}


def test_lesser_healing_spares_a_maimed_limb():
    def maimed():
        return alaric(play={"damage": {"left_arm": 9}, "maimed": ["left_arm"]})

    assert damage(do(maimed(), spell("Heal Wound", 2))) == {"left_arm": 9}
    assert damage(do(maimed(), spell("Heal Body", 2))) == {}


def test_extension_takes_the_last_divine_spell():
    sheet = alaric()
    for name in ("Meditate", "Soul Sight", "Shield", "Mobility", "Extension"):
        sheet = do(sheet, spell(name, 2))
    assert effects(do(sheet, PassTime(60))) == ["Shield 2"]


def test_tap_takes_a_single_point_and_says_what_is_left():
    sheet = do(alaric({"STR": 2}), spell("Tap (STR)", 5))
    assert "STR falls by 1, to 1" in said(sheet)


def test_excommunication_ends_only_that_pact():
    pacts = [{"skill": f"Pact ({god})", "dedicated": 2} for god in ("Sun", "Moon")]
    sheet = do(
        alaric(advancement=pacts), spell("Excommunicate", 4, source="Pact (Sun)")
    )
    assert sheet.dedicated == {"Pact (Moon)": 2}


def test_shield_and_countermagic_shield_add_up():
    sheet = do(alaric(), spell("Countermagic Shield", 2, caster="me"))
    sheet = do(sheet, spell("Shield", 2, aim=Aim(wards=2), caster="me"))
    for magnitude, movement in ((3, 8), (4, 8), (1, 7)):
        sheet = do(sheet, spell("Slow", magnitude))
        assert sheet.now["movement"].value == movement
