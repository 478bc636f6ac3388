import json

import pytest

from tests.helpers import pdf_text
from tests.installation import Installation
from tests.rules.fights.arena import person, raw

OPENING = {"initiative": {"Ann": 9, "Bo": 1}}
BLOW = {
    "by": "Ann",
    "attack": "Bo",
    "defence": "none",
    "dice": {"attack": 30, "damage": [5], "location": 20},
}


@pytest.fixture
def muster(tmp_path):
    return Installation(tmp_path / "data")


@pytest.fixture
def write(tmp_path):
    def write(*moves):
        data = raw(person("Ann"), person("Bo"), moves=list(moves))
        (tmp_path / "duel.json").write_text(json.dumps(data))
        return "duel.json"

    return write


def test_fight_gives_the_log_or_the_state_with_no_database(muster, write):
    file = write(OPENING, BLOW)
    state = json.loads(muster.run("fight", file, "--format", "json").stdout)
    assert (state["round"], state["turn"], state["winner"]) == (1, "Bo", None)
    assert state["fighters"]["Bo"]["damage"] == {"head": 3}
    assert "Attacks Bo with Sword 60%" in muster.run("fight", file).stdout
    assert not muster.folder.exists()


def test_an_illegal_move_or_a_missing_die_exits_1_and_a_bad_file_2(muster, write):
    early = muster.run("fight", write(OPENING, BLOW, BLOW), status=1).stderr
    assert "move 3" in early and "turn" in early
    file = write(OPENING, BLOW | {"dice": {"attack": 30}})
    assert "damage" in muster.run("fight", file, status=1).stderr.lower()
    muster.run("fight", file, "--seed", "1")
    assert "nowhere.yaml" in muster.run("fight", "nowhere.yaml", status=2).stderr


def test_one_seed_gives_one_forecast_whatever_the_jobs(muster, write):
    order = ("forecast", write(), "--fights", 2100, "--seed", "ford", "--json")
    one, three = (json.loads(muster.run(*order, "--jobs", j).stdout) for j in (1, 3))
    assert one == three
    assert sum(one["wins"].values()) + one["draws"] == one["fights"] == 2100
    refused = muster.run("forecast", write(), "--fights", 10**12, status=2)
    assert "out of range" in refused.stderr


def test_the_bestiary_prints_and_goes_to_mythras_and_back(muster, tmp_path):
    muster.run("bestiary", "legend", "--output", "beasts")
    wolf = "beasts/wolf.yaml"
    muster.run("sheet", wolf, "--format", "pdf", "--output", "wolf.pdf")
    assert "Bite" in pdf_text((tmp_path / "wolf.pdf").read_bytes())
    muster.run("sheet", wolf, "--format", "mythras", "--output", "wolf.json")
    ours, theirs = (
        json.loads(muster.run("sheet", file, "--format", "json").stdout)
        for file in (wolf, "wolf.json")
    )
    assert ours["attributes"] == theirs["attributes"]


def test_generate_takes_an_archetype(muster, tmp_path):
    muster.run("generate", "legend", "--archetype", "thief", "--output", "made")
    [file] = (tmp_path / "made").iterdir()
    assert "name: Thief" in file.read_text()
