"""Downloads of characters, campaigns and all of a user's data."""
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Q
from django.http import FileResponse, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters import access, limits, turns
from characters.campaigns.roster import rows_for
from characters.exchange import exporting
from characters.exchange.importing import FOLDERS
from characters.exchange.spreadsheets import as_csv
from characters.pages import download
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
    rows = rows_for(request, at)
    figures = [label for label, _ in rows[0].figures] if rows else []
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
        for r in rows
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
