import pytest

from rules.errors import Refusal
from rules.legend.money import SP
from rules.legend.play import learning, mysteries
from rules.legend.play.learning import GrowOlder, Improve, LearnAlone, Train
from tests.helpers import alaric, derive, do, said, sample

PACT, CULT = "Pact (The Thunderer)", "Cult of the Thunderer"
BOOK = "Sorcery (The Reed Book)"


def rolls_left(sheet):
    return sheet.character.play.improvement_rolls


def spell(sheet, name):
    return next(known for known in sheet.spells if known.name == name)


def initiate(*spells):
    sheet = alaric(play={"improvement_rolls": 10})
    sheet = do(sheet, mysteries.Dedicate("The Thunderer", 4))
    for _ in range(2):
        sheet = do(sheet, mysteries.Rise(CULT))
    for name in spells or ("Shield", "Lightning Strike"):
        sheet = do(sheet, mysteries.LearnDivine(PACT, name))
    return sheet


@pytest.mark.parametrize("charisma, gained", [(6, 2), (10, 3), (13, 4)])
def test_an_award_goes_by_charisma(charisma, gained):
    assert rolls_left(do(alaric({"CHA": charisma}), learning.AwardRolls(3))) == gained


@pytest.mark.parametrize(
    "skill, faces, after",
    [(35, (29, 3), 39), (35, (20, 1), 37), (35, (19,), 36), (100, (84,), 101)]
    + [(153, (94, 1), 155), (153, (92, 1), 155), (153, (91,), 154)]
    + [(203, (43,), 204), (203, (96, 1), 205), (203, (95,), 204)],
)
def test_improvement_rolls(skill, faces, after):
    sheet = alaric(
        play={"improvement_rolls": 1},
        advancement=[{"skill": "Sling", "points": skill - 61}],
    )
    sheet = do(sheet, Improve("Sling"), *faces)
    assert sheet.skills["Sling"].value == after and f"to {after}%" in said(sheet)
    with pytest.raises(Refusal, match="you have 0"):
        do(sheet, Improve("Sling"), 5)


def test_learning_ignores_spells():
    blessed = {
        "name": "Blessing",
        "bonuses": [{"does": "skill", "of": ["Dance"], "amount": 50}],
    }
    sheet = alaric(play={"improvement_rolls": 1, "effects": [blessed]})
    assert do(sheet, Improve("Dance"), 10, 4).skills["Dance"].value == 23 + 5 + 50


def test_gains_are_their_own_parts_and_leave_creation_alone():
    sheet = alaric({"CHA": 5}, play={"improvement_rolls": 5})
    after = do(sheet, learning.RaiseCharacteristic("CHA"))
    parts = after.characteristics["CHA"].parts
    assert parts == [("Entered", 5), ("Improvement Rolls", 1)]
    assert (rolls_left(after), after.skills["Influence"].value) == (0, 12)
    assert after.problems == []
    with pytest.raises(Refusal, match="the most for"):
        do(
            alaric(advancement=[{"characteristic": "STR", "points": 9}]),
            learning.RaiseCharacteristic("STR"),
        )


def test_training():
    sheet = do(alaric(rolls={"money": 10}), Train("Dance", 43, 50), 92)
    assert (sheet.skills["Dance"].value, sheet.purse) == (32, "150 SP")
    with pytest.raises(Refusal, match="Use an Improvement Roll"):
        do(sheet, Train("Dance", 60, 50), 92)
    assert do(alaric(), Train("Dance", 43), 22).skills["Dance"].value == 24
    with pytest.raises(Refusal, match="43% or more"):
        do(alaric(), Train("Dance", 42), 92)


def test_fees_and_time():
    witch = derive(sample("witch", advancement=[{"skill": BOOK, "points": 10}]))
    assert learning.training_price(witch, BOOK, 85) == 885 * SP
    assert learning.days_to_learn(70) == 21
    full = learning.training_price(alaric(), "Athletics", 50)
    assert learning.training_price(initiate(), "Athletics", 50) == full // 2


def test_new_skills():
    sheet = do(alaric(play={"improvement_rolls": 3}), LearnAlone("Track"))
    assert (sheet.skills["Track"].value, rolls_left(sheet)) == (16 + 7, 1)
    for name, why in (
        ("Track", "already"),
        ("Healing", "teacher"),
        ("Craft", "subject"),
    ):
        with pytest.raises(Refusal, match=why):
            do(sheet, LearnAlone(name))
    rich = alaric(play={"coins": "5000 SP"})
    with pytest.raises(Refusal, match="50% or more"):
        do(rich, learning.LearnFromTeacher("Healing", 49))
    after = do(rich, learning.LearnFromTeacher("Healing", 50, 70))
    assert "at 30%, in 21 days" in said(after) and after.money.value < 5000 * SP


def test_ageing():
    sheet = alaric(advancement=[{"years": 29}])
    skills = ("Resilience", "Persistence")
    assert [learning.ageing_test(sheet, s, 50).value for s in skills] == [49, 48]
    sheet = do(sheet, GrowOlder(), 90, 2, 2, 90, 5, 1)
    assert (sheet.age, sheet.scores["STR"], sheet.scores["CHA"]) == (50, 10, 9)
    sheet = do(alaric(advancement=[{"years": 18}]), GrowOlder())
    assert do(sheet, GrowOlder(), 59, 58).scores == alaric().scores
    frail = alaric({"STR": 2}, advancement=[{"years": 29}])
    assert do(frail, GrowOlder(), 90, 1, 2).helpless == "dead"


def test_learning_common_magic():
    sheet = alaric(play={"improvement_rolls": 9})
    for magnitude, why in ((7, "Magnitude 6 at most"), (2, "already know")):
        with pytest.raises(Refusal, match=why):
            do(sheet, mysteries.LearnCommon("Bladesharp", magnitude))
    sheet = do(sheet, mysteries.LearnCommon("Bladesharp", 4))
    assert (rolls_left(sheet), spell(sheet, "Bladesharp").magnitude) == (7, 4)
    assert rolls_left(do(sheet, mysteries.LearnCommon("Protection", 6))) == 1


def test_alarics_pact():
    sheet = initiate()
    assert (sheet.skills[PACT].value, sheet.now["magic_points"].value) == (14, 10)
    assert (spell(sheet, "Shield").magnitude, rolls_left(sheet)) == (2, 8)
    with pytest.raises(Refusal, match="4 POW at most"):
        do(sheet, mysteries.Dedicate("The Thunderer", 1))
    with pytest.raises(Refusal, match="teaches only"):
        do(sheet, mysteries.LearnDivine(PACT, "Absorption"))
    with pytest.raises(Refusal, match="Pact at 50% and 2 more years"):
        do(sheet, mysteries.Rise(CULT))
    quest = mysteries.DeepenPact(PACT, "A great quest, fulfilled")
    assert do(sheet, quest, 7).skills[PACT].value == 22


def test_each_point_of_dedicated_pow_holds_one_spell():
    sheet, shield = initiate(*["Shield"] * 4), mysteries.LearnDivine(PACT, "Shield")
    with pytest.raises(Refusal, match="release one"):
        do(sheet, shield)
    sheet = do(do(sheet, mysteries.Release("Shield", PACT)), shield)
    assert [known.name for known in sheet.spells].count("Shield") == 4


def test_leaving_a_cult_ends_its_pact_and_no_other():
    assert do(initiate(), mysteries.Leave(CULT)).as_json() == alaric().as_json()
    sheet = do(initiate(), mysteries.Rise("Divine Cult"))
    assert do(sheet, mysteries.Leave("Divine Cult")).as_json() == initiate().as_json()


def test_learning_sorcery():
    witch = derive(sample("witch", play={"improvement_rolls": 2}))
    witch = do(witch, mysteries.LearnSorcery(BOOK, "Fly"))
    assert (spell(witch, "Fly").source, rolls_left(witch)) == (BOOK, 0)
    for name, why in (("Fly", "already know"), ("Enhance", "a subject")):
        with pytest.raises(Refusal, match=why):
            do(witch, mysteries.LearnSorcery(BOOK, name))


def test_a_heroic_ability_has_needs_and_a_cost():
    with pytest.raises(Refusal, match="Tireless needs"):
        do(alaric(play={"hero_points": 20}), mysteries.GainAbility("Tireless"))
    hero = alaric(
        {"CON": 18},
        play={"hero_points": 20},
        advancement=[{"skill": s, "points": 40} for s in ("Athletics", "Resilience")],
    )
    hero = do(hero, mysteries.GainAbility("Tireless"))
    cost = hero.book.abilities["Tireless"].cost
    assert hero.attributes["hero_points"].value == 22 - cost


def test_awards_add_up_and_never_take_away():
    sheet = alaric({"CHA": 3}, play={"improvement_rolls": 2})
    assert rolls_left(do(sheet, learning.AwardRolls(1))) == 2


@pytest.mark.parametrize(
    "skill, target", [(100, 85), (101, 92), (200, 92), (201, 96), (300, 96), (301, 98)]
)
def test_each_hundred_halves_the_help_of_int(skill, target):
    assert learning.improvement_target(skill, 16) == target


def test_a_linguist_learns_languages_twice_as_fast():
    for ability, skill, faces, gain in (
        ("Linguist", "Language (Native)", (90, 4, 4), 10),
        ("Linguist", "Dance", (90, 4), 5),
        ("Duellist", "Language (Native)", (90, 4), 5),
    ):
        sheet = alaric(
            play={"improvement_rolls": 1}, advancement=[{"ability": ability}]
        )
        assert f"by {gain}," in said(do(sheet, Improve(skill), *faces))


@pytest.mark.parametrize(
    "value, fee", [(50, 0), (51, 50), (70, 50), (71, 100), (100, 100), (101, 300)]
)
def test_a_weeks_fee_goes_by_the_skill(value, fee):
    sheet = alaric(advancement=[{"skill": "Dance", "points": value - 23}])
    assert learning.training_price(sheet, "Dance", 0) == fee * SP
    assert learning.training_price(sheet, "Lore (Tactics)", 0) == 400 * SP


@pytest.mark.parametrize("rank, fee", [(0, 100), (2, 50), (3, 0), (4, 0)])
def test_a_faction_teaches_its_own_for_less(rank, fee):
    sheet = alaric(advancement=[{"faction": CULT, "points": rank}])
    assert learning.training_price(sheet, "Athletics", 50) == fee * SP


def test_only_a_further_grimoire_can_be_learnt_alone():
    play, other = {"improvement_rolls": 2}, LearnAlone("Sorcery (Another)")
    assert "Learnt" in said(do(derive(sample("witch", play=play)), other))
    with pytest.raises(Refusal, match="teacher"):
        do(alaric(play=play), other)
    with pytest.raises(Refusal, match="no Sorcery"):
        do(alaric(play=play, rules={"sorcery": False}), other)


def test_what_an_acolyte_needs():
    def lacks(pact=36, years=2, dedicated=3, evade=4, more=()):
        gains = [
            {"skill": PACT, "dedicated": dedicated},
            {"faction": CULT, "points": 1},
        ]
        gains += [{"skill": PACT, "points": pact + 4 - dedicated}, {"years": years}]
        sheet = alaric(advancement=[*gains, {"skill": "Evade", "points": evade}, *more])
        return " ".join(mysteries.lacking(sheet, sheet.book.factions[CULT]))

    assert lacks() == ""
    assert lacks(pact=35) == "Pact at 50%"
    assert lacks(years=1) == "1 more year in your rank"
    assert lacks(dedicated=2) == f"3 POW dedicated to {PACT}"
    assert lacks(more=[{"faction": "Guild", "points": 1}]) == ""
    assert "other faction" in lacks(more=[{"faction": "Guild", "points": 2}])
    clumsy = [{"skill": name, "points": -30} for name in ("Athletics", "Perception")]
    assert lacks(evade=3, more=clumsy) == "1 more faction skill at 50%"
    assert lacks(more=clumsy) == ""


def test_a_faction_can_be_named_and_has_a_top():
    assert "The Weavers" in said(do(alaric(), mysteries.Rise("Guild", "The Weavers")))
    with pytest.raises(Refusal, match="no higher"):
        do(alaric(advancement=[{"faction": CULT, "points": 4}]), mysteries.Rise(CULT))


def test_training_succeeds_on_a_roll_equal_to_the_skill():
    assert do(alaric(), Train("Dance", 43), 23).skills["Dance"].value == 23 + 4


def test_a_second_god_is_a_second_pact():
    sheet = do(initiate(), mysteries.Dedicate("The Moon", 2))
    assert sheet.dedicated == {PACT: 4, "Pact (The Moon)": 2}
    quest = mysteries.DeepenPact(PACT, "A lesser quest, failed")
    assert "by 2, to 16%" in said(do(sheet, quest, 2))


def test_a_sorcerer_memorises_a_spell_for_each_point_of_int():
    scores = {"method": "entered", "scores": {"INT": 3}}
    witch = sample("witch", characteristics=scores, play={"improvement_rolls": 4})
    witch = do(derive(witch), mysteries.LearnSorcery(BOOK, "Fly"))
    with pytest.raises(Refusal, match="each point of INT"):
        do(witch, mysteries.LearnSorcery(BOOK, "Haste"))
