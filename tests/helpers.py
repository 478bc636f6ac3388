import time
from io import BytesIO
from pathlib import Path
from random import Random

import yaml
from pdfminer.high_level import extract_pages, extract_text
from pdfminer.layout import LTChar, LTContainer

from rules import documents, files
from rules.actions import Scene
from rules.dice import Roller
from rules.games import GAMES

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests" / "samples"
LEGEND, DNET = GAMES["legend"], GAMES["dnet"]


def sample_data(name, /, **changes):
    """A sample's data. A change to a mapping is merged into it."""
    data = yaml.safe_load((SAMPLES / f"{name}.yaml").read_text())
    for key, value in changes.items():
        data[key] = data.get(key, {}) | value if isinstance(value, dict) else value
    return data


def sample(name, /, **changes):
    return files.character_from(sample_data(name, **changes))


def derive(character):
    return GAMES[character.system].derive(character)


def alaric(scores=(), **changes):
    """Alaric's sheet, with some scores or keys changed."""
    data = sample_data("alaric", **changes)
    if scores:
        data["characteristics"] = {
            "method": "entered",
            "scores": data["characteristics"]["scores"] | scores,
        }
    return derive(files.character_from(data))


def again(sheet):
    return derive(sheet.character)


def dice(*faces):
    return Roller(Random(0), faces)


def scene_of(sheet, *faces, **fellows):
    """A scene with typed dice, and the sheet's actor in it."""
    scene = Scene(dice(*faces), GAMES[sheet.system], fellows.__getitem__)
    return scene, scene.enter("me", sheet)


def do(sheet, action, *faces, **fellows):
    """Does an action with exactly these dice. Gives the sheet after, with the words
    for what happened as its `remarks`."""
    scene, who = scene_of(sheet, *faces, **fellows)
    action.apply(who)
    thrown = sum(len(throw.faces) for throw in scene.roller.throws)
    assert thrown == len(faces), scene.roller.throws
    after = derive(sheet.character)
    after.remarks = [GAMES[sheet.system].tell(event).text for _, event in scene.events]
    return after


def said(sheet):
    return ". ".join(sheet.remarks)


def problems(sheet):
    return [issue.where for issue in sheet.problems]


def pdf_text(content):
    return " ".join(extract_text(BytesIO(content)).split())


def pdf_letters(content):
    """For each page, its size and every letter on it."""

    def letters(item):
        if isinstance(item, LTChar):
            yield item
        elif isinstance(item, LTContainer):
            for child in item:
                yield from letters(child)

    return [
        (page.bbox[2:], list(letters(page))) for page in extract_pages(BytesIO(content))
    ]


def pdf_lines(content):
    """The text as a reader's eye takes it: line by line across each page."""
    lines = []
    for _, letters in pdf_letters(content):
        rows = {}
        for letter in sorted(letters, key=lambda c: -c.matrix[5]):
            near = next(
                (y for y in rows if abs(y - letter.matrix[5]) < 2), letter.matrix[5]
            )
            rows.setdefault(near, []).append(letter)
        for row in rows.values():
            row.sort(key=lambda c: c.x0)
            gaps = [" " * (b.x0 - a.x1 > 1.5) for a, b in zip(row, row[1:])] + [""]
            lines.append("".join(c.get_text() + gap for c, gap in zip(row, gaps)))
    return "\n".join(lines)


def conditions(sheet):
    return [condition.described() for condition in sheet.conditions]


def effects(sheet):
    return [effect.described() for effect in sheet.character.play.effects]


def wait_for(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def read_character(name, content):
    with documents.opened(name, content) as raw:
        return files.character_from(raw)
