"""Reading uploaded files, and storing them all or none."""
import json
import posixpath
from collections.abc import Iterable, Sequence
from typing import Any

from attrs import Factory, define
from django.db import transaction

from characters import saving
from characters.campaigns import members
from characters.exchange import archives, campaign_file, portraits
from characters.exchange.stored_portraits import set_portrait
from characters.models import Campaign, Character
from rules import documents, files
from rules.errors import Refusal, quoted
from rules.games import GAMES
from rules.schema import plain


@define
class Arrival:
    file: str
    character: Any
    portrait: bytes | None
    sheet: Any
    campaign: int | None = None  # an index into the parcel's campaigns
    seat: campaign_file.Seat | None = None
    namesakes: Sequence[tuple[str, str]] = ()


@define
class Parcel:
    arrivals: list[Arrival] = Factory(list)
    campaigns: list[campaign_file.CampaignFile] = Factory(list)
    ignored: list[str] = Factory(list)


def read(given: Iterable[archives.File]) -> Parcel:
    found, ignored = archives.unpacked(given)
    parcel, seats = Parcel(ignored=ignored), {}
    for name, content in found:
        with documents.opened(name, content) as raw:
            if isinstance(raw, dict) and "campaign" in raw:
                campaign = campaign_file.read(raw)
                for seat in campaign.heading.characters:
                    path = posixpath.join(posixpath.dirname(name), seat.file)
                    seats[path, campaign.heading.system] = (len(parcel.campaigns), seat)
                parcel.campaigns.append(campaign)
                continue
            character = files.character_from(raw)
        portrait = portraits.from_file(name, character)
        parcel.arrivals.append(
            Arrival(
                name, character, portrait, GAMES[character.system].derive(character)
            )
        )
    if not (parcel.arrivals or parcel.campaigns):
        raise Refusal("There is no character file here.")
    if missing := seats.keys() - {
        (a.file, a.character.system) for a in parcel.arrivals
    }:
        raise Refusal(
            f"{quoted(min(missing)[0])} is listed in a campaign's file, but is not"
            " here."
        )
    for arrival in parcel.arrivals:
        arrival.campaign, arrival.seat = seats.get(
            (arrival.file, arrival.character.system), (None, None)
        )
    return parcel


@transaction.atomic
def store(
    parcel: Parcel, owner: int, choices: dict[int, str] | None = None
) -> list[Character]:
    """A choice is `new`, `skip`, or the id of the owner's character to replace."""
    campaigns = [
        members.found(
            owner,
            Campaign(
                name=file.name,
                system=file.heading.system,
                sharing=file.heading.sharing,
                secret_notes=file.heading.secret_notes,
                rules=file.rules,
                homebrew_json=json.dumps(file.homebrew, ensure_ascii=False),
            ),
        )
        for file in parcel.campaigns
    ]
    records = []
    for index, arrival in enumerate(parcel.arrivals):
        choice = (choices or {}).get(index, "new")
        if choice == "skip":
            continue
        try:
            campaign = None if arrival.campaign is None else campaigns[arrival.campaign]
            records.append(
                _add(arrival, owner, campaign)
                if choice == "new"
                else _replace(arrival, owner, choice)
            )
        except Refusal as refusal:
            raise Refusal(f"{arrival.file}: {refusal}")
        if arrival.portrait:
            set_portrait(records[-1].pk, owner, arrival.portrait)
    return records


def _add(arrival: Arrival, owner: int, campaign: Campaign | None) -> Character:
    character, sheet, seat = arrival.character, arrival.sheet, arrival.seat
    columns = {}
    if campaign and seat:
        character = saving.opened(campaign.game, plain(character), campaign)
        sheet = campaign.game.derive(character)
        columns = {name: getattr(seat, name) for name in campaign_file.COLUMNS}
        columns["hidden"] = seat.hidden and seat.npc
    return saving.create(
        [(character, sheet)],
        owner,
        "Imported from a file",
        campaign,
        bool(seat and seat.npc),
        **columns,
    )[0]


def _replace(arrival: Arrival, owner: int, id: str) -> Character:
    def change(draft: saving.Draft) -> str:
        draft.replace(plain(arrival.character))
        return "Replaced from a file"

    mine = Character.objects.filter(
        owner_id=owner, system=arrival.character.system, binned=False
    )
    record = mine.select_for_update().filter(pk=id).first()
    if record is None:
        raise Refusal("The character to replace has gone.")
    return saving.write(record, owner, change, approved=False).record
