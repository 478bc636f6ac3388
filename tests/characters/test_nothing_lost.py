"""Neither time nor someone else's act destroys a person's work, and no secret leaks."""
import datetime
import logging
import re
from io import BytesIO
from zipfile import ZipFile

import pytest

from characters.campaigns import members
from characters.models import Campaign, Character, Site
from rpg_site.accounts import lifecycle
from rpg_site.accounts.models import User
from rpg_site.logs import RoutesOnly
from tests.characters.conftest import Person, sheet, stored, url
from tests.characters.test_accounts import PASSWORD, sign_in, sign_up
from tests.characters.test_exchange import preview
from tests.characters.test_homebrew import PACK, upload

LONG_AGO = datetime.date.today() - datetime.timedelta(days=400)


def delete_account(person):
    fields = {"delete-password": PASSWORD, "delete-sure": "on"}
    person.open("/account/").submit(fields, "delete")


def test_by_default_only_a_guest_with_nothing_expires(db):
    Person().post("/legend/sample/"), Person("guest").own(), Person("guest")
    User.objects.update(last_seen=LONG_AGO)
    assert (lifecycle.expire_guests(), Character.objects.count()) == (1, 13)


def test_a_guest_gm_stays_for_their_players(ann, settings):
    settings.MUSTER_GUEST_DAYS = 90
    guest = Person("guest").user
    ann.own(campaign=members.found(guest.pk, Campaign(name="x", system="legend")))
    User.objects.update(last_seen=LONG_AGO)
    assert lifecycle.expire_guests() == 0


def test_days_with_the_server_off_do_not_count(db, settings):
    settings.MUSTER_GUEST_DAYS = 90
    Person("guest").own(), Site.here()
    Site.objects.update(tidied=LONG_AGO), User.objects.update(last_seen=LONG_AGO)
    assert lifecycle.expire_guests() == 0


def test_a_guests_link_opens_their_work_elsewhere(db):
    guest = Person("guest")
    guest.own()
    link = re.search(r'/account/recover/[^"<]+', guest.open("/account/").html)[0]
    assert "Alaric" in Person().open(link).submit().text
    assert Person().get(link[:-4] + "abc/").status_code == 404


@pytest.mark.parametrize("whole_account", [False, True])
def test_a_player_cannot_destroy_the_gms_notes(gm, ann, campaign, whole_account):
    record = ann.own(campaign=campaign, columns={"secret_notes": "A spy"})
    if whole_account:
        ann.user.set_password(PASSWORD), ann.user.save(), sign_in(ann, "ann")
        delete_account(ann)
    else:
        ann.open(url(record, "manage/")).submit(act="bin").submit(act="delete").agree()
    assert not Character.objects.exists()
    assert "A spy" in gm.open(url(campaign, "journal/")).text


def test_joining_shows_what_changes_and_leaving_changes_it_back(gm, ann, campaign):
    upload(gm, campaign, PACK), members.admit(campaign, ann.user.pk)
    islander = {"cultures": [{"name": "Islander", "bonuses": {"Swim": 5}}]}
    record = ann.own(
        rules={"skill_cap": 40}, homebrew=islander, culture={"name": "Islander"}
    )
    before = stored(record)
    asking = ann.open(url(campaign, "add/")).submit(act=record.pk, name="character")
    assert "Swim" in asking.text and stored(record) == before
    asking.agree()
    assert sheet(record).skills["Swim"].value == 19 + 25
    ann.open(url(record, "manage/")).submit(act="leave").agree()
    assert stored(record) == before


def test_a_shared_link_comes_back_from_the_bin(ann):
    page = ann.open(url(ann.own(), "manage/")).submit(act="share")
    link = page.tree.find(".//*[@id='share']").get("value")
    for act, status in (("bin", 404), ("unbin", 200)):
        page.submit(act=act)
        assert Person().get(link).status_code == status


def test_all_my_data_comes_back_as_it_was(gm, ann, bob, campaign):
    for home in (None, campaign):
        for binned in (False, True):
            for archived in (False, True):
                state = {"binned": binned, "archived": archived}
                gm.own(campaign=home, columns=state | {"tags": "x" if home else ""})
    elsewhere = members.found(ann.user.pk, Campaign(name="x", system="legend"))
    gm.own(campaign=elsewhere, rules={"skill_cap": 40})
    ann.own(campaign=campaign, columns={"secret_notes": "A spy"})
    content = gm.fetch("/characters/everything.zip")
    preview(bob, all_zip=content).submit()
    given, taken = (
        sorted(person.user.characters.values_list("binned", "archived", "tags"))
        for person in (gm, bob)
    )
    assert given == taken
    rules = [stored(record).get("rules") for record in bob.user.characters.all()]
    assert {"skill_cap": 40} in rules
    assert b"A spy" in ZipFile(BytesIO(content)).read("campaigns/salt-road/notes.csv")


def test_a_hidden_npc_has_no_name_in_a_players_history(gm, ann, campaign):
    record = ann.own(campaign=campaign, play={"damage": {"head": 2}})
    lich = gm.own(campaign=campaign, npc=True, name="Lich")
    spells = gm.open(url(lich, "play/spells/"))
    spells.submit({"target": record.pk, "dice": "30"}, "cast:Heal")
    spells.press("again", {"dice": "90"})
    history = ann.open(url(record, "history/")).text
    assert "Someone casts Heal" in history
    assert "Lich" not in history + ann.open(url(campaign, "log/")).text


def test_the_log_keeps_the_name_of_the_time(gm, ann, campaign):
    record = ann.own(campaign=campaign)
    ann.open(url(record, "play/roll/")).submit(act="roll")
    ann.open(url(record, "manage/")).submit(act="leave").agree()
    ann.open(url(record, "build/details/")).submit({"name": "Incognito"})
    log = gm.open(url(campaign, "log/")).text
    assert "Alaric" in log and "Incognito" not in log


def test_secret_homebrew_is_for_npcs_alone(gm, ann, campaign):
    record = ann.own(campaign=campaign)
    upload(gm, campaign, b"species: [{name: Grue, secret: true}]")
    for address in (
        *(url(campaign, path) for path in ("homebrew/", "homebrew.yaml", "rules/")),
        *(url(record, path) for path in ("sheet.yaml", "build/characteristics/")),
    ):
        assert b"Grue" not in ann.get(address).getvalue()
    npc = gm.own(campaign=campaign, npc=True)
    gm.open(url(npc, "build/characteristics/")).submit({"species": "Grue"})
    assert stored(npc)["species"] == "Grue"


def test_deleting_the_last_account_does_not_open_the_door(db, settings):
    settings.MUSTER_OPEN_SIGNUP = False
    host = Person()
    sign_up(host), delete_account(host)
    assert not User.objects.exists()
    assert Person().get("/account/sign-up/").status_code == 403


def test_a_refused_invitation_is_not_in_the_log(campaign, caplog):
    token, stranger = campaign.invitations.create().pk, Person()
    stranger.handler.enforce_csrf_checks = True
    with caplog.at_level(logging.WARNING):
        assert stranger.post(f"/join/{token}/").status_code == 403
    [line] = map(RoutesOnly().format, caplog.records)
    assert "/join/" in line and token not in line


def test_going_back_shows_what_would_be_lost(gm, ann, campaign):
    record = ann.own(campaign=campaign)
    ann.open(url(record, "build/details/")).submit({"name": "Bran"})
    earlier = ann.open(url(record, "history/3/"))
    gm.open(url(record, "play/body/")).submit({"damage": "2", "hit": "head"}, "wound")
    assert "Took 2 damage" in earlier.submit().text
    assert stored(record)["name"] == "Bran"


def test_a_press_never_falls_back_on_another_target(gm, ann, campaign):
    record = ann.own(
        campaign=campaign, play={"damage": {"left_leg": 2, "right_arm": 2}}
    )
    mine, theirs = (who.open(url(record, "play/body/")) for who in (ann, gm))
    theirs.submit({"treat": "left_leg", "healed": "2"}, "heal")
    mine.submit({"treat": "left_leg"})  # as a poll redraws it
    for _ in range(2):
        assert "Location" in mine.submit({"dice": "20 2"}, "aid").outcome
    assert stored(record)["play"]["damage"] == {"right_arm": 2}
    mine.submit({"treat": "right_arm"}, "aid")
    assert "damage" not in stored(record).get("play", {})


def test_approving_keeps_the_notes_typed_beside_it(gm, ann, campaign):
    record = ann.own(campaign=campaign)
    ann.open(url(record, "build/review/")).submit(act="finish")
    typed = {"secret_notes": "A spy", "note": "Welcome"}
    gm.open(url(record, "gm/")).submit(typed, "approve")
    record.refresh_from_db()
    assert (record.approved, record.secret_notes) == (True, "A spy")
    assert record.review_note == "Welcome"


def test_long_notes_are_not_copied_into_every_line_of_history(ann):
    record = ann.own(notes=" ".join(str(number**3) for number in range(7000)))
    for _ in range(2):
        ann.open(url(record, "play/body/")).submit({"damage": "1"}, "wound")
    assert len(record.history.latest("number").before or b"") < 1000
