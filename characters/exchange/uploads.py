"""Uploading files: a preview first, and then the import."""
import base64
from collections import defaultdict

from django.conf import settings
from django.contrib import messages
from django.core import signing
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from characters import access, limits
from characters.exchange import importing
from characters.pages import page
from characters.views import visitor
from rules.errors import Refusal
from rules.names import counted, key

SALT = "upload"


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    try:
        if "parcel" in request.POST:
            return _store(request)
        if request.method == "POST":
            return _preview(request)
    except Refusal as refusal:
        return page(request, "characters/upload.html", 400, error=str(refusal))
    return page(request, "characters/upload.html")


def _preview(request: HttpRequest) -> HttpResponse:
    limits.count_use(request, "uploads")
    given = [(str(file.name), file.read()) for file in request.FILES.getlist("files")]
    # The files ride back in the form, so that nothing is stored before the user agrees.
    packed = signing.dumps(
        [(n, base64.b64encode(c).decode()) for n, c in given], salt=SALT, compress=True
    )
    if len(packed) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE - 1_000_000:
        raise Refusal(
            "These files are too large to preview at once. Upload fewer, or ask the"
            " host to import them."
        )
    parcel = importing.read(given)
    namesakes = defaultdict(list)
    for row in (
        access.own_characters(request)
        .filter(binned=False)
        .values("id", "system", "name", "summary")
    ):
        namesakes[row["system"], key(row["name"])].append(
            (str(row["id"]), row["summary"]["headline"])
        )
    for arrival in parcel.arrivals:
        if arrival.campaign is None:
            arrival.namesakes = namesakes[
                arrival.sheet.system, key(arrival.sheet.title)
            ][:10]
    return page(
        request,
        "characters/upload.html",
        parcel=packed,
        previews=parcel.arrivals,
        campaigns=parcel.campaigns,
        ignored=parcel.ignored[:20],
    )


def _store(request: HttpRequest) -> HttpResponse:
    try:
        given = signing.loads(request.POST["parcel"], salt=SALT)
    except signing.BadSignature:
        raise Refusal(
            "The preview was damaged on its way back. Upload the files again."
        )
    limits.count_use(request, "uploads")
    parcel = importing.read((name, base64.b64decode(text)) for name, text in given)
    choices = {
        i: access.posted_id(request, f"choice-{i}") or "new"
        for i in range(len(parcel.arrivals))
    }
    owner = visitor(request)
    with transaction.atomic():
        if not limits.first_time(request):
            return redirect("mine")
        records = importing.store(parcel, owner, choices)
    messages.success(request, f"Imported {counted(len(records), 'character')}.")
    if parcel.campaigns:
        return redirect("campaigns")
    return redirect(records[0] if len(records) == 1 else "mine")
