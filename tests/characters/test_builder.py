import pytest

from characters.models import Revision
from tests.characters.conftest import sheet, stored, url
from tests.helpers import pdf_lines


def test_two_tabs_with_different_fields_both_hold(ann):
    record = ann.own()
    details, skills, more = (
        ann.open(url(record, f"build/{s}/")) for s in ("details", "skills", "skills")
    )
    details.submit({"name": "Alaric the Red"})
    skills.submit({"free_points.Evade": "5"})
    more.submit({"free_points.Swim": "10%"})
    data = stored(record)
    assert (
        data["name"],
        data["free_points"]["Evade"],
        data["free_points"]["Swim"],
    ) == ("Alaric the Red", 5, 10)


@pytest.mark.parametrize("verdict, name", [("keep", "Second"), ("drop", "First")])
def test_a_stale_edit_of_one_field_is_put_to_the_user(ann, verdict, name):
    record = ann.own()
    first, second = (ann.open(url(record, "build/details/")) for _ in "12")
    first.submit({"name": "First"})
    second.submit({"name": "Second"})
    assert (
        stored(record)["name"] == "First" and "changed this to “First”" in second.text
    )
    assert second.values()["name"] == ["Second"]
    second.submit(act=f"{verdict}:name")
    assert stored(record)["name"] == name


def test_typing_on_after_a_lost_reply_is_no_conflict(ann):
    record = ann.own()
    page = ann.open(url(record, "build/details/"))
    for name in ("Al", "Alric"):
        ann.post(page.url, page.values() | {"name": name})
    assert stored(record)["name"] == "Alric"


def test_a_broken_rule_is_kept_and_shown_beside_its_field(ann):
    record = ann.own()
    page = ann.open(url(record, "build/skills/")).submit({"free_points.Evade": "45"})
    field = page.tree.find(".//input[@name='free_points.Evade']")
    assert (
        "more than 30"
        in page.tree.find(f".//*[@id='{field.get('aria-describedby')}']").text
    )
    assert stored(record)["free_points"]["Evade"] == 45
    review = ann.open(url(record, "build/review/"))
    assert any(
        "more than 30" in a.text and a.get("href") == "../skills/"
        for a in review.tree.findall(".//a[@class='issue problem']")
    )


def test_an_unreadable_field_stops_nothing_else(ann):
    record = ann.own()
    page = ann.open(url(record, "build/skills/")).submit(
        {"free_points.Evade": "lots", "free_points.Swim": "5"}, "go:magic"
    )
    assert page.url.endswith("skills/") and "“lots” is not a whole number" in page.text
    assert page.values()["free_points.Evade"] == ["lots"]
    assert (
        stored(record)["free_points"]["Evade"],
        stored(record)["free_points"]["Swim"],
    ) == (15, 5)


def test_totals_follow_a_late_change_of_score(ann):
    record = ann.own()
    page = ann.open(url(record, "build/characteristics/"))
    page.submit({"characteristics.method": "entered"}).submit(
        {"characteristics.scores.DEX": "21"}
    )
    assert all(
        figure in page.text
        for figure in ("Actions 4", "Strike Rank 18", "Athletics 78%")
    )
    printed = pdf_lines(ann.fetch(url(record, "sheet.pdf")))
    assert "4 18 +1D2" in printed and "Athletics STR+DEX 78" in printed


def test_renaming_a_skill_takes_its_points_and_connection_along(ann):
    record = ann.own("witch", connections=[{"with": "Alaric", "skill": "Lore (Herbs)"}])
    ann.open(url(record, "build/culture/")).submit(
        {"culture.advanced.0": ["Lore", "Simples"]}
    )
    after = sheet(record)
    assert (after.skills["Lore (Simples)"].value, after.problems) == (34 + 30 + 10, [])
    assert "Lore (Herbs)" not in after.skills


def test_switching_culture_and_back_restores_the_sheet(ann):
    record = ann.own()
    before, page = sheet(record).as_json(), ann.open(url(record, "build/culture/"))
    page.submit({"culture.name": "Civilised"})
    assert (
        sheet(record).skills["Athletics"].value == 60
        and "Kept from an earlier choice" in page.text
    )
    page.submit({"culture.name": "Barbarian"})
    assert sheet(record).as_json() == before


@pytest.mark.parametrize(
    "typed, cost", [("1,200", "1,200 SP"), ("1 200", "1,200 SP"), ("1.200", None)]
)
def test_thousands(ann, typed, cost):
    record = ann.own()
    page = ann.open(url(record, "build/equipment/")).submit(
        {"custom": "Crown", "cost": typed}, "add-custom"
    )
    assert stored(record).get("custom_gear", {}).get("Crown", {}).get("cost") == cost
    assert cost or "decimal or thousands" in page.outcome


def test_rolls_and_re_rolls_are_kept(ann):
    record = ann.own()
    page = (
        ann.open(url(record, "build/equipment/"))
        .submit(act="roll:money")
        .submit(act="roll:money")
    )
    roll = stored(record)["rolls"]["money"]
    assert (
        sum(roll["faces"]) == roll["total"]
        and Revision.objects.exclude(dice="").count() == 2
    )
    page.submit({"rolls.money": "24"})
    assert stored(record)["rolls"]["money"] == {"total": 24}


def test_an_htmx_request_gets_only_the_fragment(ann):
    response = ann.get(url(ann.own(), "build/skills/"), HTTP_HX_REQUEST="true")
    assert response.content.startswith(b'<main id="page"')


def test_an_earlier_revision_can_be_seen_and_restored(ann):
    record = ann.own()
    ann.open(url(record, "build/skills/")).submit({"free_points.Athletics": "1"})
    earlier = ann.open(url(record, "history/2/"))
    assert "Athletics 70%" in earlier.text
    assert "Went back to before" in earlier.submit().text
    assert stored(record)["free_points"]["Athletics"] == 30


def test_odds_and_reference_pages(ann):
    assert "5757/10000" in ann.open("/legend/odds/?skill=75%25&against=60").text
    assert "79/330" in ann.open("/dnet/odds/?talent=0&skill=1&specialty=0&td=5").text
    assert "out of range" in ann.open("/dnet/odds/?td=99999999").text
    assert "Bladesharp" in ann.open("/legend/reference/?q=BLADE+sharp").text
