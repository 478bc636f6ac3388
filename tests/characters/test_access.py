"""Every URL, in every role."""
import zipfile
from io import BytesIO

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse
from PIL import Image

from characters.exchange.stored_portraits import set_portrait
from characters.journal import entries
from characters.models import (
    Campaign,
    Character,
    Invitation,
    JournalEntry,
    PrintJob,
    Revision,
)
from tests.characters.conftest import Person, sheet, url
from tests.characters.fights.table import add_foes, planned, start
from tests.helpers import pdf_text

ALL = {"owner", "gm", "fellow", "stranger", "guest", "visitor"}
USERS, MEMBERS, EDITORS, GM = (
    ALL - {"visitor"},
    {"owner", "gm", "fellow"},
    {"owner", "gm"},
    {"gm"},
)
ALLOWED = {
    **dict.fromkeys(
        "step pulse character history undo revision restore pdf download portrait"
        " manage spar stat-block download-foreign".split(),
        EDITORS,
    ),
    **dict.fromkeys(
        "roster roster-pulse log add-character members house-rules homebrew"
        " homebrew-pack connections log-csv loot journal journal-new handout encounters"
        " fight fight-pulse fight-table fight-table-pulse fight-log".split(),
        MEMBERS,
    ),
    **dict.fromkeys(
        "review roster-skills campaign-settings homebrew-entry npcs award print"
        " roster-csv download-campaign printout printout-pulse printout-pdf"
        " journal-entry end-evening discord npcs-together download-foreign-group"
        " fight-plan fight-plan-pulse fight-replay fight-file fight-blocks"
        " fight-foreign".split(),
        GM,
    ),
    **dict.fromkeys("download-mine download-everything".split(), USERS),
    **dict.fromkeys(
        "home mine bin upload campaigns new sample blank odds reference shelf join"
        " shared shared-pdf shared-portrait schema licence account sign-in sign-up"
        " sign-out reset ideas sample-fight bestiary beast beast-file offline"
        " offline-wanted worker manifest".split(),
        ALL,
    ),
    "offline-sheet": {"owner"},
    "new-password": set(),
    "recover": set(),
}
ONLY_GMS_POST = {"house-rules", "homebrew", "encounters"}
SECRET = "Zanzibar"


def routes(patterns=None, parameters=()):
    for pattern in patterns or get_resolver().url_patterns:
        mine = (*parameters, *pattern.pattern.converters)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, mine)
        else:
            yield pattern.name, mine


@pytest.fixture
def addresses(ann, bob, gm, campaign):
    record = ann.own(campaign=campaign, columns={"share_token": "a" * 24})
    bob.own("witch", campaign)
    ann.open(url(record, "build/details/")).submit({"name": "Alaric II"})
    set_portrait(record.pk, ann.user.pk, photo())
    job = PrintJob.objects.create(
        owner=gm.user, campaign=campaign, title="x", total=1, finished=True
    )
    invitation = Invitation.objects.create(campaign=campaign)

    fight = planned(gm, campaign, {"beast": "Goblin"})
    add_foes(gm, fight, beast="Ogre", name=SECRET, hidden="on")
    gm.open(url(fight, "plan/")).submit({"notes": SECRET, "loot": SECRET}, "setting")
    start(gm, fight)
    entry = JournalEntry(campaign=campaign, author=gm.user, audience="everyone")
    entries.store(entry, jpeg=photo())

    def address(name, parameters):
        tokens = {"join": invitation.pk, "handout": entry.pk, "journal-entry": entry.pk}
        values = {
            "system": "legend",
            "mode": "build",
            "slug": "wolf" if name.startswith("beast") else "skills",
            "number": 3,
            "form": "yaml",
            "kind": "cultures",
            "uidb64": "x",
            "id": record.pk
            if "system" in parameters
            else job.pk
            if name.startswith("printout")
            else fight.pk
            if name.startswith("fight")
            else campaign.pk,
            "token": tokens.get(name, record.share_token),
        }
        return reverse(
            name, kwargs={parameter: values[parameter] for parameter in parameters}
        )

    return {name: address(name, parameters) for name, parameters in routes()}


def photo():
    file = BytesIO()
    Image.new("RGB", (8, 8)).save(file, "JPEG")
    return file.getvalue()


def test_every_url_has_an_expectation():
    assert {name for name, _ in routes()} == set(ALLOWED)


@pytest.mark.parametrize("role", sorted(ALL))
def test_every_url(role, addresses, ann, bob, gm):
    known = {"owner": ann, "gm": gm, "fellow": bob}
    client = known.get(role) or Person(None if role == "visitor" else role)
    for name, address in addresses.items():
        answered = []
        for method in ("get", "post"):
            cookies = client.cookies.copy()
            with transaction.atomic():
                status = getattr(client, method)(address).status_code
                transaction.set_rollback(True)
            client.cookies = type(client.cookies)(cookies)
            if name == "sign-out" and role != "visitor":
                client.force_login(
                    client.user, "django.contrib.auth.backends.ModelBackend"
                )
            if status != 405:
                allowed = (
                    GM if method == "post" and name in ONLY_GMS_POST else ALLOWED[name]
                )
                assert status in ((200, 302, 400) if role in allowed else (404,)), (
                    name,
                    method,
                )
                answered.append(method)
        assert answered, name


@pytest.mark.parametrize("sharing", Campaign.Sharing.values)
def test_no_secret_reaches_a_player(sharing, addresses, ann, gm, campaign):
    Campaign.objects.update(webhook=f"1/{SECRET}", sharing=sharing)
    entries.keep_note(campaign.pk, SECRET, SECRET)
    mine = Character.objects.get(owner=ann.user)
    npc = gm.own(campaign=campaign, npc=True, name=SECRET, notes=SECRET)
    gm.open(url(mine, "gm/")).submit({"secret_notes": SECRET, "tags": SECRET}, "notes")
    gm.open(url(npc, "play/roll/")).submit(act="roll")
    gm.open(url(mine, "play/roll/")).submit({"secret": "yes", "dice": "77"}, "roll")
    assert (
        Revision.objects.filter(secret=True).count() == 2
        and SECRET in gm.open(url(campaign)).text
    )

    more = [
        url(mine, "play/roll/"),
        url(mine, "play/fight/"),
        url(campaign, f"?q={SECRET[:5]}"),
        url(campaign, "?archived=yes"),
        url(campaign, "skills/?npcs"),
        url(campaign, f"journal/?q={SECRET[:5]}"),
    ]
    for address in [*addresses.values(), *more]:
        for headers in ({}, {"HTTP_HX_REQUEST": "true"}):
            text = readable(ann.get(address, **headers).getvalue())
            assert SECRET not in text and "rolled 77" not in text, address
    for path in ("", "pulse/", "sheet.pdf", "sheet.yaml", "history/", "portrait.jpg"):
        assert ann.get(url(npc, path)).status_code == 404


def readable(content):
    if content.startswith(b"PK"):
        archive = zipfile.ZipFile(BytesIO(content))
        return " ".join(
            name + archive.read(name).decode() for name in archive.namelist()
        )
    return (
        pdf_text(content)
        if content.startswith(b"%PDF-")
        else content.decode(errors="replace")
    )


@pytest.mark.parametrize(
    "sharing, figures, opens",
    [("names", False, False), ("summary", True, False), ("sheet", True, True)],
)
def test_fellows_see_what_the_campaign_allows(
    sharing, figures, opens, ann, bob, campaign
):
    Campaign.objects.update(sharing=sharing)
    record = ann.own(campaign=campaign)
    bob.own("witch", campaign)
    roster = bob.open(url(campaign)).text
    assert "Alaric" in roster and ("80% Spear and Shield" in roster) == figures
    assert ("Alaric" in bob.open(url(campaign, "?q=barbarian")).text) == figures
    assert bob.get(url(record)).status_code == (200 if opens else 404)
    assert bob.post(url(record, "build/details/")).status_code == 404


def test_a_former_gm_and_a_former_player_lose_their_access(ann, gm, campaign):
    record = ann.own(campaign=campaign)
    ann.open(url(campaign, "members/")).submit(act="leave").agree()
    assert gm.get(url(record)).status_code == ann.get(url(campaign)).status_code == 404
    assert (
        sheet(record).skills["Athletics"].value == 70
        and ann.get(url(record)).status_code == 200
    )


def test_pages_are_guarded_by_headers(ann):
    response = ann.get(url(ann.own(name="<script>x</script>")))
    assert (
        "default-src 'self'" in response["Content-Security-Policy"]
        and "unsafe" not in response["Content-Security-Policy"]
    )
    assert "HX-Request" in response["Vary"] and b"<script>x" not in response.content
