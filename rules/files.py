"""Character files: reading them, and giving them safe names."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from rules import documents
from rules.book import Names
from rules.errors import Unreadable
from rules.game import FORMAT, Game
from rules.games import GAMES
from rules.homebrew import book_with, read_pack
from rules.names import key
from rules.schema import Single, build, plain, record_of
from rules.values import LINE, OneOf

_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def content_of(path: Path, most: int = documents.MOST_BYTES) -> bytes:
    """A file's bytes, up to one past the limit that its reader will hold it to."""
    with path.open("rb") as file:
        return file.read(most + 1)


def read_path(path: Path) -> list[Any]:
    """One character, or every creature of a file in another program's format."""
    name, content = str(path), content_of(path, documents.MOST_FOREIGN_BYTES)
    with documents.opened(name, content, documents.limits_for(content)) as raw:
        return [character for character, _ in characters_from(raw)]


def characters_from(raw: Any) -> Iterator[tuple[Any, str]]:
    """Each with a remark on what did not fit, if anything."""
    is_ours = isinstance(raw, dict) and raw.get("format") == FORMAT
    for game in () if is_ours else GAMES.values():
        if (foreign := game.read_foreign(raw)) is not None:
            yield from ((game.new(**data), remark) for data, remark in foreign)
            return
    yield character_from(raw), ""


def character_from(raw: Any) -> Any:
    game = game_of(raw)
    shape = record_of(game.character_type)
    if "sides" in map(str.lower, raw):
        raise Unreadable(
            "This is an encounter. The fight and forecast commands read it, and so does"
            " a campaign's page of encounters."
        )
    given = shape.spellings(raw)
    homebrew_key = given.get("homebrew", "homebrew")
    try:
        pack = read_pack(game, raw[homebrew_key]) if raw.get(homebrew_key) else {}
    except Unreadable as error:
        raise error.inside(homebrew_key)
    data = shape.tidy(raw | {homebrew_key: None}, Names(book_with(game, pack)))
    return build(data | {"system": game.key, "homebrew": pack}, game.character_type)


def game_of(raw: Any) -> Game:
    """Checks the `format` and `system` that start every Muster file."""
    if not isinstance(raw, dict):
        raise Unreadable(f"This is not a Muster file, which starts “format: {FORMAT}”.")
    given = {key(name[:20]): name for name in raw}
    found = {}
    for name, example in (("format", FORMAT), ("system", " or ".join(GAMES))):
        if raw.get(given.get(name)) is None:
            raise Unreadable(f"The key “{name}” is missing. Add “{name}: {example}”.")
        try:
            text = Single(LINE).tidy(raw[given[name]])
            if name == "format":
                _refuse_later_format(text)
            options = (FORMAT,) if name == "format" else tuple(GAMES)
            found[name] = OneOf(name, options).read(text)
        except Unreadable as error:
            raise error.inside(given[name])
    return GAMES[found["system"]]


def _refuse_later_format(text: str) -> None:
    version = re.fullmatch(r"muster/(\d+)", key(text))
    if version and int(version[1]) > int(FORMAT.split("/")[1]):
        raise Unreadable(
            f"A later Muster wrote this file ({text}); this one reads up to {FORMAT}. "
            "Upgrade Muster to open it."
        )


def file_data(character: Any) -> dict[str, Any]:
    """A character's keys in the order that suits a reader: the bulky ones last."""
    data = plain(character)
    for name in ("notes", "homebrew", "portrait"):
        if name in data:
            data[name] = data.pop(name)
    return data


def file_stems(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """A file name for each name, safe on any system and distinct even in case."""
    used = {stem.casefold() for stem in taken}
    last_number: dict[str, int] = {}
    stems = []
    for name in names:
        words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold())
        stem = base = "-".join(words)[:50].strip("-") or "unnamed"
        while stem in used or _WINDOWS_DEVICES.fullmatch(stem):
            last_number[base] = last_number.get(base, 1) + 1
            stem = f"{base}-{last_number[base]}"
        used.add(stem)
        stems.append(stem)
    return stems


def file_stem(name: str) -> str:
    return file_stems([name])[0]


def write_new(folder: Path, named: list[tuple[str, bytes]]) -> list[Path]:
    """Writes a YAML file for each name, and overwrites nothing that is there."""
    folder.mkdir(parents=True, exist_ok=True)
    stems = file_stems((name for name, _ in named), (p.stem for p in folder.iterdir()))
    paths = [folder / f"{stem}.yaml" for stem in stems]
    for path, (_, content) in zip(paths, named):
        with path.open("xb") as file:
            file.write(content)
    return paths


def json_schema() -> dict[str, Any]:
    """The character file as Muster writes it. Muster reads looser forms too."""
    games = []
    for game in GAMES.values():
        schema = record_of(game.character_type).json_schema()
        schema["properties"]["system"] = {"const": game.key}
        games.append({"title": game.title, **schema})
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Muster character file ({FORMAT})",
        "oneOf": games,
    }
