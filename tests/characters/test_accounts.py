import datetime
import re

from characters.models import Campaign, Character
from rpg_site.accounts import lifecycle
from rpg_site.accounts.models import User
from tests.characters.conftest import Person
from tests.helpers import wait_for

PASSWORD = "a long way round"


def sign_up(person, name="Cara", **more):
    return person.open("/account/sign-up/").submit(
        {"username": name, "password1": PASSWORD, "password2": PASSWORD, **more}
    )


def sign_in(person, name="Cara", password=PASSWORD):
    return person.open("/account/sign-in/").submit(
        {"username": name, "password": password}
    )


def test_signing_up_and_then_in_keeps_a_guests_work(db):
    phone, laptop = Person(), Person()
    phone.post("/legend/new/"), laptop.post("/dnet/new/")

    sign_up(phone), sign_in(laptop, " CARA ")
    assert [record.owner.username for record in Character.objects.all()] == [
        "Cara",
        "Cara",
    ]
    assert (
        User.objects.count() == 1 and "has that name" in sign_up(Person(), "cara").text
    )


def test_guessing_is_locked_out(db):
    sign_up(Person())
    assert [sign_in(Person(), "cARA", "guess").status for _ in range(10)] == [
        200
    ] * 9 + [429]
    assert sign_in(Person()).status == 429


def test_changing_a_password(db):
    cara, new = Person(), "another long way"
    sign_up(cara)
    cara.open("/account/").submit(
        {"old_password": PASSWORD, "new_password1": new, "new_password2": new},
        "password",
    )
    assert (
        "do not match" in sign_in(Person()).text
        and sign_in(Person(), password=new).url == "/characters/"
    )


def test_a_reset_by_mail(transactional_db, settings, mailoutbox):
    settings.MUSTER_SENDS_MAIL, settings.MUSTER_URL = True, "https://muster.example.org"
    sign_up(Person(), email="cara@example.org")
    Person().open("/account/reset/").submit({"email": "CARA@example.org"})
    wait_for(lambda: mailoutbox)
    [path] = re.findall(r"https://muster.example.org(/\S+)", mailoutbox[0].body)
    Person().open(path).submit(
        {"new_password1": "another long way", "new_password2": "another long way"}
    )
    assert User.objects.get().check_password("another long way")


def test_by_invitation_only(gm, campaign, settings):
    settings.MUSTER_OPEN_SIGNUP = False
    cara, link = Person(), f"/join/{campaign.invitations.create().pk}/"
    assert (
        cara.get("/account/sign-up/").status_code,
        cara.post("/legend/new/").status_code,
    ) == (403, 400)
    cara.get(link), sign_up(cara), cara.post(link)
    assert campaign.memberships.filter(user__username="Cara").exists()


def test_deleting_an_account_spares_other_peoples_characters(gm, ann, campaign):
    gm.user.set_password(PASSWORD), gm.user.save(), sign_in(gm, "gm")
    kept, _ = ann.own(campaign=campaign), gm.own(campaign=campaign)
    page = gm.open("/account/").submit(
        {"delete-password": "wrong", "delete-sure": "on"}, "delete"
    )
    assert Character.objects.count() == 2
    page.submit({"delete-password": PASSWORD, "delete-sure": "on"}, "delete")
    assert list(Character.objects.all()) == [kept] and not Campaign.objects.exists()


def test_a_host_may_have_long_absent_guests_expire(ann, settings):
    settings.MUSTER_GUEST_DAYS = 90
    away, back = Person("guest"), Person("guest")
    away.own(), back.own(), ann.own()
    User.objects.update(last_seen=datetime.date.today() - datetime.timedelta(days=92))
    back.get("/")
    assert lifecycle.expire_guests() == 1
    assert {record.owner for record in Character.objects.all()} == {ann.user, back.user}


def test_a_guest_gm_stays_gm_on_signing_in_as_a_player(db):
    cara, guest = Person(), Person()
    sign_up(cara), guest.post("/legend/sample/")
    cara.post(f"/join/{Campaign.objects.get().invitations.get().pk}/")
    sign_in(guest)
    assert list(
        Campaign.objects.get().memberships.values_list("user__username", "is_gm")
    ) == [("Cara", True)]


def test_a_vast_name_is_refused_before_it_is_normalised(db):
    assert "the limit is 200" in sign_in(Person(), "a" + "\u0301\u0316" * 80_000).text
