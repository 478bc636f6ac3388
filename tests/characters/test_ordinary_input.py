"""Files, pictures and names as people really have them."""
import datetime
import unicodedata
from io import BytesIO
from zipfile import ZipFile, ZipInfo

import pytest
from axes.models import AccessAttempt
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F
from PIL import Image

from characters.models import Campaign, Portrait
from tests.characters.conftest import Person, url
from tests.characters.test_accounts import sign_in, sign_up
from tests.characters.test_exchange import preview
from tests.characters.test_printing import assert_within_margins
from tests.helpers import pdf_letters, pdf_text


@pytest.mark.parametrize("name", ["राम शर्मा", "สมชาย"])
def test_a_living_script_is_printed_in_its_own_font(ann, name):
    content = ann.fetch(url(ann.own(name=name), "sheet.pdf"))
    fonts = {letter.fontname for letter in pdf_letters(content)[0][1]}
    assert any("Devanagari" in font or "Thai" in font for font in fonts)
    assert "U+" not in pdf_text(content)


def test_a_letter_with_no_font_is_named(ann):
    content = ann.fetch(url(ann.own(name="Bran \U00030000"), "sheet.pdf"))
    assert "[U+30000]" in pdf_text(content)


@pytest.mark.parametrize("name", ["ЖШЩЮ" * 14, "W" * 40])
def test_wide_letters_stay_on_the_page(ann, name):
    assert_within_margins(ann.fetch(url(ann.own(name=name), "sheet.pdf")))


class Unflagged(ZipInfo):
    """A name in decomposed UTF-8 with no flag to say so, as macOS writes it."""

    def _encodeFilenameFlags(self):
        return unicodedata.normalize("NFD", self.filename).encode(), 0


@pytest.mark.parametrize("separator", ["/", "\\"])
def test_a_campaign_zipped_again_on_another_system(gm, bob, campaign, separator):
    gm.own(campaign=campaign, name="Élan")
    original = ZipFile(BytesIO(gm.fetch(url(campaign, "campaign-yaml.zip"))))
    with ZipFile(content := BytesIO(), "w") as again:
        for name in original.namelist():
            again.writestr(Unflagged(f"folder{separator}{name}"), original.read(name))
    preview(bob, again_zip=content.getvalue()).submit()
    assert Campaign.objects.filter(characters__name="Élan").count() == 2


def test_a_pdf_or_a_vast_file_is_refused_for_what_it_is(ann):
    printed = ann.fetch(url(ann.own(), "sheet.pdf"))
    assert "UTF-8" not in preview(ann, sheet_pdf=printed).text
    assert "limit of 4 MB" in preview(ann, vast_yaml=b"a: b\n" * 10**6).text


def test_a_spreadsheet_gets_text_as_text(gm, campaign):
    for name in ("2022-06-01", "March 3", "Bob;=1+1;x"):
        gm.own(campaign=campaign, name=name)
    table = gm.fetch(url(campaign, "roster.csv")).decode()
    for cell in ('"\'2022-06-01"', '"\'March 3"', '"Bob;=1+1;x"'):
        assert cell in table


def test_thin_lines_in_a_palette_picture_survive(ann):
    picture = Image.new("P", (2400, 2400))
    picture.putpalette([255, 255, 255, 0, 0, 0])
    for x in range(0, 2400, 40):
        picture.paste(1, (x, 0, x + 1, 2400))
    picture.save(content := BytesIO(), "PNG")
    file = SimpleUploadedFile("lines.png", content.getvalue())
    ann.post_to(url(ann.own(), "manage/"), act="portrait", picture=file)
    kept = Image.open(BytesIO(Portrait.objects.get().jpeg)).convert("L")
    assert kept.getextrema()[0] < 230


def test_trying_during_a_lock_out_does_not_prolong_it(db):
    sign_up(Person())
    for _ in range(10):
        sign_in(Person(), password="a guess")
    for minutes, status in ((14, 429), (6, 200)):
        earlier = F("attempt_time") - datetime.timedelta(minutes=minutes)
        AccessAttempt.objects.update(attempt_time=earlier)
        assert sign_in(Person()).status == status


def test_a_skill_of_thousands_of_gains_still_opens(ann):
    record = ann.own("scout", advancement=[{"skill": "Stealth"}] * 2100)
    for path in ("", "build/skills/", "play/roll/", "sheet.pdf"):
        assert ann.get(url(record, path)).status_code == 200
