"""Every change to a stored encounter: one write, over its row and its sheets."""

import json
import zlib
from collections.abc import Callable
from typing import Any

from attrs import asdict, astuple, define
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from characters import limits, turns
from characters.fights import moulds
from characters.fights.bouts import Bout, Progress
from characters.fights.cast import Plan
from characters.models import Character, Encounter, Move, Revision, new_id
from characters.storage import documents, saving, undoing
from characters.storage.drafts import Draft
from rules.book import Names
from rules.dice import Throw
from rules.errors import Refusal
from rules.fights.dice import ImpossibleDie
from rules.fights.events import Entry
from rules.fights.files import MOST_MOVES
from rules.fights.moves import Unanswered
from rules.schema import build, record_of


@define
class Done:
    """What a change has to store, beside the bout as it has left it."""

    lines: list[Entry]
    dice: str = ""
    deed: dict[str, Any] | None = None
    pending: dict[str, Any] | None = None  # Then only this is stored.
    stage: str = ""
    summary: dict[str, list[str]] | None = None  # for GMs, and for everyone
    stirs: bool = False  # Players' pages change, though no fighter has.
    also: Callable[[], object] | None = None  # in the same transaction


Change = Callable[[Bout], Done]


def _again(row: Encounter) -> Encounter:
    rows = Encounter.objects.select_for_update().filter(pk=row.pk)
    fresh = rows.first()
    if fresh is None:
        raise Http404
    fresh.campaign = row.campaign
    return fresh


def _retrying(row: Encounter, attempt: Callable[[Encounter], Bout]) -> Bout:
    """First with no lock held. If someone else got in first, again under the lock."""
    try:
        return attempt(row)
    except saving.Overtaken:
        pass
    with transaction.atomic():
        try:
            return attempt(_again(row))
        except saving.Overtaken:
            raise Refusal("Someone else acted at the same moment. Try again.")


def write(row: Encounter, author: int, change: Change, request: str = "") -> Bout:
    """A `request` that was written just before is not written again."""

    def attempt(row: Encounter) -> Bout:
        bout = Bout(row)
        recent = bout.progress.get("requests", [])
        if not (request and request in recent):
            done = change(bout)
            _commit(bout, done, author, [*recent[-19:], request] if request else recent)
        return bout

    return _retrying(row, attempt)


def _try_dice(bout: Bout, move: Any, standing: list[Any] | None) -> None:
    """A slip in typing a die is told to whoever made it, before anyone is asked."""
    bout.open()
    bout.fight.asking = False
    bout.roller.standing = [Throw(*throw) for throw in standing or ()]
    try:
        bout.fight.play(move)
    except ImpossibleDie:
        raise
    except Refusal:
        return


def play(bout: Bout, keys: dict[str, Any], standing: list[Any] | None = None) -> Done:
    """Makes a move, or gets as far as a question. Dice that are `standing` are kept."""
    kind, roller = bout.fight.move_type, bout.roller
    move = build(record_of(kind).tidy(keys, Names(bout.game.base_book)), kind)
    roller.standing = [Throw(*throw) for throw in standing or ()]
    try:
        bout.fight.play(move)
    except Unanswered as asked:
        lines = bout.fight.log()
        unused = {name: faces for name, faces in roller.given.items() if faces}
        pending = {
            "id": new_id(),
            "keys": keys | {"dice": unused},
            "throws": roller.throws + roller.standing,
            "question": asdict(asked.question),
            "lines": list(map(astuple, lines)),
        }
        if unused:
            _try_dice(bout, move, standing)
        bout.open()
        return Done([], pending=pending)
    deed = {"keys": keys | {"dice": {}}, "throws": roller.throws}
    return Done(bout.fight.log(), roller.log(), deed if roller.throws else None)


def replan(bout: Bout, line: str = "") -> Done:
    """After a change to `bout.plan`. In a running fight, newcomers roll initiative."""
    if bout.pending:
        raise Refusal(
            "An exchange waits for an answer. Finish it on the fight's screen."
        )
    bout.replanned = True
    bout.open()
    done = play(bout, {"do": "go on"}) if bout.is_running else Done([])
    done.lines[:0] = [Entry("", line, "", "fiat")] if line else []
    done.deed = None
    return done


def _drafts(bout: Bout, lines: list[Entry]) -> list[Draft]:
    names = {bout.sheets[name].id: name for name in bout.changed_sheets()}
    rows = Character.objects.defer("own_terms", "skills", "summary")
    drafts = []
    for record in rows.filter(pk__in=names) if names else ():
        name = names[record.pk]
        if record.revision != bout.sheets[name].revision:
            raise saving.Overtaken(names)
        record.campaign = bout.row.campaign
        draft = Draft(record)
        draft.character = bout.fight.fighters[name].character
        told = [line for line in lines if line.who == name]
        draft.line = ". ".join(
            [f"In {bout.row.name}", *([t.text for t in told] or ["Time passed"])]
        )
        draft.told = [{"text": t.text, "tone": t.tone, "dice": []} for t in told]
        draft.belongs_to = {"encounter_id": bout.row.pk}
        drafts.append(draft)
    return drafts


def _way_back(old: Progress, new: Progress, plan: str | None) -> bytes:
    """Only the fighters that have changed are kept."""
    earlier, later = old.get("fighters", {}), new.get("fighters", {})
    fighters = {
        n: earlier.get(n) for n in earlier | later if earlier.get(n) != later.get(n)
    }
    kept = {n: v for n, v in old.items() if n not in ("pending", "requests")}
    text = documents.as_text({"progress": kept | {"fighters": fighters}, "plan": plan})
    return zlib.compress(text.encode(), 1)


def _is_open(bout: Bout, done: Done, progress: Progress) -> bool:
    """Whether players could see any of a change. If not, their pages never stir."""
    if done.pending or bout.pending or done.stage or not _is_secret(done.lines):
        return True
    earlier, later = bout.progress.get("fighters", {}), progress.get("fighters", {})
    changed = [n for n in earlier | later if earlier.get(n) != later.get(n)]
    states = [
        each[name] for each in (earlier, later) for name in changed if name in each
    ]
    return any(not state["stance"].get("hidden") for state in states)


def _is_secret(lines: list[Entry]) -> bool:
    return all(line.hidden or not (line.who or line.seen) for line in lines)


def _cast_columns(bout: Bout) -> dict[str, str]:
    fighters = bout.fight.fighters
    shown = [
        s.id for name, s in bout.sheets.items() if not fighters[name].stance.hidden
    ]
    every = [sheet.id for sheet in bout.sheets.values()]
    return {"sheets": " ".join(every), "open_sheets": " ".join(shown)}


def _store(row: Encounter, columns: dict[str, Any]) -> None:
    columns |= {
        "revision": row.revision + 1,
        "updated": timezone.now(),
        "pulse": new_id(),
    }
    if not Encounter.objects.filter(pk=row.pk, revision=row.revision).update(**columns):
        raise saving.Overtaken([])


def _commit(bout: Bout, done: Done, author: int, requests: list[str]) -> None:
    row, old = bout.row, bout.progress
    stage = done.stage or row.stage
    drafts: list[Draft] = []
    if done.pending:
        progress = old | {"pending": done.pending}
    elif stage == Encounter.Stage.PLANNED:
        progress = {}
    else:
        progress, drafts = bout.reached(), _drafts(bout, done.lines)
    number = old.get("moves", 0)
    logged = stage == Encounter.Stage.RUNNING and not done.pending
    logged = logged and bool(done.lines or not done.stage)
    if logged:
        limits.refuse_over(number + 1, MOST_MOVES, "moves in one fight")
    progress |= {"moves": number + 1 if logged else number, "requests": requests}
    progress |= {"summary": done.summary} if done.summary else {}
    columns: dict[str, Any] = {
        "progress": documents.as_text(progress),
        "stage": stage,
        "name": row.name,
        **_cast_columns(bout),
    }
    if bout.replanned:
        columns["plan"] = bout.plan.text()
    if _is_open(bout, done, progress) or done.stirs:
        columns["open_pulse"] = new_id()

    def work() -> None:
        _store(row, columns)
        if logged:
            Move.objects.create(
                encounter=row,
                number=number + 1,
                lines=list(map(astuple, done.lines)),
                dice=done.dice,
                secret=_is_secret(done.lines),
                deed=done.deed,
                sheets={d.record.pk: d.record.revision + 1 for d in drafts},
                before=_way_back(old, progress, row.plan if bout.replanned else None),
            )
        if stage == Encounter.Stage.RUNNING and (done.stage or bout.replanned):
            ids = [sheet.id for sheet in bout.sheets.values()]
            Character.objects.filter(pk__in=ids, fighting=False).update(fighting=True)
        if done.also:
            done.also()

    saving.write_with(drafts, author, work)
    for name, value in columns.items():
        setattr(row, name, value)
    bout.progress, bout.pending = progress, done.pending
    names = {sheet.id: name for name, sheet in bout.sheets.items()}
    for draft in drafts:
        assert row.campaign
        mould = bout.moulds[names[draft.record.pk]]
        moulds.follow(row.campaign, draft.record, draft.character, mould)


def latest(row: Encounter) -> QuerySet[Move]:
    return row.moves.order_by("-number")


def _taken_back(row: Encounter, move: Move) -> tuple[list[Draft], list[int]]:
    """The sheets as they were, for those that are still in the campaign."""
    drafts, lines = [], []
    rows = Character.objects.filter(campaign=row.campaign_id, binned=False)
    for record in rows.filter(pk__in=move.sheets) if move.sheets else ():
        entry = undoing.last_undoable(record)
        if entry is None or entry.number != move.sheets[record.pk]:
            raise Refusal(
                f"{record.name}'s sheet has changed since. Undo that first, under its"
                " History."
            )
        record.campaign = row.campaign
        draft = Draft(record)
        draft.replace(undoing.document_before(entry, draft))
        draft.line = f"Undid: {entry.description}"
        drafts.append(draft)
        lines.append(entry.pk)
    return drafts, lines


def undo(row: Encounter, author: int, id: str) -> Bout:
    """Takes back the move or the half-made exchange that the GM was shown."""

    def attempt(row: Encounter) -> Bout:
        progress, columns = json.loads(row.progress), {"open_pulse": new_id()}
        drafts: list[Draft] = []
        lines: list[int] = []
        move = None
        if row.stage != Encounter.Stage.RUNNING:
            raise Refusal("The fight has ended. Take it up again to undo anything.")
        if progress.pop("pending", None) and (pending := Bout(row).pending):
            is_shown = pending["id"] == id
        else:
            move = latest(row).first()
            is_shown = move is not None and str(move.pk) == id
        if not is_shown:
            raise Refusal("That is no longer the last move. Look at the log again.")
        if move:
            drafts, lines = _taken_back(row, move)
            kept = json.loads(zlib.decompress(bytes(move.before)))
            fighters = progress.get("fighters", {}) | kept["progress"]["fighters"]
            fighters = {name: now for name, now in fighters.items() if now}
            requests = progress.get("requests", [])
            progress = kept["progress"] | {"fighters": fighters, "requests": requests}
            columns = {} if move.secret else columns
            columns |= {"plan": kept["plan"]} if kept["plan"] else {}
        columns["progress"] = documents.as_text(progress)

        def work() -> None:
            _store(row, columns)
            Revision.objects.filter(pk__in=lines).update(undone=True)
            if move:
                Move.objects.filter(pk=move.pk).delete()

        saving.write_with(drafts, author, work, undoable=False)
        for name, value in columns.items():
            setattr(row, name, value)
        return Bout(row)

    return _retrying(row, attempt)


def create(plan: Plan, name: str, system: str, **home: Any) -> Encounter:
    """`home` is a campaign or an owner."""
    if campaign := home.get("campaign"):
        count = campaign.encounters.count() + 1
        limits.refuse_over(count, limits.ENCOUNTERS, "encounters in the campaign")
    else:
        trials = Encounter.objects.filter(**home).order_by("-updated")
        old = list(trials.values_list("pk", flat=True)[limits.TRIAL_FIGHTS - 1 :])
        Encounter.objects.filter(pk__in=old).delete()
    sheets = " ".join(member.id for member in plan.cast if member.data is None)
    return Encounter.objects.create(
        name=name, system=system, plan=plan.text(), sheets=sheets, **home
    )


def delete(row: Encounter) -> None:
    moves = row.moves.values_list("pk", flat=True)
    while some := list(moves[:500]):
        Move.objects.filter(pk__in=some).delete()
        turns.between_writes()
    if row.campaign:
        row.campaign.stir()
    row.delete()
