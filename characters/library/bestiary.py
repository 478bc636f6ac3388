"""The bestiary, open to anyone."""

from functools import cache
from typing import Any, NamedTuple

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.views.decorators.http import require_safe

from characters import access
from characters.exchange.exporting import WRITERS
from characters.pages import download, page
from characters.printing import documents
from characters.printing.views import paper_of, pdf_reply
from rules import files
from rules.bestiary import GROUPS
from rules.fights import ratings
from rules.games import GAMES
from rules.names import key, search_words, sort_key
from rules.sheet import Sheet

# By the most that it takes to match four novices.
THREATS = {"Fearsome": 2, "Dangerous": 4, "Middling": 7, "Slight": 99}


class Shown(NamedTuple):
    slug: str
    entry: Any
    sheet: Sheet
    rating: ratings.Rating
    threat: str
    body: str
    words: str


@cache
def _bestiary(system: str) -> dict[str, Shown]:
    game, found = GAMES[system], {}
    for name in sorted(game.base_book.bestiary, key=sort_key):
        entry, rating = game.base_book.bestiary[name], ratings.published(system)[name]
        sheet = game.derive(
            game.new(name=name, creature=game.specimen(entry), notes=entry.summary)
        )
        threat = next(t for t, most in THREATS.items() if (rating.match or 99) <= most)
        plan = getattr(sheet, "plan", None)
        texts = [
            text for label, items in sheet.stat_block() for text in (label, *items)
        ]
        words = key(
            " ".join(
                [
                    name,
                    *entry.aliases,
                    entry.group,
                    entry.summary,
                    sheet.headline(),
                    *texts,
                ]
            )
        )
        slug = files.file_stem(name)
        found[slug] = Shown(
            slug, entry, sheet, rating, threat, plan.name if plan else "", words
        )
    return found


@require_safe
def entries(request: HttpRequest, system: str) -> HttpResponse:
    every, asked = list(_bestiary(system).values()), request.GET
    words = search_words(asked.get("q", ""))
    found = [
        each
        for each in every
        if all(word in each.words for word in words)
        and asked.get("group", "") in ("", each.entry.group)
        and asked.get("body", "") in ("", each.body)
        and asked.get("threat", "") in ("", each.threat)
    ]
    found.sort(key=lambda each: -sum(word in key(each.entry.name) for word in words))
    filters = {
        "group": (
            "Any group",
            [g for g in GROUPS if any(e.entry.group == g for e in every)],
        ),
        "threat": ("Any threat", list(THREATS)),
        "body": ("Any body", sorted({each.body for each in every} - {""})),
    }
    return page(
        request,
        "library/bestiary.html",
        game=GAMES[system],
        found=found,
        filters=filters,
    )


def _one(system: str, slug: str) -> Shown:
    if slug not in _bestiary(system):
        raise Http404
    return _bestiary(system)[slug]


@require_safe
def entry(request: HttpRequest, system: str, slug: str) -> HttpResponseBase:
    shown = _one(system, slug)
    if "paper" in request.GET:
        subject = documents.Subject(files.file_data(shown.sheet.character))
        order = documents.Order(
            "sheets", [subject], shown.entry.name, paper_of(request)
        )
        return pdf_reply(request, order)
    seats = access.own_memberships(request).filter(is_gm=True, campaign__system=system)
    campaigns = [seat.campaign for seat in seats[:20]]
    return page(
        request,
        "library/beast.html",
        game=GAMES[system],
        shown=shown,
        campaigns=campaigns,
    )


@require_safe
def file(request: HttpRequest, system: str, slug: str, form: str) -> FileResponse:
    data = files.file_data(_one(system, slug).sheet.character)
    return download(WRITERS[form](data).encode(), f"{slug}.{form}")
