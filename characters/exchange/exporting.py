"""Stored characters and campaigns as files."""
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from typing import IO, Any

from django.db.models import QuerySet

from characters import turns
from characters.exchange import campaign_parts, portraits
from characters.exchange.campaign_file import COLUMNS, Heading, Seat
from characters.exchange.stored_portraits import portraits_of
from characters.models import Campaign, Character
from characters.storage.documents import Damaged, data_of
from characters.storage.terms import with_own_terms
from rules import documents, files
from rules.game import FORMAT
from rules.schema import build, plain

WRITERS = {"yaml": documents.as_yaml, "json": documents.as_json}
File = tuple[str, bytes]


def content(record: Character, form: str, alone: bool = False) -> bytes:
    """`alone` gives it as it would be on leaving its campaign."""
    try:
        data = with_own_terms(record, data_of(record)) if alone else data_of(record)
        character: Any = build(data, record.game.character_type)
    except (Damaged, KeyError, TypeError):
        return record.document.encode()  # All that there is, for mending by hand.
    for jpeg in portraits_of([record]).values():
        character.portrait = portraits.as_text(jpeg)
    return WRITERS[form](files.file_data(character)).encode()


def character_files(
    records: QuerySet[Character], form: str, alone: bool = False
) -> Iterator[tuple[Character, File]]:
    """One at a time, since a user's characters may be more than memory should hold."""
    names = dict(records.values_list("pk", "name"))
    stems = files.file_stems(names.values(), taken=["campaign"])
    for id, stem in turns.politely(zip(names, stems)):
        for record in Character.objects.filter(pk=id):
            yield record, (f"{stem}.{form}", content(record, form, alone))


def campaign_files(
    campaign: Campaign, records: QuerySet[Character], form: str, folder: str = ""
) -> Iterator[File]:
    """For GMs only: this holds their secrets."""
    seats, sheets = [], {}
    for record, (name, file) in character_files(records, form):
        columns = {column: getattr(record, column) for column in COLUMNS}
        seats.append(Seat(name, record.owner_id is None, **columns))
        sheets[record.pk] = name
        yield folder + name, file
    heading = Heading(
        format=FORMAT,
        system=campaign.system,
        campaign=campaign.name,
        sharing=campaign.sharing,
        characters=seats,
    )
    for name, file in campaign_parts.written(
        campaign, heading, sheets, form, WRITERS[form]
    ):
        yield folder + name, file
    data = plain(heading) | {"rules": campaign.rules, "homebrew": campaign.homebrew}
    yield f"{folder}campaign.{form}", WRITERS[form](data).encode()


def zipped(named: Iterable[File]) -> IO[bytes]:
    file = tempfile.TemporaryFile()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in named:
            archive.writestr(name, content)
    file.seek(0)
    return file
