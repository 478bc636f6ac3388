"""Encounter files: reading one, and writing one out."""

from collections import Counter
from pathlib import Path
from typing import Any

from attrs import fields_dict

from rules import documents, files
from rules.book import Book, Names
from rules.errors import Missing, Unreadable, inside, quoted
from rules.fights.encounter import Encounter, Entrant, Setting
from rules.game import FORMAT, Game
from rules.homebrew import book_with, merged, read_pack, used_share
from rules.names import among, key, unknown
from rules.schema import Position, Several, Single, build, plain, record_of
from rules.values import LINE, Ref, Whole, YesNo

MOST_FIGHTERS = 200
MOST_SIDES = 20
MOST_MOVES = 20_000
LIMITS = documents.Limits(bytes=12_000_000, values=1_200_000)
TOP_KEYS = ("format", "system", "sides", "moves", "tactics", "homebrew")
# A fighter's keys that are not a character's.
FIGHT_KEYS = ("bestiary", "count", "tactics", "hidden", "holding", "stance")
BEAST = Ref("creature", ("bestiary",))


def read_encounter(name: str, content: bytes, whole: bool = True) -> Encounter:
    """One that need not be `whole` may lack its sides, as a plan does at first."""
    with documents.opened(name, content, LIMITS) as raw:
        return encounter_from(raw, whole)


def read_path(path: Path) -> Encounter:
    return read_encounter(str(path), files.content_of(path, LIMITS.bytes))


class _Keys:
    """Some of a mapping's keys, however they are spelt, and the rest of it."""

    def __init__(self, raw: Any, wanted: tuple[str, ...]) -> None:
        if not isinstance(raw, dict):
            raise Unreadable(f"Lines of “key: value” belong here, not {quoted(raw)}.")
        self.raw = raw
        self.spelt: dict[str, str] = {}
        self.rest = {}
        for spelling, value in raw.items():
            name = key(spelling[:200])
            if name in self.spelt:
                raise Unreadable(f"{name} is given twice.", (spelling,))
            if name in wanted:
                self.spelt[name] = spelling
            else:
                self.rest[spelling] = value

    def __getitem__(self, name: str) -> Any:
        value = self.raw.get(self.spelt.get(name))
        return None if value == "" else value

    def inside(self, name: str) -> Any:
        return inside(self.spelt.get(name, name))


def encounter_from(raw: Any, whole: bool = True) -> Encounter:
    game, top = files.game_of(raw), _Keys(raw, TOP_KEYS)
    if top["sides"] is None:
        for spelling in top.rest:
            if key(spelling) not in fields_dict(Setting):
                if (error := unknown(spelling, ["sides"], "key here")).near:
                    raise error.inside(spelling)
        raise Missing("sides")
    with top.inside("moves"):  # First, so that too many are refused at once.
        shape = Several(record_of(game.fight_type.move_type), list, MOST_MOVES)
        moves = shape.build(shape.tidy(top["moves"], Names(game.base_book)))
    setting = read_setting(game, top.rest)
    with top.inside("homebrew"):
        pack = read_pack(game, top["homebrew"]) if top["homebrew"] else {}
    with top.inside("sides"):
        entrants = _entrants(game, top["sides"], pack, whole)
    sides = list(dict.fromkeys(entrant.side for entrant in entrants))
    with top.inside("tactics"):
        _side_tactics(game, top["tactics"] or {}, entrants, sides)
    with inside("surprised"):
        names = [*sides, *(entrant.name for entrant in entrants)]
        setting.surprised = [
            among(n, names, "side or fighter") for n in setting.surprised
        ]
    return Encounter(game, setting, entrants, moves)


def read_setting(game: Game, raw: dict[str, Any]) -> Setting:
    for spelling in raw:
        if key(spelling[:200]) not in fields_dict(Setting):
            known = (*fields_dict(Setting), *TOP_KEYS)
            raise unknown(spelling, known, "key here").inside(spelling)
    setting, kind = build(record_of(Setting).tidy(raw), Setting), game.fight_type
    with inside("options"):
        setting.options = [among(n, kind.OPTIONS, "option") for n in setting.options]
    with inside("situation"):
        situations = kind.situations(game)
        setting.situation = [
            among(n, situations, "situation") for n in setting.situation
        ]
    return setting


def _side_tactics(
    game: Game, raw: Any, entrants: list[Entrant], sides: list[str]
) -> None:
    """A fighter's own tactics are laid over those of its side."""
    kind, shared = game.fight_type.tactics_type, {}
    for spelling, given in _Keys(raw, ()).rest.items():
        with inside(spelling):
            shared[among(spelling, sides, "side")] = record_of(kind).tidy(given)
    for entrant in entrants:
        entrant.tactics = build(shared.get(entrant.side, {}) | entrant.tactics, kind)


def _entrants(game: Game, raw: Any, pack: dict[str, Any], whole: bool) -> list[Entrant]:
    sides = _Keys(raw, ()).rest
    if len(sides) > MOST_SIDES or (whole and len(sides) < 2):
        raise Unreadable(f"An encounter has 2 to {MOST_SIDES} sides, not {len(sides)}.")
    listed: list[tuple[str, str, int, _Keys, int]] = []
    for spelling, members in sides.items():
        with inside(spelling):
            side = LINE.read(spelling)
            if not side or key(side) in (key(other) for other, *_ in listed):
                raise Unreadable("Each side needs a name of its own.")
            members = members if isinstance(members, list) else [members]
            if not any(members):
                raise Unreadable("This side has nobody on it.")
            for index, member in enumerate(members):
                with inside(index):
                    if member is not None:
                        keys = _Keys(member, (*FIGHT_KEYS, "name"))
                        listed.append((side, spelling, index, keys, _count(keys)))
                _need_room(len(listed))
    _need_room(sum(count for *_, count in listed))
    entrants: list[Entrant] = []
    numbers: Counter[str] = Counter()
    book = book_with(game, pack)
    for side, spelling, index, keys, count in listed:
        position = Position(index)
        position.name = str(keys["name"] or keys["bestiary"] or "")
        with inside(spelling, position):
            data = _document(game, keys, book, pack)
            names = _names(data["name"], count, bool(keys["bestiary"]), numbers)
            for name in names:
                entrants.append(_entrant(game, side, keys, data | {"name": name}))
    _refuse_namesakes(entrants)
    return entrants


def _need_room(count: int) -> None:
    if count > MOST_FIGHTERS:
        raise Unreadable(f"An encounter holds {MOST_FIGHTERS} fighters at most.")


def _count(keys: _Keys) -> int:
    with keys.inside("count"):
        return int(Single(Whole(1, MOST_FIGHTERS)).tidy(keys["count"] or "1"))


def _names(name: str, count: int, shared: bool, numbers: Counter[str]) -> list[str]:
    """Numbers run on through the file, so that two packs of wolves stay apart."""
    before = numbers[key(name)]
    numbers[key(name)] += count
    if count == 1 and not (shared and before):
        return [name]
    return [f"{name[:190]} {before + n}" for n in range(1, count + 1)]


def _document(
    game: Game, keys: _Keys, book: Book, pack: dict[str, Any]
) -> dict[str, Any]:
    own = _Keys(keys.rest, ("format", "system", "creature", "homebrew"))
    data = own.rest | {spelt: own.raw[spelt] for spelt in own.spelt.values()}
    for name, value in (("format", FORMAT), ("system", game.key)):
        data[own.spelt.get(name, name)] = own[name] or value
    if files.game_of(data) is not game:
        raise Unreadable(f"Every fighter here must be for {game.title}.", ("system",))
    if pack:
        data[own.spelt.get("homebrew", "homebrew")] = merged(
            pack, read_pack(game, own["homebrew"] or {})
        )
    with keys.inside("name"):
        name = Single(LINE).tidy(keys["name"] or "")
    if keys["bestiary"]:
        with keys.inside("bestiary"):
            beast = book.shelves["bestiary"][
                Single(BEAST).tidy(keys["bestiary"], Names(book))
            ]
        with own.inside("creature"):
            changes = record_of(game.creature_type).tidy(own["creature"] or {})
        data[own.spelt.get("creature", "creature")] = game.specimen(beast) | changes
        name = name or beast.name
    if not name:
        raise Unreadable("A fighter needs a name, or an entry of the bestiary.")
    return data | {"name": name}


def _entrant(game: Game, side: str, keys: _Keys, data: dict[str, Any]) -> Entrant:
    kind, character = game.fight_type, files.character_from(data)
    entrant = Entrant(name=data["name"], side=side, character=character, tactics={})
    with keys.inside("tactics"):
        entrant.tactics = record_of(kind.tactics_type).tidy(keys["tactics"] or {})
    with keys.inside("hidden"):
        entrant.hidden = Single(YesNo()).tidy(keys["hidden"] or "no")
    with keys.inside("holding"):
        entrant.holding = Several(Single(LINE), list, 2).tidy(keys["holding"])
    with keys.inside("stance"):
        if keys["stance"] is not None:
            stance = record_of(kind.stance_type).tidy(keys["stance"])
            entrant.stance = build(stance, kind.stance_type)
    return entrant


def _refuse_namesakes(entrants: list[Entrant]) -> None:
    counts = Counter(key(entrant.name) for entrant in entrants)
    for entrant in entrants:
        if counts[key(entrant.name)] > 1:
            raise Unreadable(
                f"Two fighters are called {entrant.name}. Moves go by name, so give"
                " each its own."
            )


def file_data(encounter: Encounter) -> dict[str, Any]:
    """Each fighter is written out whole, with the homebrew that it uses."""
    game = encounter.game
    sides: dict[str, list[dict[str, Any]]] = {}
    for entrant in encounter.entrants:
        character = entrant.character
        data = files.file_data(character) | {"name": entrant.name}
        for name in ("format", "system", "homebrew"):
            data.pop(name, None)
        data |= {
            "homebrew": used_share(game, data, game.book(character.homebrew)),
            "tactics": plain(entrant.tactics),
            "hidden": entrant.hidden,
            "holding": entrant.holding or ([] if entrant.stance else entrant.preferred),
        }
        data = {name: v for name, v in data.items() if v or name == "creature"}
        if entrant.stance:
            data["stance"] = plain(entrant.stance)
        sides.setdefault(entrant.side, []).append(data)
    top = {"format": FORMAT, "system": game.key, **plain(encounter.setting)}
    moves = {"moves": list(map(plain, encounter.moves))} if encounter.moves else {}
    return top | {"sides": sides} | moves
