import json
from contextlib import suppress
from random import Random

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import dice, documents, files, homebrew, text
from rules.errors import Unreadable
from rules.games import GAMES
from rules.generate import random_characters
from rules.schema import plain
from tests.helpers import (
    LEGEND,
    SAMPLES,
    alaric,
    derive,
    read_character,
    sample,
    sample_data,
)

ALARIC = (SAMPLES / "alaric.yaml").read_text()
HEAD = "format: muster/1\nsystem: legend\n"


def read(content, name="a.yaml"):
    return read_character(
        name, content.encode() if isinstance(content, str) else content
    )


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + ALARIC,
        ALARIC.replace("\n", "\r\n"),
        ALARIC.replace("\n", "  \n\n"),
        ALARIC.encode("utf-16"),
        ALARIC.replace(": 30", ": 30%"),
        ALARIC.replace("'", "’"),
        ALARIC.replace("name: Alaric", "name: “Alaric”"),
        ALARIC.replace("Spear and Shield", "spear  AND shield").replace(
            "free_points", "Free Points"
        ),
        ALARIC.replace("CON: 7", "con: 07")
        .replace("Vigour", "Vigor")
        .replace("true", "Yes"),
    ],
    ids=range(9),
)
def test_a_file_as_people_save_it(content):
    assert derive(read(content)).as_json() == alaric().as_json()


def test_half_an_emoji_leaves_the_message_printable():
    with pytest.raises(Unreadable) as error:
        read('{"format": "muster/1", "system": "legend", "\\ud800": 1}', "a.json")
    assert str(error.value).isprintable()


def test_the_schema_gives_the_types():
    character = read(HEAD + "name: No\nage: 018\nnotes: 1.50")
    assert (character.name, character.age, character.notes) == ("No", 18, "1.50")


@pytest.mark.parametrize(
    "content, message",
    [
        (
            HEAD + "culture: {name: Barbarain}",
            "line 3, culture.name: “Barbarain” is not a known culture. Did you mean"
            " Barbarian?",
        ),
        (
            "format: muster/1\nsystem: dnet\ntalents:\n  AGI: 1\n  AGI: 2",
            "line 5, talents.AGI: “AGI” is given twice",
        ),
        (HEAD + "free_points: {Ride: 5, riding: 5}", "Ride is given twice"),
        (HEAD + "nmae: Bob", "Did you mean name?"),
        (HEAD + "age: old", "age: “old” is not a whole number"),
        (HEAD + "name: x\nnotes: *a", "Aliases"),
        (HEAD + "name: !Xobile", "in quotes"),
        (HEAD + "notes: !important see", "in quotes"),
        (HEAD + "name: !%C0%80 x", "in quotes"),
        (HEAD + "notes: " + "[" * 50_000, "nested"),
        (HEAD + "name: " + "x" * 300, "the limit is 200"),
        (HEAD + "notes: " + "x" * 5_000_000, "over the limit"),
        (HEAD + "name: " + "\u095b" * 101, "the limit is 200"),
        (HEAD + "notes: a" + "\u0301\u0316" * 40_000, "accents"),
        (HEAD + "culture:\n\tname: Nomad", "not tabs"),
        (HEAD + "name:\xa0Bob\nage: 19", "non-breaking space"),
        (HEAD + "name: [", "not valid YAML"),
        (HEAD.encode() + b"name: \xe9lan", "UTF-8"),
        ("format: muster/2\nsystem: legend", "Upgrade Muster"),
        ("system: legend", "“format” is missing"),
        ("", "empty"),
        ("- a list", "not a Muster file"),
    ],
    ids=range(22),
)
def test_an_unreadable_file_is_explained(content, message):
    with pytest.raises(Unreadable) as error:
        read(content)
    assert str(error.value).startswith("a.yaml") and message in str(error.value)


@given(st.text(max_size=40), st.text(max_size=200), st.sampled_from(["yaml", "json"]))
def test_any_text_that_is_taken_reads_back(name, notes, form):
    with suppress(Unreadable):
        character = sample("alaric", name=name, notes=notes)
        written = getattr(documents, f"as_{form}")(files.file_data(character))
        try:
            assert read(written, f"a.{form}") == character
        except Unreadable as error:
            pytest.fail(str(error))


@pytest.mark.parametrize("game", GAMES.values())
def test_written_files_fit_the_json_schema(game):
    validator = jsonschema.Draft202012Validator(files.json_schema())
    for sheet in random_characters(game, 5, Random(0), {}):
        validator.validate(files.file_data(sheet.character))
    assert not validator.is_valid(
        {"format": "muster/1", "system": game.key, "nmae": "x"}
    )


@given(
    st.lists(
        st.sampled_from(
            ["Élan", "élan", "../x", "CON", "", "a/b", "a-2", "A", "a", "勇者", "x" * 300]
        )
    )
)
def test_file_names_are_safe_and_distinct(names):
    stems = files.file_stems(names)
    assert len({stem.casefold() for stem in stems}) == len(names)
    assert all(
        stem and stem != "con" and len(stem) < 60 and not {*"/\\."} & {*stem}
        for stem in stems
    )


def test_a_chat_block_fits_however_much_there_is():
    sheet = alaric(
        name="😀" * 200, free_points={f"Lore (Subject {n})": 10 for n in range(400)}
    )
    block = text.chat_text(sheet)
    assert len(block.encode("utf-16-le")) <= 4000 and "STR 12" in block


SCALARS = st.sampled_from(
    [
        None,
        "",
        "0",
        "-1",
        "99",
        "9999",
        "1D6",
        "0D6-9",
        "yes",
        "Lore",
        "Pact",
        "Sorcery ()",
        "Dagger",
        "Human",
        "STR",
        "head",
        "a(b",
        "Heal",
        "Stealth (x)",
        "hero",
    ]
)
JUNK = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3)
    | st.dictionaries(SCALARS.filter(bool), inner, max_size=2),
    max_leaves=4,
)


def places(data):
    for key in range(len(data)) if isinstance(data, list) else list(data):
        yield data, key
        if isinstance(data[key], (dict, list)):
            yield from places(data[key])


def spoilt(data, draw):
    data = json.loads(json.dumps(data))
    for _ in range(draw(st.integers(1, 3))):
        spots = list(places(data))
        holder, key = spots[draw(st.integers(0, len(spots) - 1))]
        holder[key] = draw(SCALARS | JUNK)
    return data


SEEDS = [sample_data("witch"), sample_data("scout")] + [
    files.file_data(character)
    for game, wishes in (
        (LEGEND, {"tier": "hero", "profession": "Priest"}),
        (GAMES["dnet"], {}),
    )
    for character in (
        s.character for s in random_characters(game, 2, Random(3), wishes)
    )
]


@settings(max_examples=400)
@given(st.data())
def test_fuzzed_characters_are_read_or_refused(data):
    try:
        character = files.character_from(
            spoilt(data.draw(st.sampled_from(SEEDS)), data.draw)
        )
    except Unreadable as error:
        assert error.cause
    else:
        assert text.full_text(derive(character))
        assert read(documents.as_yaml(files.file_data(character))) == character


@settings(max_examples=300)
@given(st.data())
def test_fuzzed_packs_are_read_or_refused(data):
    game = data.draw(st.sampled_from(list(GAMES.values())))
    kind = data.draw(
        st.sampled_from([field.name for field in game.pack_type.__attrs_attrs__])
    )
    entry = data.draw(st.sampled_from(list(game.base_book.shelves[kind].values())))
    try:
        pack = homebrew.read_pack(game, spoilt({kind: [plain(entry)]}, data.draw))
    except Unreadable as error:
        assert error.cause
    else:
        seed = sample_data("alaric" if game is LEGEND else "scout", homebrew=pack)
        with suppress(Unreadable):
            assert text.full_text(derive(files.character_from(seed)))


@settings(max_examples=300)
@given(
    st.binary(max_size=30),
    st.integers(0, len(ALARIC)),
    st.sampled_from(["a.yaml", "a.json"]),
)
def test_fuzzed_bytes_are_read_or_refused(noise, at, name):
    clean = (ALARIC if name == "a.yaml" else json.dumps(sample_data("alaric"))).encode()
    try:
        assert read(clean[:at] + noise + clean[at:], name).system == "legend"
    except Unreadable as error:
        assert error.file == name


@settings(max_examples=300)
@given(st.text("0123456789dD+-− x٣", max_size=12))
def test_fuzzed_dice_stay_within_their_bounds(expression):
    with suppress(Unreadable):
        parsed = dice.parse(expression)
        assert parsed.low <= dice.Roller(Random(0)).total(expression, "") <= parsed.high
