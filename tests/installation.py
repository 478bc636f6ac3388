"""A whole Muster in a folder of its own, run through its commands on loopback."""
import os
import socket
import subprocess
import sys
import time
import uuid
from contextlib import closing, contextmanager, suppress
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import psycopg2
import pytest

from tests.forms import Page
from tests.helpers import ROOT

DATABASES = ("sqlite", "postgresql")
PASSWORD = "a long way round"


def new_postgresql_database():
    server, name = os.environ.get("TEST_POSTGRESQL_URL"), f"muster_{uuid.uuid4().hex}"
    if not server:
        pytest.skip("scripts/test starts the PostgreSQL that this needs")
    with closing(psycopg2.connect(f"{server}/postgres")) as connection:
        connection.autocommit = True
        connection.cursor().execute(f"CREATE DATABASE {name}")
    return f"{server}/{name}"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Installation:
    def __init__(
        self,
        folder,
        database="sqlite",
        command=(sys.executable, ROOT / "manage.py"),
        **settings,
    ):
        self.folder, self.command = folder, command
        self.env = os.environ | {
            "MUSTER_DATA_DIR": str(folder),
            "DJANGO_SETTINGS_MODULE": "rpg_site.settings",
        }
        self.env |= {
            "DATABASE_URL": new_postgresql_database()
            if database == "postgresql"
            else ""
        } | settings
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def run(self, *arguments, status=0, **options):
        result = subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.env,
            capture_output=True,
            text=True,
            cwd=self.folder.parent,
            timeout=120,
            **options,
        )
        assert (
            result.returncode == status and "Traceback" not in result.stderr
        ), result.stderr
        return result

    def python(self, code):
        return self.run("shell", "-c", code).stdout.strip()

    @contextmanager
    def serving(self, gunicorn=False):
        command, folder = [
            *self.command,
            "serve",
            "--port",
            str(self.port),
        ], self.folder.parent
        if gunicorn:
            self.run("prepare")
            command, folder = [
                sys.executable,
                "-m",
                "gunicorn",
                "-w2",
                "-b",
                self.url[7:],
                "rpg_site.wsgi",
            ], ROOT
        with subprocess.Popen(command, env=self.env, cwd=folder) as server:
            try:
                self._wait(server)
                yield server
            finally:
                server.terminate()

    def _wait(self, server):
        for _ in range(1200):
            assert server.poll() is None
            with suppress(OSError):
                return Visitor(self).fetch("/health")
            time.sleep(0.05)
        pytest.fail("The server did not start")


class Visitor:
    def __init__(self, installation, cookies=None):
        self.url, self.cookies = (
            installation.url,
            CookieJar() if cookies is None else cookies,
        )
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def send(self, method, url, data=None):
        body = urlencode(data, doseq=True).encode() if method == "post" else None
        try:
            response = self.opener.open(urljoin(self.url, url), body, timeout=60)
        except HTTPError as error:
            response = error
        with response:
            return response.status, response.url, response.read().decode()

    def fetch(self, url):
        with self.opener.open(urljoin(self.url, url), timeout=60) as response:
            return response.read()

    def open(self, url):
        return Page(self.send, url)

    def sign_up(self, name="ann"):
        self.open("/account/sign-up/").submit(
            {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        )
        return self

    def sign_in(self, name="ann"):
        self.open("/account/sign-in/").submit({"username": name, "password": PASSWORD})
        return self

    def surprise(self):
        """A new random adventurer's address."""
        return (
            self.open("/").submit({"surprise": "yes"}).url.removesuffix("build/review/")
        )
