"""Stored characters and campaigns as files."""
import json
import zipfile
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any

from characters.exchange import portraits
from characters.exchange.campaign_file import COLUMNS, Heading, Seat
from characters.exchange.stored_portraits import portraits_of
from characters.models import Campaign, Character
from rules import documents, files
from rules.game import FORMAT
from rules.schema import build, plain

WRITERS = {"yaml": documents.as_yaml, "json": documents.as_json}
File = tuple[str, bytes]


def content(record: Character, form: str) -> bytes:
    character: Any = build(json.loads(record.document), record.game.character_type)
    for jpeg in portraits_of([record]).values():
        character.portrait = portraits.as_text(jpeg)
    return WRITERS[form](files.file_data(character)).encode()


def character_files(
    records: Iterable[Character], form: str, folder: str = ""
) -> list[File]:
    records = list(records)
    stems = files.file_stems((record.name for record in records), taken=["campaign"])
    return [
        (f"{folder}{stem}.{form}", content(r, form)) for r, stem in zip(records, stems)
    ]


def campaign_files(
    campaign: Campaign, records: Iterable[Character], form: str, folder: str = ""
) -> Iterator[File]:
    """For GMs only: this holds their secrets."""
    records = list(records)
    written = character_files(records, form)
    seats = [
        Seat(
            name,
            r.owner_id is None,
            **{column: getattr(r, column) for column in COLUMNS},
        )
        for r, (name, _) in zip(records, written)
    ]
    heading = Heading(
        format=FORMAT,
        system=campaign.system,
        campaign=campaign.name,
        sharing=campaign.sharing,
        secret_notes=campaign.secret_notes,
        characters=seats,
    )
    data = plain(heading) | {"rules": campaign.rules, "homebrew": campaign.homebrew}
    for name, file in [(f"campaign.{form}", WRITERS[form](data).encode()), *written]:
        yield folder + name, file


def zipped(named: Iterable[File]) -> bytes:
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, file in named:
            archive.writestr(name, file)
    return buffer.getvalue()
