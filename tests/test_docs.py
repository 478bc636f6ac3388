"""The manual's examples work, and its links lead somewhere."""

import re
from random import Random

import pytest
import yaml

from rules import files
from rules.fights import playing
from rules.fights.files import encounter_from
from tests.helpers import ROOT, derive

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def example(page):
    text = (ROOT / "docs" / page).read_text()
    return yaml.safe_load(re.search("```yaml\n(.*?)```", text, re.DOTALL)[1])


def test_the_encounter_plays():
    encounter = encounter_from(example("fights.md"))
    fight = playing.start(encounter, Random(1), True)
    list(playing.play(fight, encounter.moves))
    wolf = fight.as_json()["fighters"]["Wolf 1"]
    assert wolf["damage"] and wolf["state"] != "fighting"


def test_the_creature_reads():
    assert derive(files.character_from(example("creatures.md"))).plan.name == "Serpent"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            titles = re.findall("^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [title.lower().replace(" ", "-") for title in titles]
