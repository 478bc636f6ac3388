"""Sends the queue to Discord, on a thread of its own."""

import datetime
import json
import logging
import re
import threading
from http.client import HTTPException, HTTPResponse
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from django.db import connection
from django.utils import timezone

from characters.models import Campaign, ChatPost
from rules.errors import Refusal

log = logging.getLogger("muster")
# The version is fixed, since `retry_after` is in seconds only from version 8.
API = "https://discord.com/api/v10/webhooks"
_ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"/webhooks/(\d{1,25}/[\w-]{1,200})/?(\?thread_id=\d{1,25})?",
    re.ASCII | re.IGNORECASE,
)
TIMEOUT = 10  # seconds
CLAIM = datetime.timedelta(seconds=60)
MOST_TRIES = 6
LONGEST_WAIT = 3600
_lock = threading.Lock()
_more = threading.Event()
_threads: list[threading.Thread] = []


def webhook_of(text: str) -> str:
    """Just the id and token are kept, so nothing typed decides where a post goes."""
    found = _ADDRESS.fullmatch(text.strip())
    if not found:
        raise Refusal(
            "That is not a Discord webhook. Copy its address from the channel's"
            " Integrations: it starts with https://discord.com/api/webhooks/."
        )
    return found[1] + (found[2] or "")


class _StayPut(HTTPRedirectHandler):
    def redirect_request(self, *args: object) -> None:
        return None


def _deliver(webhook: str, text: str) -> tuple[int, float]:
    """The status, which is 0 for no answer, and the seconds that it asks us to wait."""
    body = {"content": text, "allowed_mentions": {"parse": []}, "flags": 4}  # no embeds
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "DiscordBot (Muster, 1)",
    }
    request = Request(f"{API}/{webhook}", json.dumps(body).encode(), headers)
    try:
        with build_opener(_StayPut).open(request, timeout=TIMEOUT) as reply:
            return reply.status, 0
    except HTTPError as error:
        with error:
            return error.code, _retry_after(error) if error.code == 429 else 0
    except (OSError, HTTPException):  # Its text may hold the address.
        return 0, 0


def _retry_after(reply: HTTPError | HTTPResponse) -> float:
    try:
        seconds = float(json.loads(reply.read(10_000))["retry_after"])
    except (ValueError, KeyError, TypeError, OSError):
        header = reply.headers.get("Retry-After", "")
        seconds = int(header) if header.isdecimal() else 5
    return seconds if 0 <= seconds < LONGEST_WAIT else LONGEST_WAIT


def _send(post: ChatPost) -> None:
    campaign = Campaign.objects.filter(pk=post.campaign_id)
    webhook = campaign.values_list("webhook", flat=True).first()
    campaign, row = campaign.filter(webhook=webhook), ChatPost.objects.filter(
        pk=post.pk
    )
    status, wait = _deliver(webhook, post.text) if webhook else (204, 0)
    if 200 <= status < 300:
        row.delete()
        campaign.exclude(webhook_fault="").update(webhook_fault="")
    elif status in (401, 404):  # Discord asks that a dead webhook be left alone.
        fault = "Discord says that the webhook has been deleted. Paste a new one."
        if campaign.update(webhook="", webhook_fault=fault):
            ChatPost.objects.filter(campaign=post.campaign_id).delete()
    elif (status in (0, 429) or status >= 500) and post.tries < MOST_TRIES:
        seconds = wait if status == 429 else 5 * 3**post.tries
        due = timezone.now() + datetime.timedelta(seconds=seconds)
        row.update(due=due, tries=post.tries + 1)
        if status != 429:
            campaign.update(webhook_fault=f"{_fault(status)} Muster will try again.")
    else:
        row.delete()
        campaign.update(webhook_fault=f"{_fault(status)} One message was dropped.")


def _fault(status: int) -> str:
    return f"Discord answered {status}." if status else "Discord could not be reached."


def send_due() -> float | None:
    """Sends each campaign's oldest message, if its time has come. Gives the seconds
    until there is more to do, or None if nothing waits."""
    oldest: dict[str, ChatPost] = {}
    for post in ChatPost.objects.order_by("pk").defer("text"):
        oldest.setdefault(post.campaign_id, post)
    waits = []
    for post in oldest.values():
        now = timezone.now()
        waits.append(max(0.0, (post.due - now).total_seconds()))
        # Claimed, so that another web process does not send it too.
        row = ChatPost.objects.filter(pk=post.pk, due=post.due)
        if not waits[-1] and row.update(due=now + CLAIM):
            for claimed in ChatPost.objects.filter(pk=post.pk):
                _send(claimed)
    return min(waits, default=None)


def _run() -> None:
    while True:
        _more.clear()
        try:
            wait = send_due()
        except Exception as error:
            log.error("Posting to Discord failed: %s", type(error).__name__)
            wait = CLAIM.total_seconds()
        if wait != 0:
            connection.close()
            _more.wait(wait)


def wake() -> None:
    with _lock:
        if not _threads:
            _threads.append(threading.Thread(target=_run, daemon=True))
            _threads[0].start()
    _more.set()
