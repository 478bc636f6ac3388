"""A campaign's list of encounters; and encounters as files and on paper."""

from typing import Any

from attrs import evolve
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from characters import access, limits, repeats, turns
from characters.exchange.exporting import WRITERS
from characters.fights import forecasts, moving, storing
from characters.fights.bouts import Bout
from characters.fights.cast import PARTY, Plan
from characters.models import Campaign, Character, Encounter
from characters.pages import download, page
from characters.printing import documents as printing
from characters.printing.views import paper_of, pdf_reply
from characters.storage.documents import stored
from rules import documents
from rules.errors import Refusal
from rules.fights import files
from rules.fights.encounter import Setting
from rules.files import file_stem
from rules.names import key
from rules.values import LINE


def _uploaded(
    campaign: Campaign, name: str, content: bytes, party: list[Character]
) -> Encounter:
    """Before any blow, a fighter on the first side is the party's character of its
    name."""
    contents = files.read_encounter(name, content)
    if contents.game is not campaign.game:
        raise Refusal(f"{name}: this encounter is not for {campaign.game.title}.")
    known, linked = {key(record.name): record for record in party}, {}
    for entrant in (
        () if contents.moves or contents.setting.round else contents.entrants
    ):
        if entrant.side == contents.entrants[0].side and key(entrant.name) in known:
            linked[entrant.name] = known[key(entrant.name)]
    return storing.stored(campaign, contents, linked)


def _new(request: HttpRequest, at: access.Seat) -> Encounter:
    limits.count_use(request, "encounters")
    party = (
        access.roster(at)
        .filter(owner__isnull=False)
        .only("name", "owner")
        .order_by("name")
    )
    if file := request.FILES.get("file"):
        with turns.heavy_work(request):
            content = file.read(files.LIMITS.bytes + 1)
            return _uploaded(at.campaign, str(file.name), content, list(party))
    plan = Plan(Setting(), [])
    plan.add_characters(party[: files.MOST_FIGHTERS // 2], PARTY)
    name = LINE.read(request.POST.get("name", "")) or "An encounter"
    return moving.create(plan, name, at.campaign.system, campaign=at.campaign)


@require_http_methods(["GET", "HEAD", "POST"])
def encounters(request: HttpRequest, id: str) -> HttpResponse:
    at = (access.gm_seat if request.method == "POST" else access.seat)(request, id)
    if request.method == "POST":
        try:
            with repeats.once(request) as is_new:
                return (
                    redirect(_new(request, at))
                    if is_new
                    else redirect("encounters", id)
                )
        except Refusal as refusal:
            messages.error(request, str(refusal))
    if at.is_gm:
        forecasts.warm_up()
    stages: list[str] = [
        Encounter.Stage.RUNNING,
        Encounter.Stage.PLANNED,
        Encounter.Stage.ENDED,
    ]
    rows = sorted(
        access.encounters(at).order_by("-updated" if at.is_gm else "name"),
        key=lambda row: stages.index(row.stage),
    )
    return page(
        request,
        "fights/list.html",
        at=at,
        rows=Paginator(rows, 100).get_page(request.GET.get("page", 1)),
        seen=access.campaign_pulse(at),
    )


def content(row: Encounter, form: str) -> bytes:
    return WRITERS[form](files.file_data(Bout(row).encounter())).encode()


@require_safe
def file(request: HttpRequest, id: str, form: str) -> FileResponse:
    row = access.gm_ringside(request, id).encounter
    with turns.heavy_work(request):
        return download(content(row, form), f"{file_stem(row.name)}.{form}")


def _foes(request: HttpRequest, id: str) -> tuple[Encounter, list[Any]]:
    """Everyone who is not a player's character, under their names in the fight."""
    bout = Bout(access.gm_ringside(request, id).encounter)
    foes = [
        evolve(who.character, name=name)
        for name, who in bout.fight.fighters.items()
        if name not in bout.sheets or not bout.sheets[name].owner
    ]
    if not foes:
        raise Refusal("There are no foes in this encounter yet.")
    return bout.row, foes


@require_safe
def stat_blocks(request: HttpRequest, id: str) -> HttpResponseBase:
    row, foes = _foes(request, id)
    subjects = [
        printing.Subject(stored(row.game, foe, in_campaign=True)) for foe in foes
    ]
    return pdf_reply(
        request, printing.Order("blocks", subjects, row.name, paper_of(request))
    )


@require_safe
def foreign(request: HttpRequest, id: str) -> FileResponse:
    row, foes = _foes(request, id)
    with turns.heavy_work(request):
        written = [
            row.game.write_foreign(row.game.derive(foe)) for foe in turns.politely(foes)
        ]
    return download(
        documents.as_json(written).encode(),
        f"{file_stem(row.name)}-{row.game.foreign}.json",
    )
