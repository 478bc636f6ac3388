"""Uploading files: a preview first, and then the import."""
import base64
import json
import re
import zipfile
import zlib
from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.core import signing
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from characters import access, limits, repeats, turns
from characters.exchange import importing
from characters.models import Campaign
from characters.pages import page
from characters.visitors import visitor
from rules import documents
from rules.errors import Refusal
from rules.names import counted, key

SALT = "upload"
MOST_COMPRESSED = 14_000_000  # bytes, which in base64 fit the limit on a form's text


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    try:
        if request.method == "POST":
            limits.count_use(request, "uploads")
            with turns.heavy_work(request):
                return (_store if "parcel" in request.POST else _preview)(request)
    except Refusal as refusal:
        return _page(request, 400, error=str(refusal))
    return _page(request)


def _campaign(request: HttpRequest) -> Campaign | None:
    """The campaign that the files are to be NPCs of, if there is one."""
    id = re.sub("[^0-9a-f]", "", request.GET.get("campaign", "")[:24])
    return access.gm_seat(request, id).campaign if id else None


def _page(request: HttpRequest, status: int = 200, **context: Any) -> HttpResponse:
    return page(
        request, "characters/upload.html", status, into=_campaign(request), **context
    )


def _squeezed(request: HttpRequest) -> list[tuple[str, str]]:
    """Each file, compressed. It stops as soon as they are too much for a form."""
    room, found = MOST_COMPRESSED, []
    given = request.FILES.getlist("files")
    if text := request.POST.get("pasted", "").strip():
        given.append(SimpleUploadedFile("The pasted text", text.encode()))
    if not given:
        raise Refusal("Choose a file, or paste its text.")
    for file in given:
        most = documents.limits_for(file.read(200)).bytes
        if not zipfile.is_zipfile(file) and (file.size or 0) > most:
            limit = most // 1_000_000
            raise Refusal(f"{file.name}: This file is over the limit of {limit} MB.")
        compressor, parts = zlib.compressobj(), []
        for chunk in file.chunks():
            parts.append(compressor.compress(chunk))
            room -= len(parts[-1])
            if room < 0:
                raise Refusal(
                    "These files are too large to preview at once. Upload fewer, or ask"
                    " the host to import them."
                )
        parts.append(compressor.flush())
        room -= len(parts[-1])
        found.append((str(file.name), base64.b64encode(b"".join(parts)).decode()))
    return found


def _read(squeezed: list[tuple[str, str]]) -> importing.Parcel:
    return importing.read(
        (name, zlib.decompress(base64.b64decode(text))) for name, text in squeezed
    )


def _preview(request: HttpRequest) -> HttpResponse:
    # The files ride back in the form, so that nothing is stored before the user agrees.
    squeezed = _squeezed(request)
    parcel = _read(squeezed)
    if into := _campaign(request):
        importing.refuse_misfits(parcel, into)
    packed = signing.Signer(salt=SALT).sign(json.dumps(squeezed))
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
        if arrival.campaign is None and "campaign" not in request.GET:
            record = arrival.record
            arrival.namesakes = namesakes[record.system, key(record.name)][:10]
    return _page(
        request,
        parcel=packed,
        previews=parcel.arrivals,
        campaigns=parcel.campaigns,
        ignored=parcel.ignored[:20],
    )


def _store(request: HttpRequest) -> HttpResponse:
    try:
        given = json.loads(signing.Signer(salt=SALT).unsign(request.POST["parcel"]))
    except signing.BadSignature:
        raise Refusal(
            "The preview was damaged on its way back. Upload the files again."
        )
    parcel = _read(given)
    choices = {
        i: access.posted_id(request, f"choice-{i}") or "new"
        for i in range(len(parcel.arrivals))
    }
    owner, into = visitor(request), _campaign(request)
    with repeats.once(request) as is_new:
        if not is_new:
            return redirect("mine")
        if into:
            records = importing.store_as_npcs(parcel, owner, into, choices)
        else:
            records = importing.store(parcel, owner, choices)
    messages.success(request, f"Imported {counted(len(records), 'character')}.")
    if into:
        return redirect(into)
    if parcel.campaigns:
        return redirect("campaigns")
    return redirect(records[0] if len(records) == 1 else "mine")
