"""`write` makes every change to a stored character, or to several at once.

A change is worked out with no lock held, and stored only if no row has moved since it
was read. If one has, the change is worked out again with its rows locked.
"""

from collections.abc import Callable, Collection
from typing import Any

from attrs import Factory, define, frozen
from django.db import transaction
from django.http import Http404
from django.utils import timezone

from characters.chat import posts as chat
from characters.models import Character, Encounter, Revision, new_id
from characters.storage import documents, links, snapshots, summaries
from characters.storage.drafts import Draft, rows
from characters.storage.terms import Data
from rules.errors import Refusal
from rules.game import PLAY_KEYS

# Changes to these leave a GM's approval standing.
HARMLESS_KEYS = {*PLAY_KEYS, "notes", "description", "rules", "homebrew"}

Change = Callable[[Draft], str | None]


class Overtaken(Exception):
    """Rows have moved since they were read."""

    def __init__(self, ids: Collection[str]) -> None:
        self.ids = ids


@frozen
class _Order:
    author: int | None
    change: Change
    request: str
    undoable: bool
    logged: bool
    columns: dict[str, Any]


@define
class _Update:
    draft: Draft
    entry: Revision
    columns: dict[str, Any] = Factory(dict)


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

    A `request` that was written before is not written again. `logged` dice go into
    the campaign's log. `columns` are set on the row along with the document. The
    change may run twice, so it leaves other writing to `Draft.with_the_write`.
    """
    order = _Order(author, change, request, undoable, logged, columns)
    first = _fetch(record) if isinstance(record, str) else record
    try:
        return _attempt(first, order)
    except Overtaken as overtaken:
        contested = overtaken.ids
    with transaction.atomic():
        locking = Character.objects.select_for_update().filter(pk__in=contested)
        list(locking.order_by("pk").values_list("pk"))
        now = _fetch(first.pk)
        # Whoever was let in was let in to the character as it was.
        if (now.owner_id, now.campaign_id) != (first.owner_id, first.campaign_id):
            raise Refusal(f"{now.name} has just joined or left a campaign.")
        try:
            return _attempt(now, order)
        except Overtaken:
            raise Refusal("Someone else acted at the same moment. Try again.")


def write_with(
    drafts: list[Draft],
    author: int | None,
    work: Callable[[], object],
    undoable: bool = True,
) -> None:
    """Stores drafts that have their `line`, in one transaction with some other work.
    The caller tries again if this raises `Overtaken`."""
    order = _Order(author, lambda draft: None, "", undoable, False, {})
    _commit([_prepared(draft, drafts[0], order) for draft in drafts], [work])


def _fetch(id: str) -> Character:
    record = rows().filter(pk=id).first()
    if record is None:
        raise Http404
    return record


def _attempt(record: Character, order: _Order) -> Draft:
    if order.request and (done := record.history.filter(request=order.request)[:1]):
        repeat = Draft(_fetch(record.pk))
        repeat.entry = done[0]
        return repeat
    draft = Draft(record)
    draft.columns |= order.columns
    draft.line = order.change(draft)
    if draft.line is not None:
        draft.request = order.request or draft.request
        links.keep_both_sides(draft)
        drafts = [draft, *(d for d in draft.others.values() if d.line is not None)]
        _commit(
            [_prepared(each, draft, order) for each in drafts], draft.with_the_write
        )
    return draft


def _prepared(draft: Draft, lead: Draft, order: _Order) -> _Update:
    record = draft.record
    entry = Revision(
        character=record,
        number=record.revision + 1,
        author_id=order.author,
        name=record.name,
        description=draft.line or "",
        told=draft.told,
        deed=draft.deed,
        dice=draft.roller.log(),
        request=draft.request,
        **lead.belongs_to,
    )
    update = _Update(draft, entry, draft.columns | {"revision": entry.number})
    if draft.is_open and _note_document(update):
        if lead.secret:
            raise Refusal("This changes the sheet, so it cannot be done in secret.")
        entry.undoable = order.undoable
    rolled = order.logged and entry.dice and draft is lead
    if record.campaign_id and (draft.secret or rolled):
        entry.campaign_id = record.campaign_id
        entry.secret = draft.secret or record.hidden
    return update


def _note_document(update: _Update) -> bool:
    """Adds the document and its summary to the update. Says if the document changed."""
    draft, columns = update.draft, update.columns
    record, game, before = draft.record, draft.game, draft.data
    data = documents.stored(game, draft.character, in_campaign=bool(draft.terms))
    changed = {name for name in data | before if data.get(name) != before.get(name)}
    if changed and _only_recorded(draft, data):
        return False
    if changed:
        changes = {name: data[name] for name in changed if name in data}
        documents.check(game, draft.character, before, changes)
        draft.sheet = game.derive(draft.character)
        game.record(draft.sheet)
        data = documents.with_record(game, draft.character, data)
        update.entry.before = snapshots.packed(record, before, data)
        columns["document"] = documents.within_limit(documents.as_text(data))
        columns["updated"] = timezone.now()
        if record.approved and _alters_the_build(draft, data):
            columns |= {"approved": False, "review_note": ""}
    if changed or "campaign" in columns:
        columns |= summaries.derived_columns(draft.sheet, data, draft.terms)
    draft.data = data
    return bool(changed)


def _untouched(draft: Draft) -> Data:
    """The document as it would be stored if the change had done nothing."""
    character = documents.character_of(draft.record, draft.data, draft.terms)
    return documents.stored(draft.game, character, in_campaign=bool(draft.terms))


def _only_recorded(draft: Draft, data: Data) -> bool:
    """A roll must not count as a change because the document predates the ledger."""
    if "campaign" in draft.columns or not draft.was_unrecorded:
        return False
    return data == _untouched(draft)


def _alters_the_build(draft: Draft, data: Data) -> bool:
    """Homebrew that comes from the GM is harmless; any other is not."""
    before = _untouched(draft) if draft.was_unrecorded else draft.data
    if any(
        data.get(n) != before.get(n) for n in (data | before).keys() - HARMLESS_KEYS
    ):
        return True
    terms = draft.terms
    return bool(terms and any(e not in terms.lacks(before) for e in terms.lacks(data)))


def _commit(updates: list[_Update], others: list[Callable[[], object]]) -> None:
    if len(updates) > 1:
        action = new_id()
        # One Undo takes back all of it, from whichever sheet.
        undoable = any(update.entry.undoable for update in updates)
        for update in updates:
            update.entry.action, update.entry.undoable = action, undoable
    with transaction.atomic():
        for update in sorted(updates, key=lambda update: update.draft.record.pk):
            record = update.draft.record
            unmoved = Character.objects.filter(pk=record.pk, revision=record.revision)
            if not unmoved.update(**update.columns):
                raise Overtaken([update.draft.record.pk for update in updates])
            update.entry.save(force_insert=True)
            update.draft.entry = update.entry
            if record.fighting and not update.entry.encounter_id:
                _stir_fights(record)
            if update.entry.campaign_id and not update.entry.secret:
                chat.post_roll(record.campaign, update.entry)
        for work in others:
            work()
    for update in updates:
        for name, value in update.columns.items():
            setattr(update.draft.record, name, value)


def _stir_fights(record: Character) -> None:
    running = Encounter.objects.filter(campaign=record.campaign_id, stage="running")
    running.filter(sheets__contains=record.pk).update(pulse=new_id())
    running.filter(open_sheets__contains=record.pk).update(open_pulse=new_id())
