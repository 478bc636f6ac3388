"""A character's document: opening it to work on, and making it fit to store."""

import json
from typing import Any

from attrs import evolve

from characters import limits
from characters.models import Character
from characters.storage.terms import Data, Terms, terms_of
from rules import homebrew
from rules.book import Names
from rules.errors import Refusal, quoted
from rules.game import MOST_GAINS, Game
from rules.schema import build, plain, record_of
from rules.sheet import Sheet


class Damaged(Refusal):
    def __init__(self, record: Character) -> None:
        super().__init__(
            f"The stored character {quoted(record.name)} is damaged and cannot be"
            " opened. It is kept as it is; the host may have it in an earlier backup."
        )


def data_of(record: Character) -> Data:
    try:
        return dict(json.loads(record.document))
    except (ValueError, TypeError):
        raise Damaged(record)


def opened(
    game: Game, data: Data, terms: Terms | None = None, npc: bool = False
) -> Any:
    """A character to work on. In a campaign it has the campaign's terms."""
    own = data.get("homebrew", {})
    character: Any = build(data | {"homebrew": {}}, game.character_type)
    unrecorded = not game.is_recorded(character)
    if unrecorded or not terms:
        character.homebrew = game.pack_in(game.book_of(own))
    if unrecorded:  # At the prices that it has shown so far.
        game.record(game.derive(character))
    if terms:
        terms.lay_over(character, own, npc)
    return character


def character_of(record: Character, data: Data, terms: Terms | None) -> Any:
    try:
        return opened(record.game, data, terms, record.owner_id is None)
    except (KeyError, TypeError, AttributeError):
        raise Damaged(record)


def sheet_of(record: Character) -> Sheet:
    return record.game.derive(character_of(record, data_of(record), terms_of(record)))


def stored(game: Game, character: Any, in_campaign: bool) -> Data:
    """In a campaign, a document keeps only the homebrew that it uses."""
    if not in_campaign:
        return plain(evolve(character, portrait=""))
    data = plain(evolve(character, portrait="", homebrew=game.pack_type()))
    if share := homebrew.used_share(game, data, game.book(character.homebrew)):
        data["homebrew"] = share
    return data


def with_record(game: Game, character: Any, data: Data) -> Data:
    """The document, with what `Game.record` has since written into the character."""
    for name in game.recorded_keys:
        member = record_of(game.character_type).members[name]
        value = getattr(character, name)
        data = data | {name: member.shape.plain(value)}
        if value == member.default:
            del data[name]
    return data


def as_text(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def within_limit(text: str) -> str:
    if len(text.encode()) > limits.DOCUMENT_BYTES:
        raise Refusal(
            f"A character may take up {limits.DOCUMENT_BYTES:,} bytes at most."
        )
    return text


def check(game: Game, character: Any, before: Data, changes: Data) -> None:
    """Whatever is stored must read back from a file."""
    names = Names(game.book(character.homebrew))
    if "creature" in before:  # The rest may refer to its own locations.
        changes = {"creature": before["creature"]} | changes
    changes = dict(sorted(changes.items(), key=lambda item: item[0] != "creature"))
    for name, value in changes.items():
        earlier = before.get(name)
        if name == "advancement" and earlier and value[: len(earlier)] == earlier:
            limits.refuse_over(len(value), MOST_GAINS, "steps of advancement")
            value = value[len(earlier) :]
        record_of(game.character_type).members[name].shape.tidy(value, names)
