"""Opening, creating and changing characters. `write` makes every change."""

import json
import zlib
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import cached_property
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from characters import handover, limits, summaries
from characters.models import Campaign, Character, Revision
from rules import homebrew
from rules.book import Names
from rules.dice import Roller
from rules.errors import Refusal
from rules.game import MOST_GAINS, PLAY_KEYS, Game
from rules.schema import build, plain, record_of
from rules.sheet import Sheet

# Changes to these leave a GM's approval standing.
HARMLESS_KEYS = {*PLAY_KEYS, "notes", "description", "rules", "homebrew"}
_EARLIER = "SELECT * FROM characters_revision WHERE character_id = %s AND request = %s"


def opened(game: Game, data: dict[str, Any], campaign: Campaign | None = None) -> Any:
    """A character to work on. In a campaign it has all the campaign's homebrew."""
    if campaign:
        own = data.get("homebrew", {})
        data = data | homebrew.adopted(game, own, campaign.rules, campaign.homebrew)
    return build(data, game.character_type)


def stored(game: Game, character: Any, campaign: Campaign | None) -> dict[str, Any]:
    """The document. In a campaign it keeps only the homebrew that it uses."""
    data = plain(character)
    data.pop("portrait", None)
    if campaign and "homebrew" in data:
        data["homebrew"] = homebrew.used_share(game, data)
        if not data["homebrew"]:
            del data["homebrew"]
    return data


def _as_text(data: dict[str, Any]) -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    if len(text.encode()) > limits.DOCUMENT_BYTES:
        raise Refusal(
            f"A character may take up {limits.DOCUMENT_BYTES:,} bytes at most."
        )
    return text


def sheet_of(record: Character) -> Sheet:
    return record.game.derive(opened(record.game, json.loads(record.document)))


class Draft:
    """A character being looked at or changed, with what a change needs to hand."""

    def __init__(self, record: Character) -> None:
        self.record = record
        self.game = record.game
        if left := handover.take(record):
            self.data, self.character, self.sheet = left
        else:
            self.data = json.loads(record.document)
            self.character = opened(self.game, self.data, record.campaign)
        self.is_pristine = True  # no action has had the sheet since it was derived
        # Homebrew that is no longer used leaves the document, but not this character.
        self._had_homebrew = "homebrew" in self.data
        self.roller = Roller(SystemRandom())
        self.secret = False
        self.request = ""  # noted in the history, to recognise the sender again
        self.entry: Revision | None = None  # the line of history that a write made

    @cached_property
    def sheet(self) -> Any:
        return self.game.derive(self.character)

    def hand_over(self) -> None:
        if self.is_pristine and not self._had_homebrew:
            opened = handover.Opened(self.data, self.character, self.sheet)
            handover.leave(self.record, opened)

    def replace(self, data: dict[str, Any]) -> None:
        self.character = opened(self.game, data, self.record.campaign)


Change = Callable[[Draft], str | None]


def write(
    record: Character | str,
    author: int | None,
    change: Change,
    *,
    request: str = "",
    undoable: bool = True,
    logged: bool = False,
    **columns: Any,
) -> Draft:
    """Applies a change, which returns its line of history, or None for no change.

    `record` is an id, or a row that the caller has locked in its own transaction.
    A `request` that was written before is not written again. `logged` dice go into
    the campaign's log. `columns` are set on the row along with the document.
    """
    with ExitStack() as stack:
        if isinstance(record, str):
            stack.enter_context(transaction.atomic())
            record = get_object_or_404(Character.objects.select_for_update(), pk=record)
        for name, value in columns.items():
            setattr(record, name, value)
        draft = Draft(record)
        if request and (
            earlier := list(Revision.objects.raw(_EARLIER, [record.pk, request]))
        ):
            draft.entry = earlier[0]
            return draft
        draft.is_pristine = False
        description = change(draft)
        if description is not None:
            _store(
                draft,
                columns,
                Revision(
                    author_id=author,
                    description=description,
                    request=request or draft.request,
                    undoable=undoable,
                ),
                logged,
            )
    return draft


def _store(
    draft: Draft, columns: dict[str, Any], entry: Revision, logged: bool
) -> None:
    record, game = draft.record, draft.game
    entry.dice = draft.roller.log()
    data = stored(game, draft.character, record.campaign)
    changed = {n for n in data | draft.data if data.get(n) != draft.data.get(n)}
    if changed:
        if draft.secret:
            raise Refusal("This changes the sheet, so it cannot be done in secret.")
        _check(draft, {name: data[name] for name in changed if name in data})
        entry.before = zlib.compress(record.document.encode(), 1)
        draft.sheet, draft.is_pristine = game.derive(draft.character), True
        columns |= {"document": _as_text(data), "updated": timezone.now()}
        if record.approved and _alters_the_build(draft, data, changed):
            columns["approved"] = False
    if changed or "campaign" in columns:
        columns |= summaries.derived_columns(draft.sheet, data, record.campaign)
    columns["revision"] = entry.number = record.revision + 1
    Character.objects.filter(pk=record.pk).update(**columns)
    for name, value in columns.items():
        setattr(record, name, value)
    entry.character, entry.undoable = record, entry.undoable and bool(changed)
    if record.campaign_id and (draft.secret or (logged and entry.dice)):
        entry.campaign_id, entry.secret = (
            record.campaign_id,
            draft.secret or record.hidden,
        )
    entry.save(force_insert=True)
    draft.data, draft.entry = data, entry


def _alters_the_build(draft: Draft, data: dict[str, Any], changed: set[str]) -> bool:
    """Homebrew that comes from the GM is harmless; any other is not."""
    campaign = draft.record.campaign
    own, before = (summaries.outside_homebrew(d, campaign) for d in (data, draft.data))
    return bool(changed - HARMLESS_KEYS) or any(entry not in before for entry in own)


def _check(draft: Draft, changes: dict[str, Any]) -> None:
    """Whatever is stored must read back from a file."""
    names = Names(draft.game.book(draft.character.homebrew))
    for name, value in changes.items():
        before = draft.data.get(name)
        if name == "advancement" and before and value[: len(before)] == before:
            limits.refuse_over(len(value), MOST_GAINS, "steps of advancement")
            value = value[len(before) :]
        record_of(draft.game.character_type).members[name].shape.tidy(value, names)


def create(
    characters: Iterable[tuple[Any, Sheet]],
    author: int,
    description: str,
    campaign: Campaign | None = None,
    npc: bool = False,
    **columns: Any,
) -> list[Character]:
    """New rows. Characters for a campaign must already have its rules."""
    records = []
    for character, sheet in characters:
        record = Character(
            system=sheet.system,
            owner_id=None if npc else author,
            campaign=campaign,
            **columns,
        )
        data = stored(record.game, character, campaign)
        record.document = _as_text(data)
        vars(record).update(summaries.derived_columns(sheet, data, campaign))
        records.append(record)
    with transaction.atomic():
        limits.check_room(None if npc else author, campaign, len(records))
        Character.objects.bulk_create(records)
        Revision.objects.bulk_create(
            Revision(
                character=record, number=1, author_id=author, description=description
            )
            for record in records
        )
    return records
