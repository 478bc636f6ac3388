"""Printing many characters: the order, its progress and the PDF."""
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from characters import access, limits
from characters.campaigns.roster import rows_for
from characters.pages import download, page
from characters.printing import jobs
from characters.printing.views import order_for
from characters.views import pulse_reply
from rules.errors import Refusal
from rules.files import file_stem
from rules.names import sort_key
from rules.values import OneOf

KINDS = {"sheets": "Full sheets", "summary": "GM's summary", "blocks": "Stat blocks"}


def order(request: HttpRequest, id: str) -> HttpResponse:
    at = access.gm_seat(request, id)
    rows = rows_for(request, at)
    if request.method != "POST":
        tags = sorted({tag for row in rows for tag in row.tags}, key=sort_key)
        recent = (
            access.print_jobs(request)
            .filter(campaign=at.campaign)
            .order_by("-updated")[:5]
        )
        return page(request, "campaigns/print.html", at=at, tags=tags, recent=recent)
    kind = OneOf("printout", tuple(KINDS)).read(request.POST.get("kind", ""))
    who = request.POST.get("who", "party")
    ids = [
        row.id
        for row in rows
        if who
        in (
            "everyone",
            "npcs" if row.is_npc else "party",
            *(f"tag:{tag}" for tag in row.tags),
        )
    ]
    if not ids:
        raise Refusal("There is nobody in that group to print.")
    limits.refuse_over(len(ids), limits.PRINTED_AT_ONCE, "characters in one printout")
    limits.count_use(request, "campaign printouts")
    records = access.roster(at).in_bulk(ids)
    printing = order_for(
        request, kind, [records[id] for id in ids if id in records], at.campaign.name
    )
    job = jobs.start(
        access.user_id(request),
        at.campaign,
        printing,
        f"{at.campaign.name}: {KINDS[kind]}",
    )
    return redirect("printout", job.pk)


@require_safe
def progress(request: HttpRequest, id: str) -> HttpResponse:
    job = access.print_job(request, id)
    at = access.seat(request, job.campaign_id)
    return page(
        request, "campaigns/printout.html", at=at, job=job, state=jobs.state(job)
    )


@require_safe
def pulse(request: HttpRequest, id: str) -> HttpResponse:
    return pulse_reply(request, jobs.state(access.print_job(request, id)))


@require_safe
def pdf(request: HttpRequest, id: str) -> FileResponse:
    job = access.print_job(request, id)
    if job.pdf is None:
        raise Http404
    return download(bytes(job.pdf), f"{file_stem(job.title)}.pdf")
