import gc
from random import Random

import pytest

from characters.printing import documents, engine
from characters.printing.documents import Order, Subject
from rules.games import GAMES
from rules.generate import random_characters
from rules.schema import plain
from tests.helpers import LEGEND, pdf_letters, pdf_lines, pdf_text, sample


def printed(*characters, kind="sheets", paper="a4"):
    return documents.pdf(
        Order(kind, [Subject(plain(c)) for c in characters], "Salt Road", paper)
    )


def crowd(game, count, **wishes):
    return [s.character for s in random_characters(game, count, Random(5), wishes)]


def assert_within_margins(content):
    for (width, height), letters in pdf_letters(content):
        assert all(
            30 < c.x0 and c.x1 < width - 30 and 20 < c.y0 and c.y1 < height - 15
            for c in letters
            if c.get_text().strip()
        )


@pytest.mark.parametrize("paper, size", [("a4", (595, 842)), ("letter", (612, 792))])
def test_ordinary_characters_take_two_pages_or_one(paper, size):
    pages = pdf_letters(
        printed(*crowd(LEGEND, 6), *crowd(GAMES["dnet"], 2), paper=paper)
    )
    assert [tuple(map(round, box)) for box, _ in pages] == [size] * 14
    assert [len(pdf_letters(documents.blank(system, paper))) for system in GAMES] == [
        2,
        1,
    ]


def test_the_figures_are_on_the_sheet():
    text = pdf_lines(printed(sample("alaric"), sample("scout")))
    for line in (
        "12 7 14 16 14 13 10",
        "3 14 +1D2 8 m 14 2 +0",
        "Resilience CON×2 59",
        "Chest 10–12 2 7",
        "Bladesharp 2 34%",
        "Stealth AGI 5 +8",
    ):
        assert line in text


@pytest.mark.parametrize("name", ["alaric", "scout"])
def test_long_lists_and_notes_are_never_cut(name):
    notes = "\n".join(
        [
            *(f"Note{n}x " + "and so on " * (n % 40) for n in range(150)),
            "W" * 500,
            "Finis",
        ]
    )
    lists = {
        "alaric": {
            "free_points": {f"Lore (Topic{n}x)": 10 for n in range(90)},
            "custom_gear": {f"Thing{n}x": {} for n in range(90)},
        },
        "scout": {
            "skills": {"Lore": {"specialties": {f"Topic{n}x": 1 for n in range(90)}}},
            "items": [f"Thing{n}x" for n in range(90)],
        },
    }
    content = printed(sample(name, name="Wm " * 60, notes=notes, **lists[name]))
    text = pdf_text(content)
    assert all(
        f"{word}{n}x" in text for word in ("Note", "Topic", "Thing") for n in range(90)
    )
    assert "Finis" in text and text.count("W") >= 560
    assert_within_margins(content)


@pytest.mark.parametrize(
    "name", ["Łódź Þórr", "Αλέξανδρος", "Ярослава", "勇者ヒカル", "龙骑士", "홍길동"]
)
def test_scripts_print(name):
    assert name.replace(" ", "") in pdf_text(
        printed(sample("alaric", name=name))
    ).replace(" ", "")


def test_markup_stays_text_and_nothing_is_fetched():
    markup = '<img src="file:///etc/passwd">'
    assert (
        pdf_text(printed(sample("alaric", name=markup, notes=markup))).count(markup)
        >= 2
    )
    with pytest.raises(ValueError):
        engine._fetch(f"{engine.FONTS.as_uri()}/../../manage.py")


@pytest.mark.parametrize("paper", engine.PAPERS)
@pytest.mark.parametrize("game", GAMES.values())
def test_four_stat_blocks_fit_a_page_and_a_summary_one(game, paper):
    npcs = crowd(game, 18, **({"tier": "veteran"} if game is LEGEND else {}))
    blocks, summary = printed(*npcs, kind="blocks", paper=paper), printed(
        *npcs[:8], kind="summary", paper=paper
    )
    assert len(pdf_letters(blocks)) <= 5 and len(pdf_letters(summary)) == 1
    text = pdf_text(blocks)
    assert [text.count(npc.name) for npc in npcs] == [1] * 18
    assert_within_margins(blocks), assert_within_margins(summary)


@pytest.mark.parametrize("name", ["Alaric", "李小龍"])
def test_a_printed_layout_is_not_left_in_memory(name):
    [character] = crowd(LEGEND, 1)
    character.name = name
    gc.collect()
    gc.disable()
    try:
        printed(character)
        kinds = {type(thing).__name__ for thing in gc.get_objects()}
    finally:
        gc.enable()
    assert "PageBox" not in kinds
