"""Downloads of characters, campaigns and all of a user's data."""
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Q
from django.http import FileResponse, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters import access, limits, turns
from characters.campaigns.roster import found, rows_for
from characters.exchange import exporting
from characters.exchange.importing import FOLDERS
from characters.exchange.spreadsheets import as_csv
from characters.models import JournalEntry
from characters.pages import download
from characters.storage.documents import sheet_of
from characters.storage.drafts import rows
from rules import documents, files


def _zip(
    request: HttpRequest, named: Iterable[exporting.File], name: str
) -> FileResponse:
    limits.count_use(request, "archives")
    with turns.heavy_work(request):
        return download(exporting.zipped(named), name)


@require_safe
def character(request: HttpRequest, system: str, id: str, form: str) -> FileResponse:
    record = access.editable(request, id).record
    return download(
        exporting.content(record, form), f"{files.file_stem(record.name)}.{form}"
    )


def _foreign(request: HttpRequest, ids: list[str], name: str) -> FileResponse:
    limits.refuse_over(len(ids), limits.PRINTED_AT_ONCE, "characters in one file")
    written = []
    with turns.heavy_work(request):
        for start in range(0, len(ids), 50):
            records = rows().in_bulk(ids[start : start + 50])
            for id in turns.politely(
                id for id in ids[start : start + 50] if id in records
            ):
                written.append(records[id].game.write_foreign(sheet_of(records[id])))
        return download(
            documents.as_json(written).encode(), f"{files.file_stem(name)}-mythras.json"
        )


@require_safe
def foreign(request: HttpRequest, system: str, id: str) -> FileResponse:
    record = access.editable(request, id).record
    return _foreign(request, [record.pk], record.name)


@require_safe
def foreign_group(request: HttpRequest, id: str) -> FileResponse:
    """Those that the roster shows with the same search and tag."""
    at = access.gm_seat(request, id)
    shown = found(rows_for(request, at, "archived" in request.GET), request)
    return _foreign(request, [row.id for row in shown], at.campaign.name)


@require_safe
def mine(request: HttpRequest, form: str) -> FileResponse:
    access.user_id(request)
    records = access.own_characters(request).filter(binned=False).order_by("updated")
    named = (file for _, file in exporting.character_files(records, form))
    return _zip(request, named, "characters.zip")


@require_safe
def campaign(request: HttpRequest, id: str, form: str) -> FileResponse:
    at = access.gm_seat(request, id)
    records = access.roster(at) | access.roster(at, archived=True)
    named = exporting.campaign_files(at.campaign, records, form)
    return _zip(request, named, f"{files.file_stem(at.campaign.name)}.zip")


@require_safe
def roster_csv(request: HttpRequest, id: str) -> FileResponse:
    at = access.gm_seat(request, id)
    listed = rows_for(request, at)
    figures = [label for label, _ in listed[0].figures] if listed else []
    table = [["Name", "Player", "Who", "State", "Condition", "Tags", *figures]] + [
        [
            r.name,
            r.player,
            r.headline,
            r.state,
            r.condition,
            ", ".join(r.tags),
            *(v for _, v in r.figures),
        ]
        for r in listed
    ]
    return download(as_csv(table), f"{files.file_stem(at.campaign.name)}.csv")


def _everything(request: HttpRequest) -> Iterator[exporting.File]:
    user: Any = request.user
    memberships = list(access.own_memberships(request))
    facts = [("Name", user), ("E-mail", user.email), ("Last visit", user.last_seen)]
    facts += [
        ("GM of" if m.is_gm else "Player in", m.campaign.name) for m in memberships
    ]
    yield "account.csv", as_csv(facts)

    run = [m.campaign for m in memberships if m.is_gm]
    records = access.own_characters(request)
    for record, (name, file) in exporting.character_files(records, "yaml", alone=True):
        states = [f for f, column in FOLDERS.items() if getattr(record, column)]
        if all(record.campaign_id != campaign.pk for campaign in run):
            yield f"{'/'.join(states) or 'characters'}/{name}", file
        entries = (
            access.history(access.Grant(record))
            .defer("before")
            .select_related("author")
        )
        history = [
            (e.at.isoformat(), e.author or "", e.description, e.dice) for e in entries
        ]
        yield f"history/{name.removesuffix('.yaml')}.csv", as_csv(history)

    written = JournalEntry.objects.filter(author=user).exclude(campaign__in=run)
    yield "journal.csv", as_csv(
        written.values_list("campaign__name", "day", "title", "text")
    )
    for campaign, stem in zip(run, files.file_stems(c.name for c in run)):
        folder = f"campaigns/{stem}/"
        own = campaign.characters.filter(Q(owner=None) | Q(owner=user.pk))
        yield from exporting.campaign_files(campaign, own, "yaml", folder)
        notes = campaign.characters.exclude(pk__in=own).exclude(secret_notes="")
        yield f"{folder}notes.csv", as_csv(notes.values_list("name", "secret_notes"))


@require_safe
def everything(request: HttpRequest) -> FileResponse:
    access.user_id(request)
    return _zip(request, _everything(request), "muster-data.zip")


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(
        documents.as_json(files.json_schema()), "application/schema+json"
    )
