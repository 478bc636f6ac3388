"""The file that describes a campaign, beside its characters' files in a zip."""
import json
from typing import Annotated, Any

from attrs import Factory, define, evolve

from characters import limits
from characters.models import CAMPAIGN_NOTES, Campaign
from rules import homebrew
from rules.book import Names
from rules.errors import Unreadable
from rules.files import game_of
from rules.schema import build, record_of
from rules.values import Flag, Line, Most, OneOf, Prose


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
class Heading:
    format: Line
    system: Line
    campaign: Line
    sharing: Annotated[
        str, OneOf("kind of sharing", tuple(Campaign.Sharing.values))
    ] = "summary"
    secret_notes: Annotated[str, CAMPAIGN_NOTES] = ""
    characters: Annotated[list[Seat], Most(limits.CHARACTERS_PER_CAMPAIGN)] = Factory(
        list
    )


@define
class CampaignFile:
    heading: Heading
    rules: dict[str, Any]
    homebrew: homebrew.Pack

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
