"""Downloads of characters, campaigns and all of a user's data."""
import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import Any

from django.http import FileResponse, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters import access, limits
from characters.campaigns.roster import rows_for
from characters.exchange import exporting
from characters.pages import download
from rules import documents, files


def as_csv(rows: Iterable[Iterable[Any]]) -> bytes:
    """An apostrophe goes before any text that a spreadsheet would work out."""

    def cell(value: Any) -> str:
        text = str(value)
        is_formula = re.match(r"\s*[=+\-@＝＋－＠]|\d+[/-]\d+$", text) and not re.fullmatch(
            r"[+-]\d+", text
        )
        return f"'{text}" if is_formula else text

    buffer = io.StringIO()
    csv.writer(buffer).writerows(map(cell, row) for row in rows)
    return buffer.getvalue().encode("utf-8-sig")


@require_safe
def character(request: HttpRequest, system: str, id: str, form: str) -> FileResponse:
    record = access.editable(request, id).record
    return download(
        exporting.content(record, form), f"{files.file_stem(record.name)}.{form}"
    )


@require_safe
def mine(request: HttpRequest, form: str) -> FileResponse:
    access.user_id(request)
    limits.count_use(request, "archives")
    records = access.own_characters(request).filter(binned=False).order_by("updated")
    return download(
        exporting.zipped(exporting.character_files(records, form)), "characters.zip"
    )


@require_safe
def campaign(request: HttpRequest, id: str, form: str) -> FileResponse:
    at = access.gm_seat(request, id)
    limits.count_use(request, "archives")
    records = access.roster(at) | access.roster(at, archived=True)
    named = exporting.campaign_files(at.campaign, records, form)
    return download(exporting.zipped(named), f"{files.file_stem(at.campaign.name)}.zip")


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

    records = list(access.own_characters(request))
    for record, (name, file) in zip(
        records, exporting.character_files(records, "yaml")
    ):
        yield f"{'bin' if record.binned else 'characters'}/{name}", file
        entries = (
            access.history(access.View(record)).defer("before").select_related("author")
        )
        history = [
            (e.at.isoformat(), e.author or "", e.description, e.dice) for e in entries
        ]
        yield f"history/{name.removesuffix('.yaml')}.csv", as_csv(history)

    run = [m.campaign for m in memberships if m.is_gm]
    for campaign, stem in zip(run, files.file_stems(c.name for c in run)):
        npcs = campaign.characters.filter(owner=None)
        yield from exporting.campaign_files(
            campaign, npcs, "yaml", f"campaigns/{stem}/"
        )


@require_safe
def everything(request: HttpRequest) -> FileResponse:
    access.user_id(request)
    limits.count_use(request, "archives")
    return download(exporting.zipped(_everything(request)), "muster-data.zip")


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(
        documents.as_json(files.json_schema()), "application/schema+json"
    )
