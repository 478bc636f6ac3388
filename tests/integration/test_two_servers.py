"""A GM and a player in two browsers, on two servers that share only PostgreSQL."""
from tests.browser.conftest import (
    download,
    enter,
    join,
    press,
    settle,
    tab,
    text,
    upload,
)
from tests.helpers import SAMPLES, pdf_text, wait_for
from tests.installation import Installation

KEY = "the same on every machine, and long enough to be taken as a key"


def test_both_act_on_one_sheet(tmp_path, chromium):
    first = Installation(tmp_path / "one", "postgresql", MUSTER_SECRET_KEY=KEY)
    database = first.env["DATABASE_URL"]
    second = Installation(
        tmp_path / "two", MUSTER_SECRET_KEY=KEY, DATABASE_URL=database
    )
    gm, ann = (chromium.new_context(base_url=m.url).new_page() for m in (first, second))
    with first.serving(), second.serving():
        gm.goto("/campaigns/")
        gm.fill("[name=name]", "Salt Road")
        press(gm, "Start the campaign")
        campaign, link = gm.url, gm.input_value("#invitation")
        alaric = upload(ann, SAMPLES / "alaric.yaml").removeprefix(second.url)
        join(ann, link.removeprefix(first.url), "Ann"), press(ann, "Bring")

        for page, damage in ((gm, 1), (ann, 2)):
            page.goto(f"{alaric}play/body/")
            enter(page, "damage", damage), enter(page, "hit", "head")
        for page in (gm, ann):
            page.click("text=Take damage", no_wait_after=True)
        for page in (gm, ann):
            settle(page)
            wait_for(lambda: "Head minor 2/5" in text(page, "#live"))

        # A session and a printout made on one server hold on the other.
        gm.goto(campaign), tab(gm, "Fights", ".modes"), tab(gm, "Print"), press(
            gm, "Print full sheets"
        )
        gm.goto(gm.url.replace(first.url, second.url))
        assert "Alaric" in pdf_text(download(gm, "Download the PDF"))
        ann.goto(f"{first.url}{alaric}history/")
        assert "Took 1 damage" in text(ann) and "Took 2 damage" in text(ann)
