import csv
import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from characters import limits
from characters.exchange import portraits
from characters.models import Campaign, Character, Portrait, Revision
from tests.characters.conftest import Person, sheet, stored, url
from tests.helpers import SAMPLES

ALARIC = (SAMPLES / "alaric.yaml").read_bytes()
VETERAN = {
    "rules": {"skill_cap": 40},
    "homebrew": {"species": [{"name": "Troll", "natural_armour": 3}]},
    "species": "Troll",
    "play": {"damage": {"head": 2}, "fatigue": "Tired"},
    "advancement": [{"skill": "Sling", "points": 4}],
}


def preview(person, **files):
    given = [
        SimpleUploadedFile(name.replace("_", "."), content)
        for name, content in files.items()
    ]
    return person.post_to("/characters/upload/", files=given)


def set_picture(person, record, size=(40, 30), colour="red"):
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112], exif[0x8825] = 6, {1: "N", 2: (51.0, 30.0, 0.0)}
    Image.new("RGB", size, colour).save(file, "JPEG", exif=exif)
    picture = SimpleUploadedFile("me.jpg", file.getvalue())
    return person.post_to(url(record, "manage/"), act="portrait", picture=picture)


def picture_of(record):
    return Image.open(io.BytesIO(Portrait.objects.get(pk=record.pk).jpeg))


@pytest.mark.parametrize("form", ["yaml", "json"])
def test_export_then_import_gives_the_same_character(ann, bob, form):
    record = ann.own(**VETERAN)
    set_picture(ann, record)
    page = preview(bob, **{f"a_{form}": ann.fetch(url(record, f"sheet.{form}"))})
    assert "Alaric" in page.text and Character.objects.count() == 1
    page.submit().repeat()
    twin = Character.objects.get(owner=bob.user)
    assert stored(twin) == stored(record) and picture_of(twin).size == (30, 40)


def test_an_upload_replaces_only_when_asked(ann):
    record = ann.own(notes="mine")
    preview(ann, a_yaml=ALARIC).submit()
    assert Character.objects.count() == 2 and stored(record)["notes"] == "mine"
    preview(ann, a_yaml=ALARIC).submit({"choice-0": record.pk})
    assert Character.objects.count() == 2 and "notes" not in stored(record)


def test_an_upload_cannot_replace_anothers_character(ann, bob):
    record = ann.own(notes="mine")
    assert preview(bob, a_yaml=ALARIC).submit({"choice-0": record.pk}).status == 400
    assert stored(record)["notes"] == "mine"


def test_one_unreadable_file_stops_them_all(ann):
    page = preview(
        ann, good_yaml=ALARIC, bad_yaml=ALARIC.replace(b"Barbarian", b"Barbie")
    )
    assert (
        "bad.yaml, line 17, culture.name" in page.text
        and not Character.objects.exists()
    )


def test_a_campaign_travels_whole(gm, ann, bob, campaign):
    Campaign.objects.update(day=9, rules={"skill_cap": 40})
    campaign.refresh_from_db()
    ann.own(campaign=campaign, **VETERAN)
    gm.own(
        campaign=campaign, npc=True, columns={"tags": "foes", "secret_notes": "Lies"}
    )
    preview(bob, c_zip=gm.fetch(url(campaign, "campaign-yaml.zip"))).submit()
    copy = Campaign.objects.exclude(pk=campaign.pk).get()

    def contents(c):
        characters = sorted(
            (r.hidden, r.tags, r.secret_notes, str(sheet(r).as_json()))
            for r in c.characters.all()
        )
        return c.name, c.rules, c.day, characters

    assert contents(copy) == contents(campaign)


def test_all_my_data_can_be_uploaded_again(gm, bob, campaign):
    gm.own(name="../A"), gm.own(name="a"), gm.own(campaign=campaign, npc=True)
    content = gm.fetch("/characters/everything.zip")
    assert {
        "characters/a.yaml",
        "characters/a-2.yaml",
        "history/a.csv",
        "campaigns/salt-road/alaric.yaml",
    } <= {*zipfile.ZipFile(io.BytesIO(content)).namelist()}
    preview(bob, all_zip=content).submit()
    assert (Character.objects.count(), Campaign.objects.count()) == (6, 2)


def test_text_stays_text_in_the_csv(gm, ann, campaign):
    ann.own(campaign=campaign, name='=HYPERLINK("x"), É')
    head, row = csv.reader(
        gm.fetch(url(campaign, "roster.csv")).decode("utf-8-sig").splitlines()
    )
    assert (row[0], row[head.index("Damage")], row[head.index("Strike Rank")]) == (
        '\'=HYPERLINK("x"), É',
        "'+1D2",
        "14",
    )


def test_a_share_link_can_be_revoked(ann):
    record = ann.own()
    page = ann.open(url(record, "manage/")).submit(act="share")
    link = page.tree.find(".//*[@id='share']").get("value")
    assert (
        "Athletics 70%" in Person().open(link).text
        and record.pk not in Person().open(link).html
    )
    page.submit(act="unshare")
    assert Person().get(link).status_code == 404


def test_a_copy_shares_nothing(ann):
    record = ann.own(rolls={"money": 10})
    set_picture(ann, record)
    before = stored(record)
    ann.open(url(record, "manage/")).submit(act="copy")
    twin = Character.objects.exclude(pk=record.pk).get()
    ann.open(url(twin, "play/gear/")).submit(act="Buy:Backpack")
    set_picture(ann, twin, colour="blue")
    assert stored(record) == before != stored(twin)
    assert (
        picture_of(record).getpixel((5, 5))[0]
        > 200
        > picture_of(twin).getpixel((5, 5))[0]
    )


def test_deleting_goes_through_the_bin_and_is_final(ann):
    record = ann.own()
    set_picture(ann, record)
    assert ann.post(url(record, "manage/"), {"act": "delete"}).status_code == 400
    bin = ann.open(url(record, "manage/")).submit(act="bin")
    assert ann.get(url(record)).status_code == 404
    bin.submit(act="unbin").submit(act="bin").submit(act="delete")
    assert "Alaric" in bin.text and Character.objects.exists()
    bin.agree()
    assert not (
        Character.objects.exists()
        or Revision.objects.exists()
        or Portrait.objects.exists()
    )


def test_a_phone_photo_is_stored_small_upright_and_without_its_place(ann):
    record = ann.own()
    set_picture(ann, record, (4000, 3000))
    assert picture_of(record).size == (450, 600) and not picture_of(record).getexif()
    assert b"/Image" in ann.fetch(url(record, "sheet.pdf"))
    page = ann.post_to(
        url(record, "manage/"),
        act="portrait",
        picture=SimpleUploadedFile("a.jpg", b"<svg/>"),
    )
    assert "not a whole JPEG" in page.text


def test_limits_name_themselves(ann, monkeypatch):
    record = ann.own()
    monkeypatch.setattr(limits, "CHARACTERS_PER_USER", 1)
    monkeypatch.setattr(limits.time, "time", lambda: 1_800_000_000)
    monkeypatch.setitem(limits.PER_HOUR, "PDFs", 1)
    monkeypatch.setitem(limits.PER_HOUR, "new guests", 1)
    assert "the limit is 1" in ann.post_to("/legend/new/").text
    assert [ann.get(url(record, "sheet.pdf")).status_code for _ in "12"] == [200, 429]
    assert [Person().post("/dnet/new/").status_code for _ in "12"] == [302, 429]
    assert (
        ann.post("/characters/upload/", CONTENT_LENGTH=str(10**9)).status_code == 413
    )


def test_deep_grey_and_damaged_metadata_still_give_the_picture():
    grey, damaged = io.BytesIO(), io.BytesIO()
    Image.new("I", (9, 9), 100 * 256).save(grey, "PNG")
    Image.new("L", (9, 9), 100).save(
        damaged, "JPEG", exif=b"Exif\0\0MM\0*\0\0\0\x08\xff\xff\x01"
    )
    for file in (grey, damaged):
        assert Image.open(io.BytesIO(portraits.shrunk(file.getvalue()))).getpixel(
            (4, 4)
        ) == (100, 100, 100)
