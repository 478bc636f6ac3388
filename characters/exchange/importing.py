"""Reading uploaded files, and storing them all or none."""

import json
import posixpath
from collections.abc import Iterable, Sequence
from typing import Any

from attrs import Factory, define
from django.db import transaction

from characters import limits, turns
from characters.campaigns import members
from characters.exchange import archives, campaign_file, campaign_parts, portraits
from characters.exchange.stored_portraits import set_portrait
from characters.models import Campaign, Character, Portrait, new_id
from characters.storage import creating, saving
from characters.storage.documents import opened
from characters.storage.drafts import Draft
from characters.storage.terms import Library, Terms
from rules import documents, files
from rules.errors import Refusal, quoted
from rules.games import GAMES

# In a download of all of a user's data, these folders stand for a column.
FOLDERS = {"bin": "binned", "archived": "archived"}


@define
class Arrival:
    file: str
    record: Character  # not yet stored
    portrait: bytes | None
    campaign: int | None = None  # an index into the parcel's campaigns
    seat: campaign_file.Seat | None = None
    namesakes: Sequence[tuple[str, str]] = ()
    remark: str = ""  # on what did not fit


@define
class Parcel:
    arrivals: list[Arrival] = Factory(list)
    campaigns: list[campaign_file.CampaignFile] = Factory(list)
    parts: list[campaign_parts.Parts] = Factory(list)  # one for each campaign
    ignored: list[str] = Factory(list)


def _refuse_too_many(names: list[str]) -> None:
    """Before any is read. A campaign's NPCs do not count against their GM."""
    stems = [posixpath.splitext(posixpath.basename(name))[0] for name in names]
    campaigns = stems.count("campaign")
    room = limits.CHARACTERS_PER_USER + campaigns * limits.CHARACTERS_PER_CAMPAIGN
    limits.refuse_over(len(names) - campaigns, room, "characters at once")


def _arrival(name: str, character: Any, remark: str, is_all_data: bool) -> Arrival:
    portrait = portraits.from_file(name, character)
    try:
        record = creating.new_row(GAMES[character.system].derive(character), None)
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}")
    if is_all_data and "campaigns" not in name.split("/")[-3:-2]:
        for folder in FOLDERS.keys() & name.split("/")[-3:-1]:
            setattr(record, FOLDERS[folder], True)
    return Arrival(name, record, portrait, remark=remark)


def read(given: Iterable[archives.File]) -> Parcel:
    found, ignored = archives.unpacked(given)
    contents, every = dict(found), {name for name, _ in found}
    found = [pair for pair in found if not campaign_parts.is_part(pair[0], every)]
    _refuse_too_many([name for name, _ in found])
    parcel, seats = Parcel(ignored=ignored), {}
    is_all_data = any(name.endswith("account.csv") for name in ignored)
    for name, unpack in turns.politely(found):
        content = unpack()
        with documents.opened(name, content, documents.limits_for(content)) as raw:
            if isinstance(raw, dict) and "campaign" in raw:
                campaign = campaign_file.read(raw)
                campaign.folder = posixpath.dirname(name)
                for seat in campaign.heading.characters:
                    path = posixpath.join(campaign.folder, seat.file)
                    seats[path, campaign.heading.system] = (len(parcel.campaigns), seat)
                parcel.campaigns.append(campaign)
                continue
            characters = list(turns.politely(files.characters_from(raw)))
        for character, remark in turns.politely(characters):
            parcel.arrivals.append(_arrival(name, character, remark, is_all_data))
        room = limits.CHARACTERS_PER_USER + len(found)
        limits.refuse_over(len(parcel.arrivals), room, "characters at once")
    if not (parcel.arrivals or parcel.campaigns):
        raise Refusal("There is no character file here.")
    for arrival in parcel.arrivals:
        place = (arrival.file, arrival.record.system)
        arrival.campaign, arrival.seat = seats.pop(place, (None, None))
    if seats:
        raise Refusal(
            f"{quoted(min(seats)[0])} is listed in a campaign's file, but is not here."
        )
    parcel.parts = [campaign_parts.Parts(file, contents) for file in parcel.campaigns]
    return parcel


def _seat(arrival: Arrival, terms: Terms) -> None:
    """Gives a character its campaign's terms, and what its GM keeps about it."""
    assert arrival.seat
    seat, game = arrival.seat, terms.game
    columns = {name: getattr(seat, name) for name in campaign_file.COLUMNS}
    columns["hidden"] = seat.hidden and seat.npc
    character = opened(game, json.loads(arrival.record.document), terms, seat.npc)
    arrival.record = creating.new_row(game.derive(character), terms, **columns)


def _campaign(file: campaign_file.CampaignFile) -> Campaign:
    return Campaign(
        name=file.name,
        system=file.heading.system,
        sharing=file.heading.sharing,
        day=file.heading.day,
        rules=file.rules,
        homebrew_json=json.dumps(file.homebrew, ensure_ascii=False),
    )


def _stage(arrivals: list[Arrival], parcel: Parcel, owner: int) -> None:
    terms = [
        Terms(game, file.rules, Library.of(game, file.homebrew))
        for file in parcel.campaigns
        for game in [GAMES[file.heading.system]]
    ]
    for arrival in turns.politely(arrivals):
        if arrival.campaign is not None:
            _seat(arrival, terms[arrival.campaign])
        if arrival.portrait:
            arrival.record.portrait_version = new_id()
    creating.stage([a.record for a in arrivals], owner, "Imported from a file")
    for arrival in turns.politely(a for a in arrivals if a.portrait):
        Portrait.objects.create(character=arrival.record, jpeg=arrival.portrait)


def store(
    parcel: Parcel, owner: int, choices: dict[int, str] | None = None
) -> list[Character]:
    """A choice is `new`, `skip`, or the id of the owner's character to replace."""
    chosen = [((choices or {}).get(i, "new"), a) for i, a in enumerate(parcel.arrivals)]
    new = [arrival for choice, arrival in chosen if choice == "new"]
    replacing = [(id, arrival) for id, arrival in chosen if id not in ("new", "skip")]
    limits.refuse_over(len(replacing), limits.REPLACED_AT_ONCE, "replaced at once")
    limits.check_room(owner, None, sum(not (a.seat and a.seat.npc) for a in new))
    _stage(new, parcel, owner)
    homes: dict[tuple[int | None, int | None], list[Character]] = {}
    for arrival in new:
        player = None if arrival.seat and arrival.seat.npc else owner
        homes.setdefault((player, arrival.campaign), []).append(arrival.record)
    with transaction.atomic():
        campaigns = [members.found(owner, _campaign(f)) for f in parcel.campaigns]
        for (player, index), records in homes.items():
            creating.reveal(
                records, player, None if index is None else campaigns[index]
            )
        replaced = [_replace(arrival, owner, id) for id, arrival in replacing]
    for index, (campaign, parts) in enumerate(zip(campaigns, parcel.parts)):
        seated = {a.file: a.record for a in new if a.campaign == index}
        parts.store(campaign, owner, seated)
    return [arrival.record for arrival in new] + replaced


def refuse_misfits(parcel: Parcel, campaign: Campaign) -> None:
    systems = {arrival.record.system for arrival in parcel.arrivals}
    if parcel.campaigns or systems - {campaign.system}:
        title = campaign.game.title
        raise Refusal(f"Only characters and creatures for {title} can join it.")


def store_as_npcs(
    parcel: Parcel, author: int, campaign: Campaign, choices: dict[int, str]
) -> list[Character]:
    """They are hidden, and tagged so that they can be found together."""
    terms, game = Terms.of(campaign), campaign.game
    wanted = [a for i, a in enumerate(parcel.arrivals) if choices.get(i) != "skip"]
    refuse_misfits(parcel, campaign)
    sheets = (
        game.derive(opened(game, json.loads(a.record.document), terms, True))
        for a in wanted
    )
    records = creating.create(
        sheets,
        author,
        "Imported from a file",
        campaign,
        True,
        hidden=True,
        tags="imported",
    )
    for arrival, record in zip(wanted, records):
        if arrival.portrait:
            set_portrait(record.pk, author, arrival.portrait)
    return records


def _replace(arrival: Arrival, owner: int, id: str) -> Character:
    def change(draft: Draft) -> str:
        draft.replace(json.loads(arrival.record.document))
        return "Replaced from a file"

    mine = Character.objects.filter(
        owner_id=owner, system=arrival.record.system, binned=False
    )
    record = mine.filter(pk=id).first()
    if record is None:
        raise Refusal(f"{arrival.file}: The character to replace has gone.")
    record = saving.write(record, owner, change, approved=False).record
    if arrival.portrait:
        set_portrait(id, owner, arrival.portrait)
    return record
