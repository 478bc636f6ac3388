"""A campaign's journal, stash and encounters, out to its zip and in from one."""

import base64
import posixpath
from collections.abc import Callable, Iterator
from typing import Any

from attrs import evolve

from characters import turns
from characters.exchange import portraits
from characters.exchange.campaign_file import CampaignFile, Heading, Note, Planned
from characters.fights import storing
from characters.fights.bouts import Bout
from characters.journal import entries
from characters.models import Campaign, Character, Encounter, Handout
from characters.storage import stash
from rules import documents, files
from rules.errors import Refusal, Unreadable, quoted
from rules.fights import files as encounter_files
from rules.fights.encounter import Encounter as Contents
from rules.schema import build, plain, record_of

File = tuple[str, bytes]
FOLDERS = ("journal", "encounters")
LIMITS = encounter_files.LIMITS


def written(
    campaign: Campaign,
    heading: Heading,
    sheets: dict[str, str],
    form: str,
    write: Callable[[Any], str],
) -> Iterator[File]:
    """Fills in the heading as it goes. `sheets` has each character's file, by its
    id."""
    heading.day, heading.stash = campaign.day, stash.lots(campaign)
    titles = dict(campaign.journal.order_by("written").values_list("pk", "title"))
    for id, stem in turns.politely(zip(titles, files.file_stems(titles.values()))):
        for entry in campaign.journal.filter(pk=id).select_related("author"):
            jpegs = Handout.objects.filter(entry=entry).values_list("jpeg", flat=True)
            note = Note(
                title=entry.title,
                day=entry.day,
                audience=entry.audience,
                author=entry.signature or str(entry.author or ""),
                text=entry.text,
                plain=not entry.html,
                picture="".join(portraits.as_text(bytes(jpeg)) for jpeg in jpegs),
            )
            heading.journal.append(f"journal/{stem}.{form}")
            yield heading.journal[-1], write(plain(note)).encode()
    names = dict(campaign.encounters.order_by("updated").values_list("pk", "name"))
    for id, stem in turns.politely(zip(names, files.file_stems(names.values()))):
        for row in campaign.encounters.filter(pk=id):
            bout, name = Bout(row), f"encounters/{stem}.{form}"
            linked = {n: sheets[s.id] for n, s in bout.sheets.items() if s.id in sheets}
            ended = row.stage == Encounter.Stage.ENDED
            heading.encounters.append(
                Planned(file=name, ended=ended, looted=row.looted, characters=linked)
            )
            yield name, write(encounter_files.file_data(bout.encounter())).encode()
            if lines := storing.log_text(row):
                yield f"encounters/{stem}-log.txt", lines.encode()


def is_part(name: str, every: set[str]) -> bool:
    """Whether a file is in one of these folders, beside a campaign's file."""
    folder = posixpath.dirname(name)
    beside = posixpath.join(posixpath.dirname(folder), "campaign")
    return posixpath.basename(folder) in FOLDERS and any(
        f"{beside}.{suffix}" in every for suffix in ("yaml", "yml", "json")
    )


class Parts:
    """Read and checked, before anything is stored."""

    def __init__(
        self, file: CampaignFile, contents: dict[str, Callable[[], bytes]]
    ) -> None:
        self.file, self.contents = file, contents
        self.notes = [self._note(name) for name in turns.politely(file.heading.journal)]
        self.fights = [
            self._fight(each.file) for each in turns.politely(file.heading.encounters)
        ]
        if any(lot.count < 1 for lot in file.heading.stash):
            raise Refusal("The stash in the campaign's file has a count below 1.")

    def _content(self, name: str) -> tuple[str, bytes]:
        path = posixpath.join(self.file.folder, name)
        if path not in self.contents:
            raise Refusal(
                f"{quoted(name)} is listed in a campaign's file, but is not here."
            )
        return path, self.contents[path]()

    def _note(self, name: str) -> tuple[Note, bytes | None]:
        with documents.opened(*self._content(name), LIMITS) as raw:
            note = build(record_of(Note).tidy(raw), Note)
            try:
                picture = base64.b64decode(note.picture)
            except ValueError:
                raise Unreadable("This is not a picture in base64.", ("picture",))
            jpeg = entries.handout_from(picture) if picture else None
        return evolve(note, picture=""), jpeg

    def _fight(self, name: str) -> Contents:
        contents = encounter_files.read_encounter(*self._content(name), whole=False)
        if contents.game.key != self.file.heading.system:
            raise Refusal(f"{quoted(name)} is for another game than its campaign.")
        return contents

    def store(
        self, campaign: Campaign, author: int, records: dict[str, Character]
    ) -> None:
        """`records` has the campaign's characters, by their files."""
        heading = self.file.heading
        stash.change(campaign.pk, heading.stash)
        if heading.secret_notes:
            entries.keep_note(campaign.pk, entries.NOTES, heading.secret_notes)
        for note, jpeg in self.notes:
            audience = "gm" if note.audience == "chosen" else note.audience
            entry = campaign.journal.model(
                campaign=campaign,
                author_id=author,
                day=note.day,
                audience=audience,
                signature=note.author,
            )
            entries.fill(entry, note.title, note.text, is_markdown=not note.plain)
            entries.store(entry, jpeg=jpeg)
            turns.between_writes()
        for planned, contents in zip(heading.encounters, self.fights):
            paths = {
                n: posixpath.join(self.file.folder, f)
                for n, f in planned.characters.items()
            }
            linked = {
                name: records[path] for name, path in paths.items() if path in records
            }
            row = storing.stored(campaign, contents, linked)
            ended = {"stage": Encounter.Stage.ENDED} if planned.ended else {}
            Encounter.objects.filter(pk=row.pk).update(looted=planned.looted, **ended)
            turns.between_writes()
