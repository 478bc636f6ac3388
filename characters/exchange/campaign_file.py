"""The file that describes a campaign, beside its characters' files in a zip."""
import json
from typing import Annotated, Any

from attrs import Factory, define, evolve

from characters import limits
from characters.journal.entries import ENTRY_TEXT
from characters.models import Campaign, JournalEntry
from rules import homebrew
from rules.book import Names
from rules.errors import Unreadable
from rules.files import game_of
from rules.goods import Lot
from rules.schema import build, record_of
from rules.values import Flag, Line, Most, OneOf, Prose, Signed, Text


@define
class Seat:
    """What the GM keeps about one character."""

    file: Line
    npc: Flag = False
    hidden: Flag = False
    archived: Flag = False
    binned: Flag = False
    approved: Flag = False
    review_note: Prose = ""
    tags: Line = ""
    secret_notes: Prose = ""


# The keys of a seat that are columns of a character's row.
COLUMNS = [name for name in record_of(Seat).members if name not in ("file", "npc")]


@define(kw_only=True)
class Note:
    """An entry of the journal. One for chosen players comes back as the GM's alone."""

    title: Line
    day: Signed = 1
    audience: Annotated[
        str, OneOf("audience", tuple(JournalEntry.Audience.values))
    ] = "gm"
    author: Line = ""
    text: Annotated[str, ENTRY_TEXT] = ""
    plain: Flag = False  # It is not Markdown.
    picture: Annotated[str, Text(4_000_000)] = ""  # in base64


@define(kw_only=True)
class Planned:
    """What the GM keeps about one encounter, beside its file."""

    file: Line
    ended: Flag = False
    looted: Flag = False
    characters: dict[Line, Line] = Factory(dict)  # a fighter -> its character's file


@define(kw_only=True)
class Heading:
    format: Line
    system: Line
    campaign: Line
    sharing: Annotated[
        str, OneOf("kind of sharing", tuple(Campaign.Sharing.values))
    ] = "summary"
    secret_notes: Annotated[str, ENTRY_TEXT] = ""  # It becomes an entry of the journal.
    day: Signed = 1
    stash: Annotated[list[Lot], Most(limits.STASH_LOTS)] = Factory(list)
    journal: Annotated[list[Line], Most(limits.JOURNAL_ENTRIES)] = Factory(
        list
    )  # files
    encounters: list[Planned] = Factory(list)
    characters: Annotated[list[Seat], Most(limits.CHARACTERS_PER_CAMPAIGN)] = Factory(
        list
    )


@define
class CampaignFile:
    heading: Heading
    rules: dict[str, Any]
    homebrew: homebrew.Pack
    folder: str = ""

    @property
    def name(self) -> str:
        return self.heading.campaign


def read(raw: dict[str, Any]) -> CampaignFile:
    game, place = game_of(raw), "homebrew"
    rest = {
        name: value for name, value in raw.items() if name not in ("rules", "homebrew")
    }
    heading = build(record_of(Heading).tidy(rest), Heading)
    try:
        pack = homebrew.read_pack(game, raw.get("homebrew") or {})
        limits.check_homebrew(json.dumps(pack, ensure_ascii=False))
        place = "rules"
        names = Names(homebrew.book_with(game, pack))
        rules = record_of(game.rules_type).tidy(raw.get("rules") or {}, names)
    except Unreadable as error:
        raise error.inside(place)
    return CampaignFile(evolve(heading, system=game.key), rules, pack)
