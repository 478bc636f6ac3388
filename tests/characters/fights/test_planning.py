"""Planning an encounter, its files, and its forecast."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.fights import forecaster, queue
from characters.fights.bouts import Bout
from characters.models import Campaign, Encounter, Forecast
from tests.characters.conftest import sheet, url
from tests.characters.fights.table import add_foes, now, pass_turns, planned, ruling
from tests.characters.test_exchange import preview
from tests.helpers import pdf_text

BANDITS = {
    "beast": "Bandit",
    "count": "5",
    "weapon": "Short Spear",
    "second": "Target Shield",
    "wears": "Hard Leather",
    "skill": "50%",
    "wounds": "underling",
    "no_magic": "on",
}


@pytest.fixture
def work(monkeypatch):
    """Does the forecasts that wait, with fewer fights."""
    monkeypatch.setattr(forecaster, "MOST_FIGHTS", 200)
    monkeypatch.setattr(forecaster, "LEAST_FIGHTS", 200)
    monkeypatch.setattr(forecaster, "CURVE_FIGHTS", 60)

    def work():
        for job in Forecast.objects.filter(finished=False):
            *_, answer = forecaster.answers(queue._order(job))
            job.answer, job.finished = json.loads(json.dumps(answer)), True
            job.save()

    return work


def test_five_bandits_are_one_short_form(gm, campaign):
    gm.open(url(campaign, "npcs/")).submit(BANDITS, "foes")
    records = campaign.characters.order_by("name")
    assert [r.name for r in records] == [f"Bandit {n}" for n in range(1, 6)]
    for made in map(sheet, records):
        block = dict(made.stat_block())
        assert block["Attacks"][0].startswith("Short Spear 50%")
        assert "Target Shield" in block["Attacks"][1] and made.worn["chest"][1] == 2
        assert (made.spells, made.problems, made.todo) == ([], [], [])


def test_numbers_go_on_and_stat_blocks_print(gm, campaign, alaric):
    fight = planned(gm, campaign, BANDITS, {"beast": "Bandit", "count": "2"})
    text = pdf_text(gm.fetch(url(fight, "stat-blocks.pdf")))
    assert all(f"Bandit {n}" in text for n in range(1, 8)) and "Alaric" not in text
    refused = gm.open(url(fight, "plan/")).submit({"count": "200"}, "foes")
    assert "200" in refused.text and len(now(fight)["fighters"]) == 8


def test_a_long_location_is_printed_with_its_hit_points(gm, campaign):
    fight = planned(gm, campaign, {"beast": "Dragon", "count": "2"})
    text = pdf_text(gm.fetch(url(fight, "stat-blocks.pdf")))
    assert text.count("HP") == 2 * 10  # A dragon has ten locations.


def test_a_fight_goes_through_its_file_in_mid_round(gm, campaign, fight):
    ruling(gm, fight, by="Thug 2", set={"damage": {"head": 2}})
    pass_turns(gm, fight, 4)
    file = SimpleUploadedFile("f.yaml", gm.fetch(url(fight, "encounter.yaml")))
    gm.post_to(url(campaign, "fights/"), file=file)
    assert now(Encounter.objects.exclude(pk=fight.pk).get()) == now(fight)


def test_a_running_fight_travels_in_the_campaigns_zip(gm, bob, campaign, fight):
    pass_turns(gm, fight, 2)
    preview(bob, c_zip=gm.fetch(url(campaign, "campaign-yaml.zip"))).submit()
    copy = Campaign.objects.exclude(pk=campaign.pk).get()
    encounter = copy.encounters.get()
    assert now(encounter) == now(fight)
    assert Bout(encounter).sheets["Alaric"].id == copy.characters.get().pk


def test_a_forecast_is_renewed_when_the_fighters_change(
    gm, ann, campaign, alaric, work
):
    fight = planned(gm, campaign, {"beast": "Fowl"})
    work()
    assert "Trivial" in gm.open(url(fight, "plan/")).text
    assert "Victory: Party" in gm.open(url(fight, "replay/typical/")).text.replace(
        " :", ":"
    )
    add_foes(gm, fight, beast="Dragon")
    assert "Trivial" not in gm.open(url(fight, "plan/")).text
    assert Forecast.objects.count() == 1
    work()
    assert "Hopeless" in gm.open(url(fight, "plan/")).text
    ann.open(url(alaric, "play/body/")).submit({"damage": "1", "hit": "head"}, "wound")
    assert "Fighting it out" in gm.open(url(fight, "plan/")).text


def test_balancing_finds_a_number_and_sets_it(gm, campaign, alaric, work):
    fight = planned(gm, campaign, {"beast": "Giant Rat"})
    address = url(fight, "plan/?balance=Giant+Rat&difficulty=deadly")
    gm.open(address), work()
    page = gm.open(address)
    act = page.tree.find(".//*[@id='balance']//button[@name='act']").get("value")
    page.submit(act=act)
    assert len(now(fight)["fighters"]) - 1 == int(act.split(":")[1]) > 1


def test_the_forecaster_answers_over_its_pipe(gm, fight):
    gm.open(url(fight, "plan/"))
    job, worker = Forecast.objects.get(), queue._spawn()
    try:
        queue._step(worker, job)
    finally:
        worker.communicate(), queue._jobs.clear()
    assert Forecast.objects.get().answer["fights"] > 0
