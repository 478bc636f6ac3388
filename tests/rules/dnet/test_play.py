"""Ysolde has Archery +14, Dodge +3, FIT +2, Unconscious +25 and Death +39."""
import pytest

from rules.dnet import tasks
from rules.dnet.character import Effect
from rules.dnet.play import health, states, upkeep
from rules.dnet.play.rolls import Cast, Fight, RollTask, Situation
from rules.errors import Refusal
from tests.helpers import again, do, said, scene_of
from tests.rules.dnet.test_character import BOW, scout

FAR = "Far, to 100 m"


def state(sheet):
    return sheet.character.play.state


def test_a_task_counts_actions_and_modifiers():
    assert [tasks.action_modifier(count) for count in (1, 2, 3, 4)] == [5, 0, -5, -10]
    task = RollTask(
        skill="Medicine", situation=Situation(3, 1), shape=tasks.Shape(td=4)
    )
    assert "with -1 against TD 4: success by 0" in said(do(scout(), task, 7, 2))
    assert RollTask(skill="Medicine", talent="PER").total(scout()).value == 6
    assert RollTask(skill="Medicine", talent_alone=True).total(scout()).value == 1


def test_attack_and_damage():
    [bow] = scout(weapons=[BOW]).attacks
    assert (bow.total.value, bow.damage.value) == (4 + 6 + 4, 6 + 0 + 1)
    for shot, faces, end in (
        (Fight(move="Bow #1", foe=15), (5, 4), "Damage 7"),
        (Fight(move="Bow #1", foe=15), (4, 4), "failure by 1"),
        (Fight(move="Bow #1", foe=15, add_margin=True), (8, 4), "Damage 10"),
    ):
        assert said(do(scout(weapons=[BOW]), shot, *faces)).endswith(end)


def test_range_and_size_make_a_shot_harder_for_either_side():
    sheet = scout(weapons=[BOW])
    assert Fight(move="Bow #1", foe=3, range=FAR, size=2).task(sheet) == tasks.Task(
        14, 15
    )
    assert Fight(move="Dodge", foe=9, range=FAR).task(sheet) == tasks.Task(9, 13)
    assert Fight(move="Melee", foe=3, range=FAR).task(sheet) == tasks.Task(2, 3)
    assert said(do(sheet, Fight(move="Dodge", foe=3), 5, 5)).endswith("You are hit")
    assert said(do(sheet, Fight(move="Dodge", foe=2), 5, 5)).endswith("It misses")


@pytest.mark.parametrize(
    "move, skill, specialty, total",
    [
        ("Dodge", "Combat, Close", "Dodge", 2 + 3 + 1),
        ("Thrown", "Combat, Ranged", "Thrown", 3 + 3 + 1),
    ],
)
def test_a_specialty_has_one_total_everywhere(move, skill, specialty, total):
    sheet = scout(
        talents={"AGI": 2, "PER": 2, "DEX": 3},
        skills={skill: {"level": 3, "specialties": {specialty: 1}}},
    )
    assert sheet.total(f"{skill} ({specialty})").value == total
    assert sheet.combat[move].value == total


@pytest.mark.parametrize(
    "damage, after", [(27, "awake"), (28, "unconscious"), (42, "dead")]
)
def test_injury_calls_for_both_checks(damage, after):
    sheet = scout(armour=[{"name": "Jack", "resistance": 2}])
    assert do(sheet, health.TakeDamage(2)).character.play.injury == 0
    sheet = do(sheet, health.TakeDamage(damage), 5, 5, 5, 5)
    assert (sheet.character.play.injury, state(sheet)) == (damage - 2, after)


@pytest.mark.parametrize("down", ["unconscious", "dead"])
def test_only_the_awake_act(down):
    for action in (Fight(move="Melee"), RollTask(skill="Stealth"), Cast()):
        with pytest.raises(Refusal, match=down):
            do(scout(play={"state": down}), action, 5, 5)


def test_treatment_heals_its_margin_but_not_the_dead():
    sheet = do(scout(play={"injury": 8}), health.Treat(2), 9, 2)
    assert sheet.character.play.injury == 8 - (7 + 2 + 2 - 8)
    assert do(sheet, health.Treat(2), 1, 9).character.play.injury == 5
    with pytest.raises(Refusal, match="dead"):
        do(scout(play={"injury": 8, "state": "dead"}), health.Treat(2), 9, 2)


@pytest.mark.parametrize(
    "action, faces, after",
    [(health.Rest(), (9, 1), "unconscious"), (health.Rest(), (10, 2, 1), "awake")]
    + [
        (health.FirstAid(30), (5, 1), "awake"),
        (health.FirstAid(29), (5, 1), "unconscious"),
    ]
    + [(health.Heal(40), (), "awake"), (health.Heal(33), (), "unconscious")],
)
def test_coming_round(action, faces, after):
    sheet = scout(play={"injury": 34, "state": "unconscious"})
    assert state(do(sheet, action, *faces)) == after


def test_a_spell_leaves_a_modifier_that_runs_out():
    haste = Cast(
        rounds=3, name="Haste", modifier=2, to="AGI", situation=Situation(2, 20)
    )
    assert haste.task(scout()).td == 5 + 2
    sheet = do(scout(), haste, 5, 5)
    assert (sheet.combat["Dodge"].value, sheet.character.play.fatigue) == (5, 0)
    sheet = do(sheet, states.PassTime(2))
    assert sheet.combat["Dodge"].value == 5
    assert do(sheet, states.PassTime(1)).combat["Dodge"].value == 3


def test_a_failed_spell_tires_and_a_rest_clears_it():
    cast = Cast(name="Haste", modifier=2)
    sheet = scout()
    sheet = do(sheet, cast, 1, 9)
    missed_by = cast.task(sheet).td - cast.total(sheet).value + 8
    assert sheet.character.play.fatigue == -(-missed_by // 5)
    assert sheet.character.play.effects == []
    sheet = do(do(sheet, states.AddEffect(Effect("Curse", -1, "", 9))), health.Rest())
    assert (sheet.character.play.fatigue, sheet.character.play.effects) == (0, [])


@pytest.mark.parametrize("modifier, waits", [(-1, True), (1, False)])
def test_a_penalty_on_a_fellow_waits(modifier, waits):
    foe = scout()
    scene, who = scene_of(scout(), 5, 5, foe=foe)
    scene.may_harm = lambda id: False
    Cast(modifier=modifier, target="foe", situation=Situation(2, 30)).apply(who)
    assert bool(scene.offers) == waits
    assert again(foe).combat["Dodge"].value == (3 if waits else 4)


def test_advancement_costs():
    sheet = do(scout(), upkeep.AwardExperience(20))
    sheet = do(do(sheet, upkeep.RaiseSkill("Stealth")), upkeep.RaiseTalent("INT"))
    assert (sheet.level("Stealth"), sheet.talents["INT"].value) == (6, 2)
    assert sheet.attributes["experience_points_left"].value == 21 - 6 - 12
    with pytest.raises(Refusal, match="you have 3"):
        do(sheet, upkeep.RaiseSkill("Stealth"))
    with pytest.raises(Refusal, match="needs Riding"):
        do(sheet, upkeep.RaiseSkill("Riding (Horse)"))


def test_wear_never_lands_on_a_namesake():
    sheet = scout(weapons=[BOW | {"quality": 2}, BOW | {"quality": 2}])
    first, second = (item.tag for item in sheet.gear)
    sheet = do(sheet, upkeep.CheckQuality(second, "impact"), 3)
    assert [attack.damage.value for attack in sheet.attacks] == [7, 6]
    sheet = do(sheet, upkeep.CheckQuality(first), 5)
    assert [attack.weapon.tag for attack in sheet.attacks] == [second]
    sheet = do(do(sheet, upkeep.Repair(first)), upkeep.Repair(second))
    assert [attack.damage.value for attack in sheet.attacks] == [7, 7]


def test_injury_fatigue_and_experience_add_up():
    sheet = scout(
        armour=[{"name": "Jack", "resistance": 2}],
        play={"injury": 3, "fatigue": 3, "experience": 3},
    )
    sheet = do(sheet, health.TakeDamage(4, ignores_armour=True), 5, 5, 5, 5)
    play = do(do(sheet, Cast(), 5, 1), upkeep.AwardExperience(2)).character.play
    assert (play.injury, play.fatigue, play.experience) == (7, 4, 5)


def test_a_spell_on_another_is_external():
    assert Cast().total(scout()).value == -1  # PSY 0, less 1 for the second skill
    assert [
        cast.task(scout()).td for cast in (Cast(target="foe"), Cast(external=True))
    ] == [10, 10]


def test_an_effect_replaces_its_namesake_and_may_have_no_end():
    sheet = scout()
    for name, modifier in (("Haste", 1), ("Curse", -1), ("haste", 2)):
        sheet = do(sheet, states.AddEffect(Effect(name, modifier)))
    sheet = do(do(sheet, states.PassTime(9)), states.EndEffect("Curse"))
    assert sheet.character.play.effects == [Effect("haste", 2)]
    assert do(sheet, states.SetState("unconscious")).character.play.effects
    assert not do(sheet, states.SetState("dead")).character.play.effects


@pytest.mark.parametrize("name, waits", [("Haste", True), ("Glow", False)])
def test_replacing_a_fellows_effect_waits(name, waits):
    foe = scout(play={"effects": [{"name": "Haste", "modifier": 5}]})
    scene, who = scene_of(scout(), 5, 5, foe=foe)
    scene.may_harm = lambda id: False
    Cast(name=name, target="foe", situation=Situation(2, 30)).apply(who)
    assert bool(scene.offers) == waits


def test_a_talent_rises_no_higher_than_creation_allows():
    sheet = do(scout(play={"experience": 999}), upkeep.RaiseTalent("PER"))
    assert said(sheet).startswith("Raised PER to +5")
    with pytest.raises(Refusal, match="as high as it goes"):
        do(sheet, upkeep.RaiseTalent("PER"))


def test_the_last_ep_can_be_spent():
    assert (
        said(do(scout(), upkeep.RaiseSkill("Riding"))) == "Raised Riding to 1, for 1 EP"
    )
    assert (
        do(scout(), upkeep.RaiseSkill("Stealth (Roofs)")).level("Stealth (Roofs)") == 1
    )
