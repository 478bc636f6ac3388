"""A signed-in browser's requests, over HTTP on loopback."""
import html
import json
import re
import secrets
import statistics
from collections.abc import Callable
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlencode

from django.conf import settings

from benchmarks import report

CSRF = "a" * 64


class Browser:
    def __init__(self, port: int, session: str) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=600)
        self.headers = {
            "Cookie": f"{settings.SESSION_COOKIE_NAME}={session}; muster_csrf={CSRF}",
            "X-CSRFToken": CSRF,
            "Content-Type": "application/x-www-form-urlencoded",
        }
        self.location = ""

    def send(
        self, path: str, data: dict[str, Any] | None = None, htmx: bool = False
    ) -> bytes:
        body = None if data is None else urlencode(data, doseq=True).encode()
        headers = self.headers | ({"HX-Request": "true"} if htmx else {})
        self.connection.request("GET" if data is None else "POST", path, body, headers)
        response = self.connection.getresponse()
        content, self.location = response.read(), response.getheader("Location", "")
        if response.status >= 400 or b'class="refused"' in content:
            raise RuntimeError(f"{path} was refused, with status {response.status}")
        return content

    def transferred(self, path: str) -> int:
        """The bytes that a visitor receives, compressed and with their headers."""
        self.connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
        response = self.connection.getresponse()
        return len(response.read()) + len(response.headers.as_bytes())

    def action(
        self, path: str, change: Callable[[int], dict[str, str]]
    ) -> Callable[[], None]:
        """An HTMX update that really changes something each time that it is called."""
        page, count = self.send(path), 0

        def update() -> None:
            nonlocal page, count
            found = re.search(rb'name="seen" value="([^"]*)"', page)
            seen, count = html.unescape(found[1].decode()) if found else "{}", count + 1
            fields = {
                name: text.split("\n") if name != "notes" else text
                for name, text in json.loads(seen).items()
            }
            data = (
                fields | {"seen": seen, "token": secrets.token_hex(12)} | change(count)
            )
            page = self.send(path, data, htmx=True)

        return update

    def beside_floor(
        self, work: Callable[[], Any], runs: int = 25
    ) -> tuple[float, float]:
        """The medians of the work and of the empty view, taken turn about."""
        work()
        times, floors = [], []
        for _ in range(runs):
            times.append(report.timed(work))
            self.send("/empty/")
            floors.append(report.timed(lambda: self.send("/empty/")))
        return statistics.median(times), statistics.median(floors)
