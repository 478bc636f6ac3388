"""The fight screen: an exchange, Undo, secrets, and people who act at once."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from characters.fights import moulds
from characters.models import Encounter
from tests.characters.conftest import Person, sheet, stored, url
from tests.characters.fights.table import (
    add_foes,
    buttons,
    now,
    order,
    pass_turns,
    pick,
    planned,
    press,
    prompt,
    round_on,
    ruling,
    start,
)


def wounds(record):
    return stored(record).get("play", {}).get("damage", {})


@pytest.fixture
def struck(gm, ann, fight):
    pass_turns(gm, fight, 1)
    press(gm.open(url(fight)), "Club", attack=20)
    assert "Waiting for Alaric" in prompt(gm.open(url(fight, "table/")))
    moulds._kept.clear()  # as after a restart
    phone = ann.open(url(fight))
    assert prompt(phone) == "Thug 1 attacks Alaric with Club."
    press(phone, "No defence")
    desk = gm.open(url(fight))
    assert prompt(desk) == "Thug 1 chooses 1 manoeuvre."
    press(press(desk, "Choose Location"), "Right leg", damage=4)
    return ann.open(url(fight))


def test_an_exchange_passes_to_the_defender_and_lands_on_the_sheet(
    struck, alaric, fight
):
    assert (
        wounds(alaric) and wounds(alaric) == now(fight)["fighters"]["Alaric"]["damage"]
    )
    assert "In The ford" in alaric.history.latest("number").description


def test_every_move_can_be_undone_on_every_sheet(gm, ann, campaign, alaric):
    fight = planned(gm, campaign, {"beast": "Giant Rat", "count": "3"})
    start(gm, fight)
    states = []
    for _ in range(25):
        page = gm.open(url(fight))
        offered = buttons(page)
        if "Play this turn" in offered:
            states.append((now(fight), stored(alaric)))
        press(
            page,
            "Play this turn" if "Play this turn" in offered else next(iter(offered)),
        )
        if now(fight)["winner"]:
            break
    assert len(states) > 5 and now(fight) != states[0][0]
    if Encounter.objects.get().progress.count('"pending"'):
        press(gm.open(url(fight)), "Undo"), states.pop()
    for state in reversed(states):
        press(gm.open(url(fight)), "Undo")
        assert (now(fight), stored(alaric)) == state


def test_undo_across_a_death_and_a_rounds_end_restores_just_what_was(gm, fight):
    for name in ("Alaric", "Thug 1"):
        ruling(gm, fight, by=name, set={"actions": 0})
    ruling(gm, fight, by="Thug 2", set={"actions": 1})
    before = now(fight)
    ruling(gm, fight, by="Thug 1", set={"state": "dead"})
    dead = now(fight)
    pass_turns(gm, fight, 1)
    assert now(fight)["round"] == 2
    assert now(fight)["fighters"]["Thug 1"]["actions_left"] == 0
    for state in (dead, before):
        press(gm.open(url(fight)), "Undo")
        assert now(fight) == state


def test_a_new_round_passes_over_a_fallen_first_fighter(gm, ann, campaign, alaric):
    fight = planned(gm, campaign, {"beast": "Thug", "count": "2"})
    start(gm, fight, Thug_1=90, Alaric=60, Thug_2=30)
    ruling(gm, fight, by="Thug 1", set={"state": "unconscious"})
    while now(fight)["round"] == 1:
        pass_turns(gm, fight, 1)
    assert now(fight)["turn"] == "Alaric"
    pages = [gm.open(url(fight)), ann.open(url(fight)), gm.open(url(fight, "table/"))]
    assert set(map(round_on, pages)) == {"Round 2"}


def test_after_new_initiative_the_turn_is_the_highests(gm, fight):
    while now(fight)["round"] == 1:
        pass_turns(gm, fight, 1)
    page = press(gm.open(url(fight)), "New initiative", initiative="1 1 10")
    ranks = [int(e.text) for e in page.tree.iterfind(".//*[@class='rank']")]
    assert ranks == sorted(ranks, reverse=True) and max(ranks) < 30
    assert now(fight)["turn"] == order(page)[0]


def test_a_newcomer_or_a_new_initiative_moves_no_turn_and_ticks_nothing(gm, fight):
    ruling(gm, fight, by="Alaric", set={"conditions": [{"name": "blind", "rounds": 2}]})
    pass_turns(gm, fight, 1)
    before = now(fight)
    marks = gm.open(url(fight)).tree.find(".//*[@class='marks']/span").text
    add_foes(gm, fight, beast="Wolf")
    page = ruling(gm, fight, by="Thug 2", set={"initiative": 99})
    after = now(fight)
    assert (after["turn"], after["round"]) == ("Thug 1", 1) and "Wolf" in after["order"]
    assert after["fighters"]["Alaric"] == before["fighters"]["Alaric"]
    assert "2 rounds" in marks and marks in page.text


def test_a_hidden_fighter_leaves_no_trace(gm, ann, fight):
    def seen():
        page = ann.open(url(fight))
        pulse = page.tree.find(".//main").get("data-seen")
        log = ann.open(url(fight, "log/")).text
        return page.text, pulse, log, list(buttons(page).values())

    before = seen()
    add_foes(gm, fight, beast="Ogre", hidden="on", side="Lurkers")
    ruling(gm, fight, by="Ogre", set={"initiative": 70})
    assert seen() == before
    turns = []
    for _ in range(3):
        turns.append(prompt(gm.open(url(fight, "table/"))))
        pass_turns(gm, fight, 1)
    assert turns == ["Alaric's turn.", "Thug 1's turn.", "Thug 2's turn."]
    ruling(gm, fight, by="Ogre", set={"hidden": False})
    assert "Ogre" in order(ann.open(url(fight)))


def test_players_see_no_foes_figures_until_they_are_shown(gm, ann, struck, fight):
    for page in (struck, ann.open(url(fight, "log/")), gm.open(url(fight, "table/"))):
        assert "Club" in page.text
        assert "rolled 20" not in page.text and "with Club 4" not in page.text
    assert "rolled 20" in gm.open(url(fight)).text
    press(pick(gm.open(url(fight)), "Thug 1"), "Show its figures")
    assert "rolled 20" in ann.open(url(fight)).text


def test_a_press_counts_once_and_never_on_a_later_turn(gm, ann, fight):
    phone, stale = ann.open(url(fight)), ann.open(url(fight))
    press(phone, "Do nothing").repeat()
    assert now(fight)["fighters"]["Alaric"]["actions_left"] == 2
    pass_turns(gm, fight, 2)
    assert "moved on" in press(stale, "Short Spear").outcome
    assert now(fight)["fighters"]["Alaric"]["actions_left"] == 2


def test_when_gm_and_player_both_answer_the_second_is_told(gm, ann, fight):
    pass_turns(gm, fight, 1)
    desk = press(gm.open(url(fight)), "Club", attack=20)
    press(ann.open(url(fight)), "No defence")
    assert "answered already" in press(desk, "Evade").outcome


@pytest.mark.parametrize(
    "keys",
    [
        {"by": "Thug 1", "do": "nothing"},
        {"by": "Alaric", "set": {"actions": 9}},
        {"by": "Alaric", "attack": "Thug 1", "defence": "none"},
        {"do": "initiative"},
    ],
)
def test_a_player_acts_only_for_their_own(ann, fight, keys):
    before = now(fight)
    page = ann.open(url(fight)).submit(act=json.dumps(["move", keys, "", ""]))
    assert "only for your own" in page.outcome and now(fight) == before


def test_a_wound_from_the_sheet_shows_in_the_fight(gm, ann, alaric, fight):
    seen = gm.open(url(fight)).tree.find(".//main").get("data-seen")
    assert gm.get(url(fight, "pulse/"), {"seen": seen}).status_code == 204
    ann.open(url(alaric, "play/body/")).submit({"damage": "3", "hit": "head"}, "wound")
    assert gm.get(url(fight, "pulse/"), {"seen": seen}).status_code == 200
    assert now(fight)["fighters"]["Alaric"]["damage"] == {"head": 3}


@pytest.mark.parametrize("act", ["leave", "bin"])
def test_a_character_who_goes_half_way_breaks_nothing(
    gm, ann, bob, campaign, alaric, act
):
    bob.own("witch", campaign, name="Wen")
    fight = planned(gm, campaign, {"beast": "Thug"})
    start(gm, fight, Thug=90, Alaric=60, Wen=30)
    press(pick(gm.open(url(fight)), "Alaric"), "Club", attack=20)
    page = ann.open(url(alaric, "manage/")).submit(act=act)
    if act == "leave":
        page.agree()
    desk = gm.open(url(fight))
    assert order(desk) == ["Thug", "Wen"]
    assert press(desk, "Do nothing").outcome == "" and now(fight)["turn"] == "Wen"


def test_the_end_gives_a_summary_and_loot_once(gm, ann, campaign, fight):
    gm.open(url(fight, "plan/")).submit({"loot": "50 SP"}, "setting")
    for name in ("Thug 1", "Thug 2"):
        ruling(gm, fight, by=name, set={"state": "dead"})
    page = press(gm.open(url(fight)), "End the fight")
    assert "Victory for Party" in page.text and "Dead: Thug 1 and Thug 2" in page.text
    for _ in "12":
        gm.post_to(url(campaign, "loot/"), act=f"loot:{fight.pk}")
    stash = {lot.thing.get("name", ""): lot.count for lot in campaign.stash.all()}
    assert stash["Club"] == 2 and "50 SP" in ann.open(url(campaign, "loot/")).text


def test_six_players_roll_initiative_at_once(transactional_db, gm, campaign):
    players = [Person(f"player{n}") for n in range(6)]
    for n, player in enumerate(players):
        player.own(campaign=campaign, name=f"Hero {n}")
    fight = planned(gm, campaign, {"beast": "Thug"})
    gm.open(url(fight, "plan/")).submit(act="start:own")
    pages = [player.open(url(fight)) for player in players]

    def roll(n):
        try:
            return press(pages[n], f"Roll initiative for Hero {n}", initiative=n + 1)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert [page.outcome for page in pool.map(roll, range(6))] == [""] * 6
    press(gm.open(url(fight)), "Roll initiative")
    [shown] = {tuple(order(each.open(url(fight)))) for each in (gm, *players)}
    assert [n for n in shown if n != "Thug"] == [f"Hero {n}" for n in range(5, -1, -1)]


@pytest.mark.parametrize("system", ["legend", "dnet"])
def test_a_visitor_can_fight_the_sample_to_its_end(db, system):
    page = Person().post_to(f"/{system}/sample-fight/")
    for _ in range(600):
        offered = buttons(page)
        if prompt(page).startswith(("Victory", "Nobody is left")):
            break
        label = "Play this turn" if "Play this turn" in offered else next(iter(offered))
        assert press(page, label).outcome == ""
    assert "How it ended" in press(page, "End the fight").text


def test_sparring_leaves_the_sheet_alone(ann):
    record = ann.own()
    before = sheet(record).as_json()
    page = ann.post_to(url(record, "spar/"), beast="Bear")
    fight = Encounter.objects.get()
    assert sorted(order(page)) == ["Alaric", "Bear"]
    ruling(ann, fight, by="Alaric", set={"state": "dead"})
    assert sheet(record).as_json() == before


def test_hidden_foes_leave_no_gap_in_the_numbers(gm, ann, fight):
    add_foes(gm, fight, beast="Thug", count="2", hidden="on")
    add_foes(gm, fight, beast="Thug")
    assert sorted(order(ann.open(url(fight)))) == [
        "Alaric",
        "Thug 1",
        "Thug 2",
        "Thug 3",
    ]


def test_players_cannot_tell_a_victory_from_an_ambush_by_their_buttons(gm, ann, fight):
    ruling(gm, fight, by="Thug 1", set={"state": "dead"})
    ruling(gm, fight, by="Thug 2", set={"hidden": True})
    lurking = ann.open(url(fight))
    ruling(gm, fight, by="Thug 2", set={"state": "dead"})
    assert prompt(lurking) == prompt(ann.open(url(fight))) and not buttons(lurking)


def test_an_impossible_die_is_refused_to_whoever_typed_it(gm, fight):
    pass_turns(gm, fight, 1)
    assert "cannot show 101" in press(gm.open(url(fight)), "Club", attack=101).outcome
    assert prompt(gm.open(url(fight))).startswith("Thug 1's turn")


def test_a_modifier_is_not_kept_for_someone_elses_turn(gm, fight):
    desk = gm.open(url(fight)).submit({"extra|modifier": "40"})
    assert desk.values()["extra|modifier"] == ["40"]
    pass_turns(gm, fight, 1)
    assert desk.submit().values()["extra|modifier"] == [""]


def test_a_figure_that_the_gm_sets_is_not_told(gm, ann, fight):
    ruling(gm, fight, by="Thug 1", set={"figures": {"Evade": 99}})
    assert "Evade" not in ann.open(url(fight, "log/")).text


def test_a_target_who_falls_gives_way_to_the_next(gm, ann, fight):
    phone = pick(ann.open(url(fight)), "Thug 1")
    ruling(gm, fight, by="Thug 1", set={"state": "dead"})
    assert prompt(phone.submit()).endswith("Target: Thug 2")


def test_undo_takes_a_wound_off_the_sheet(gm, struck, alaric, fight):
    assert wounds(alaric)
    press(gm.open(url(fight)), "Undo")
    assert not wounds(alaric) and now(fight)["turn"] == "Thug 1"


def test_a_stale_undo_takes_back_nothing(gm, fight):
    pass_turns(gm, fight, 1)
    stale = gm.open(url(fight))
    pass_turns(gm, fight, 1)
    assert "no longer the last move" in press(stale, "Undo").outcome
    assert now(fight)["turn"] == "Thug 2"


def test_a_ruling_that_is_sent_twice_counts_once(gm, fight):
    blow = {"wound": {"damage": 3, "location": "Left leg"}}
    page = ruling(gm, fight, by="Alaric", set=blow).repeat()
    assert page.outcome == ""
    assert now(fight)["fighters"]["Alaric"]["damage"] == {"left_leg": 3}


def test_a_player_cannot_answer_for_another(gm, bob, campaign, fight):
    bob.own("witch", campaign)
    pass_turns(gm, fight, 1)
    answer = buttons(press(gm.open(url(fight)), "Club"))["No defence"]
    assert "for Alaric to answer" in bob.open(url(fight)).submit(act=answer).outcome


def test_a_press_that_overtakes_a_new_pick_lands_on_nobody(ann, fight):
    phone = ann.open(url(fight))
    phone.submit({"target|Alaric": "fighting:Thug 2"}, buttons(phone)["Short Spear"])
    assert "still for Thug 1" in phone.outcome and prompt(phone).endswith("Thug 2")
    assert now(fight)["turn"] == "Alaric"


def test_a_spell_takes_a_real_die_and_nobody_mounts_thin_air(ann, fight):
    phone = ann.open(url(fight))
    assert "Mount" not in buttons(phone)
    assert "rolled 77" in press(phone, "Vigour 1", cast=77).text
