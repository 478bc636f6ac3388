"""Posting to Discord, against a mock on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.utils import timezone

from characters.chat import posts, sending
from characters.models import Campaign, ChatPost
from tests.characters.conftest import url

ADDRESS = "https://discord.com/api/webhooks/123/s3cret-token"


@pytest.fixture
def discord(monkeypatch, gm, campaign):
    """Has what was `posted`, and gives its `replies` before it gives 204."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.posted.append((self.path, body))
            status, text = server.replies.pop(0) if server.replies else (204, "")
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(text.encode())

        def do_GET(self):
            server.posted.append((self.path, None))

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.posted, server.replies = [], []
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr(sending, "API", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        gm.post_to(url(campaign, "discord/"), address=ADDRESS, topics=["rolls"])
        campaign.refresh_from_db()
        yield server
        server.shutdown()


def roll(person, record, **more):
    person.open(url(record, "play/roll/")).submit({"dice": "50"} | more, "roll")


@pytest.mark.parametrize(
    "address",
    [
        ADDRESS.replace("https", "http"),
        ADDRESS.replace("discord.com", "discord.com.example"),
        ADDRESS.replace("discord.com", "discord.com@example.org"),
        ADDRESS.replace("discord.com", "discord.com:8443"),
        f"{ADDRESS}/../../users",
    ],
)
def test_only_discords_own_addresses_are_taken(gm, campaign, address):
    page = gm.post_to(url(campaign, "discord/"), address=address)
    assert "not a Discord webhook" in page.text and "s3cret" not in page.html
    assert Campaign.objects.get().webhook == ""


def test_an_open_roll_is_queued_and_then_sent_as_plain_text(discord, gm, ann, campaign):
    record = ann.own(campaign=campaign, name="@everyone *Al*")
    roll(ann, record)
    roll(gm, record, secret="yes")
    roll(gm, gm.own(campaign=campaign, npc=True))
    assert discord.posted == [] and ChatPost.objects.count() == 1
    sending.send_due()
    [(path, body)] = discord.posted
    assert path == "/123/s3cret-token" and body["allowed_mentions"] == {"parse": []}
    assert body["content"].startswith(r"**\@everyone \*Al\***")
    assert sending.send_due() is None
    assert "s3cret" not in gm.open(url(campaign, "settings/")).html


def test_429_waits_for_its_seconds_and_keeps_the_order(discord, campaign):
    discord.replies.append((429, '{"retry_after": 2.5}'))
    for title in ("first", "second"):
        posts.post(campaign, "rolls", title, [])
    sending.send_due()
    assert 1 < sending.send_due() <= 2.5 and len(discord.posted) == 1
    ChatPost.objects.update(due=timezone.now())
    sending.send_due(), sending.send_due()
    sent = [body["content"] for _, body in discord.posted]
    assert sent == ["**first**", "**first**", "**second**"]


@pytest.mark.parametrize(
    "status, told, kept",
    [
        (404, "has been deleted", False),
        (302, "answered 302", True),
        (503, "try again", True),
    ],
)
def test_a_failure_is_shown_to_the_gm(discord, gm, campaign, status, told, kept):
    discord.replies.append((status, ""))
    posts.post(campaign, "rolls", "x", [])
    sending.send_due()
    assert len(discord.posted) == 1 and told in gm.open(url(campaign)).text
    assert bool(Campaign.objects.get().webhook) == kept


def test_no_message_is_over_the_limit():
    parts = posts.parts("t", ["🐉*" * 3000, "short"] * 9)
    assert len(parts) == posts.MOST_PARTS
    assert all(len(part.encode("utf-16-le")) <= 4000 for part in parts)
