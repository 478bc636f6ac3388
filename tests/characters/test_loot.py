"""The stash, gifts, awards and downtime."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connection, transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.campaigns import members, transfers
from characters.campaigns.transfers import STASH
from characters.models import Campaign
from characters.storage import stash
from rules.errors import Refusal
from rules.goods import Lot
from tests.characters.conftest import sheet, url
from tests.helpers import LEGEND

FOUND = {
    "legend": "101 SP\nDagger x2\nA brass key",
    "dnet": "101 coins\nKnife x2\nA key",
}


def loot(person, campaign):
    return person.open(url(campaign, "loot/"))


def take(page, name):
    buttons = page.tree.iterfind(".//*[@id='stash']//button[span]")
    [act] = [b.get("value") for b in buttons if name in b.find("span").text]
    return page.submit(act=act)


def holdings(campaign, party):
    lots = {STASH: stash.lots(campaign)}
    return lots | {r.pk: campaign.game.goods.owned(sheet(r)) for r in party}


def in_all(campaign, party):
    total = Counter()
    for lots in holdings(campaign, party).values():
        for lot in lots:
            assert lot.count > 0
            total[lot.name] += lot.count
    return total


@pytest.mark.parametrize("system, sample", [("legend", "alaric"), ("dnet", "scout")])
def test_nothing_is_made_or_lost(gm, ann, system, sample):
    campaign = members.found(gm.user.pk, Campaign(name="x", system=system))
    party = [ann.own(sample, campaign, name=name) for name in "ABC"]
    loot(gm, campaign).submit({"found": FOUND[system]}, "add")
    before, places = in_all(campaign, party), [STASH, *(r.pk for r in party)]
    place, small = st.sampled_from(places), st.integers(0, 7)

    def deal(verb, giver, taker, index, count):
        made = campaign.transfers.order_by("-at")[1:]
        lots = holdings(campaign, party)[giver]
        if verb == "split":
            transfers.split(campaign, gm.user.pk, {r.pk: r.name for r in party})
        elif verb == "undo" and campaign.transfers.count() > 1:
            made = list(campaign.transfers.order_by("at"))[1:]
            transfers.undo(made[-1 - index % len(made)], gm.user.pk, True)
        elif lots and giver != taker:
            lot = lots[index % len(lots)]
            shifts = {giver: [lot.times(-count)], taker: [lot.times(count)]}
            transfers.make(campaign, gm.user.pk, "x", shifts)

    verbs = st.sampled_from(["give", "give", "give", "split", "undo"])

    @settings(max_examples=25)
    @given(
        st.lists(st.tuples(verbs, place, place, small, st.integers(1, 3)), max_size=8)
    )
    def check(deals):
        with transaction.atomic():
            for each in deals:
                with suppress(Refusal), transaction.atomic():
                    deal(*each)
                assert in_all(campaign, party) == before
            transaction.set_rollback(True)

    check()


def test_two_players_take_the_last_thing_at_once(
    transactional_db, gm, ann, bob, campaign
):
    party = [ann.own(campaign=campaign), bob.own("witch", campaign)]
    loot(gm, campaign).submit({"found": "A brass key"}, "add")
    pages = [loot(player, campaign) for player in (ann, bob)]

    def grab(page):
        try:
            return take(page, "brass key").html
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        told = list(pool.map(grab, pages))
    assert sum("notice error" in html for html in told) == 1
    assert in_all(campaign, party)["A brass key"] == 1 and not stash.lots(campaign)


def test_a_split_keeps_the_remainder_and_has_one_undo(gm, ann, campaign):
    party = [ann.own(campaign=campaign, name=name) for name in "ABC"]
    purses = [sheet(record).money.value for record in party]
    page = (
        loot(gm, campaign)
        .submit({"found": "1 gp\n2 silver pieces\n3 CP"}, "add")
        .submit(act="split")
    )
    # 22 SP 3 CP: 7 SP each, and 1 SP 3 CP over. 1 SP is 10 CP, or 50 lead bits.
    assert [sheet(r).money.value for r in party] == [n + 350 for n in purses]
    assert stash.lots(campaign) == [Lot(count=65)]
    undo = page.tree.find(".//*[@id='transfers']//button[@name='act']").get("value")
    page.submit(act=undo)
    assert [sheet(record).money.value for record in party] == purses
    assert stash.lots(campaign) == [Lot(count=1115)]


def test_a_player_gives_only_what_is_their_own(ann, bob, campaign):
    ann.own(campaign=campaign)
    other = bob.own("witch", campaign)
    before = sheet(other).as_json()
    page = loot(ann, campaign).submit({"as": other.pk}, "give")
    assert "Choose again" in page.text and sheet(other).as_json() == before
    assert "Only a GM" in ann.post_to(page.url, act="add", found="9 GP").text


def test_downtime_shows_first_what_it_then_does(gm, ann, campaign):
    record = ann.own(campaign=campaign, play={"damage": {"head": 2}, "coins": "20 SP"})
    purse = sheet(record).money.value
    page = gm.open(url(campaign, "award/"))
    page.submit({"days": "7", "costs": "1 SP"}, "downtime")
    foretold = page.tree.find(".//main//p").text
    assert foretold.startswith("Alaric: ")
    assert sheet(record).character.play.damage == {"head": 2}
    assert foretold in page.agree().text and "Day 8" in page.text
    page.repeat()
    assert not sheet(record).character.play.damage
    assert (sheet(record).money.value, Campaign.objects.get().day) == (purse - 350, 8)
    assert "only a GM" in ann.open(url(record, "history/")).undo_latest().text
    gm.open(url(record, "history/")).undo_latest()
    assert (sheet(record).money.value, Campaign.objects.get().day) == (purse, 1)


def test_cancelled_downtime_keeps_what_was_typed_and_does_nothing(gm, ann, campaign):
    ann.own(campaign=campaign, play={"coins": "20 SP"})
    page = gm.open(url(campaign, "award/"))
    page.submit({"days": "12", "costs": "1 SP"}, "downtime")
    typed = page.submit(act="yes", name="cancelled").values("downtime")
    assert (typed["days"], typed["costs"]) == (["12"], ["1 SP"])
    assert Campaign.objects.get().day == 1
    assert "Day 4" in page.submit({"days": "3"}, "downtime").agree().text


def test_in_a_party_of_two_only_a_gm_undoes_an_award(gm, ann, bob, campaign):
    record, _ = ann.own(campaign=campaign), bob.own("witch", campaign)
    gm.open(url(campaign, "award/")).submit({"rolls": "2", "hero": "0"}, "award")
    assert "only a GM" in ann.open(url(record, "history/")).undo_latest().text


def test_a_free_weapon_that_is_given_away_cannot_be_chosen_anew(gm, ann, campaign):
    record = ann.own(campaign=campaign, starting_weapon="Short Spear")
    spear = Lot(name="Short Spear")
    shifts = {record.pk: [spear.times(-1)], STASH: [spear]}
    transfers.make(campaign, ann.user.pk, "x", shifts)
    page = ann.open(url(record, "build/equipment/"))
    assert "this choice stands" in page.submit({"starting_weapon": "Dagger"}).text
    assert "Dagger" not in sheet(record).possessions


@pytest.mark.parametrize(
    "line, name, count",
    [
        ("- Dagger x3", "Dagger", 3),
        ("20 arrows", "Arrow, Bodkin", 20),
        ("50 feet of rope", "50 feet of rope", 1),
        ("3 Gold", "", 3000),
        ("12", "", 600),
    ],
)
def test_loot_is_read_as_people_write_it(line, name, count):
    lot = LEGEND.goods.read(line, LEGEND.base_book)
    assert (lot.name, lot.count) == (name, count)
