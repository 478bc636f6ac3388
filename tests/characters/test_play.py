import pytest

from characters.models import Character
from tests.characters.conftest import sheet, stored, url
from tests.helpers import LEGEND, pdf_lines


@pytest.mark.parametrize(
    "amount, cause",
    [
        ("", "cannot be blank"),
        ("-3", "out of range"),
        ("1000000", "out of range"),
        ("x", "not a whole number"),
    ],
)
def test_a_bad_amount_changes_nothing(ann, amount, cause):
    record = ann.own()
    page = ann.open(url(record, "play/body/")).submit({"damage": amount}, "wound")
    assert cause in page.outcome and Character.objects.get().revision == 1


def test_spending_what_one_lacks(ann):
    record = ann.own(rolls={"money": 10})
    page = ann.open(url(record, "play/gear/")).submit({"amount": "201"}, "pay")
    assert "you have 200 SP" in page.outcome and "play" not in stored(record)


def test_a_repeated_request_counts_once(ann):
    record = ann.own()
    page = (
        ann.open(url(record, "play/body/"))
        .submit({"damage": "3", "hit": "chest"}, "wound")
        .repeat()
    )
    assert (
        stored(record)["play"]["damage"] == {"chest": 1}
        and "2 stopped by armour" in page.outcome
    )
    page.undo().repeat()
    assert "play" not in stored(record)


def test_the_player_and_the_gm_both_count(ann, gm, campaign):
    record = ann.own(campaign=campaign)
    for page in [person.open(url(record, "play/body/")) for person in (ann, gm)]:
        page.submit({"damage": "1", "hit": "head"}, "wound")
    assert stored(record)["play"]["damage"] == {"head": 2}
    assert "By gm" in ann.open(url(record, "history/")).text


def test_undo_returns_both_skill_and_money(ann):
    record = ann.own(rolls={"money": 10})
    before = stored(record)
    page = ann.open(url(record, "play/advance/"))
    page.submit(
        {"train": "Dance", "train-teacher": "60", "train-teaching": "50", "dice": "92"},
        "train",
    )
    assert (sheet(record).skills["Dance"].value, sheet(record).purse) == (32, "150 SP")
    page.undo()
    assert stored(record) == before


def test_an_undone_roll_stays_in_the_log(ann, gm, campaign):
    record = ann.own(campaign=campaign)
    ann.open(url(record, "play/spells/")).submit({"dice": "100"}, "cast:Heal").undo()
    log = gm.open(url(campaign, "log/")).text
    assert "fumble" in log and "Undone" in log and "100 (typed)" in log


def test_wounds_outlast_an_edit_and_print_as_asked(ann):
    record = ann.own()
    ann.open(url(record, "play/body/")).submit({"damage": "3", "hit": "head"}, "wound")
    ann.open(url(record, "play/spells/")).submit({"magic-points": "5"}, "spend")
    ann.open(url(record, "build/details/")).submit({"name": "Scarred"})
    assert "Head minor 2/5" in ann.open(url(record)).text
    standing, fresh = (
        pdf_lines(ann.fetch(url(record, f"sheet.pdf{query}")))
        for query in ("", "?fresh=yes")
    )
    assert "Head 19–20 – 5 2" in standing and "Magic Points 9" in standing
    assert "Head 19–20 – 5\n" in fresh and "Magic Points 9" not in fresh


def test_a_roll_takes_every_modifier(ann, bob, campaign):
    record, witch = ann.own(campaign=campaign, play={"fatigue": "Winded"}), bob.own(
        "witch", campaign
    )
    page = ann.open(url(record, "play/roll/"))
    page.submit(
        {
            "skill": "Athletics",
            "difficulty": "Difficult",
            "augment": "Brawn",
            "dice": "44",
        },
        "roll",
    )
    assert "Athletics 44%: rolled 44, success" in page.outcome
    page.submit({"opponent": witch.pk})
    page.submit({"their-skill": "Insight", "dice": "40 41"}, "roll")
    assert "Maren's Insight 68% (41, success). Lost" in page.outcome
    page.press("again", {"dice": "43"})
    assert "Maren's Insight 68% (41, success). Won" in page.outcome
    assert sheet(record).attributes["hero_points"].value == 1


def test_a_poll_tells_of_change(ann, gm, campaign):
    record = ann.own(campaign=campaign)
    pages = [
        (
            url(place, "pulse/"),
            ann.open(url(place)).tree.find(".//main").get("data-seen"),
        )
        for place in (record, campaign)
    ]
    assert [ann.get(pulse, {"seen": seen}).status_code for pulse, seen in pages] == [
        204,
        204,
    ]
    gm.open(url(campaign, "award/")).submit({"hero": "1"}, "award")
    assert [ann.get(pulse, {"seen": seen}).status_code for pulse, seen in pages] == [
        200,
        200,
    ]


def test_a_shot_uses_ammunition_and_its_re_roll_does_not(ann):
    arrows = LEGEND.base_book.weapons["Sling"].ammunition[0]
    record = ann.own(starting_weapon="Sling", play={"gear": {arrows: 3}})
    page = ann.open(url(record, "play/fight/"))
    assert "re-roll" not in page.text
    page.submit(act="roll").press("again")
    assert (
        sheet(record).possessions[arrows].count,
        sheet(record).attributes["hero_points"].value,
    ) == (2, 1)
