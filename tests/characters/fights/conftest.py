from random import Random

import pytest

from characters.fights import bouts, forms
from tests.characters.fights.table import planned, start


@pytest.fixture(autouse=True)
def steady_dice(monkeypatch):
    random = Random(1)
    for module in (bouts, forms):
        monkeypatch.setattr(module, "SystemRandom", lambda: random)


@pytest.fixture
def alaric(ann, campaign):
    return ann.own(campaign=campaign, starting_weapon="Short Spear")


@pytest.fixture
def fight(gm, campaign, alaric):
    """Alaric acts first, then Thug 1, then Thug 2."""
    fight = planned(gm, campaign, {"beast": "Thug", "count": "2"})
    start(gm, fight, Alaric=90, Thug_1=60, Thug_2=30)
    return fight
