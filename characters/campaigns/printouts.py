"""Printing many characters: the order, its progress and the PDF."""
import tempfile

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from characters import access, limits, repeats
from characters.campaigns.roster import Row, rows_for, tagged, tags_of
from characters.models import PrintJob
from characters.pages import download, page, pulse_reply
from characters.printing import jobs
from characters.printing.documents import Order
from characters.printing.views import paper_of
from rules.errors import Refusal
from rules.files import file_stem
from rules.values import OneOf

KINDS = {"sheets": "Full sheets", "summary": "GM's summary", "blocks": "Stat blocks"}


def _chosen(rows: list[Row], who: str) -> list[Row]:
    if who.startswith("tag:"):
        return tagged(rows, who.removeprefix("tag:")[:200])
    return [
        row for row in rows if who in ("everyone", "npcs" if row.is_npc else "party")
    ]


def _start(request: HttpRequest, at: access.Seat, rows: list[Row]) -> PrintJob:
    kind = OneOf("printout", tuple(KINDS)).read(request.POST.get("kind", ""))
    ids = [row.id for row in _chosen(rows, request.POST.get("who", "party"))]
    if not ids:
        raise Refusal("There is nobody in that group to print. Choose another.")
    limits.refuse_over(len(ids), limits.PRINTED_AT_ONCE, "characters in one printout")
    limits.count_use(request, "campaign printouts")
    name = at.campaign.name
    printing = Order(kind, (), name, paper_of(request), "fresh" in request.POST)
    user = access.user_id(request)
    return jobs.start(user, at.campaign, printing, ids, f"{name}: {KINDS[kind]}")


def order(request: HttpRequest, id: str) -> HttpResponse:
    at = access.gm_seat(request, id)
    rows = rows_for(request, at)
    if request.method == "POST":
        try:
            with repeats.once(request) as is_new:
                if is_new:
                    return redirect("printout", _start(request, at, rows).pk)
        except Refusal as refusal:
            messages.error(request, str(refusal))
    recent = access.print_jobs(request).filter(campaign=at.campaign)
    groups = {"party": "The party", "npcs": "All NPCs", "everyone": "Everyone"}
    groups |= {f"tag:{tag}": f"Tagged {tag}" for tag in tags_of(rows)}
    sizes = {who: len(_chosen(rows, who)) for who in groups}
    return page(
        request,
        "campaigns/print.html",
        at=at,
        groups={who: f"{groups[who]} ({size})" for who, size in sizes.items() if size},
        recent=recent.order_by("-updated")[:5],
    )


def progress(request: HttpRequest, id: str) -> HttpResponse:
    job = access.print_job(request, id)
    if request.POST.get("act") == "cancel":
        jobs.cancel(job)
        messages.success(request, "The printout is cancelled.")
        return redirect("print", job.campaign_id)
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
    if not job.finished:
        raise Http404
    file = tempfile.TemporaryFile()
    file.writelines(jobs.content(job))
    file.seek(0)
    return download(file, f"{file_stem(job.title)}.pdf")
