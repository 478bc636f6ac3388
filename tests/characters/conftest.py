import json

import pytest
from django.test import Client

from characters.campaigns import members
from characters.chat import sending
from characters.fights import queue
from characters.models import Campaign, Character
from characters.storage import creating, documents
from rpg_site.accounts.models import User
from tests.forms import Page
from tests.helpers import derive, sample


def pytest_collection_modifyitems(items):
    for item in items:
        if "db" in item.fixturenames or "transactional_db" in item.fixturenames:
            item.add_marker("database")


class Person(Client):
    def __init__(self, name=None):
        super().__init__()
        if name:
            self.user = (
                User.objects.create_guest()
                if name == "guest"
                else User.objects.create(username=name)
            )
            self.force_login(self.user, "django.contrib.auth.backends.ModelBackend")

    def _send(self, method, url, data):
        response = getattr(self, method)(url, data, follow=True)
        final = response.redirect_chain[-1][0] if response.redirect_chain else url
        return response.status_code, final, response.content.decode()

    def open(self, url):
        return Page(self._send, url)

    def post_to(self, url, **data):
        return Page(self._send, url, "post", data)

    def fetch(self, url):
        response = self.get(url)
        assert response.status_code == 200
        return response.getvalue()

    def own(self, name="alaric", /, campaign=None, npc=False, columns=(), **changes):
        character = sample(name, **changes)
        [record] = creating.create([derive(character)], self.user.pk, "Began")
        if campaign:
            members.admit(campaign, self.user.pk)
            members.bring_in(campaign, record.pk, self.user.pk, npc)
        Character.objects.filter(pk=record.pk).update(**dict(columns))
        return Character.objects.get(pk=record.pk)


def url(record, path=""):
    return record.get_absolute_url() + path


def stored(record):
    return json.loads(Character.objects.get(pk=record.pk).document)


def sheet(record):
    return documents.sheet_of(Character.objects.get(pk=record.pk))


@pytest.fixture(autouse=True)
def no_threads(monkeypatch):
    """A test that wants a forecast or a post to Discord does that work itself."""
    monkeypatch.setattr(queue, "start", lambda job=None: None)
    monkeypatch.setattr(sending, "wake", lambda: None)


@pytest.fixture
def ann(db):
    return Person("ann")


@pytest.fixture
def bob(db):
    return Person("bob")


@pytest.fixture
def gm(db):
    return Person("gm")


@pytest.fixture
def campaign(gm):
    return members.found(gm.user.pk, Campaign(name="Salt Road", system="legend"))
