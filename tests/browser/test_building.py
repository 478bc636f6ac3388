import pytest

from tests.browser.conftest import (
    DESK,
    PHONE,
    choose,
    download,
    enter,
    press,
    search,
    settle,
    tab,
    text,
)
from tests.helpers import pdf_lines, sample_data


def test_alaric_from_first_click_to_pdf(visit):
    page, alaric = visit(PHONE), sample_data("alaric")
    press(page, "Build a Legend")
    choose(page, "Roll and assign")
    for name, score in alaric["characteristics"]["scores"].items():
        enter(page, f"characteristics.scores.{name}", score)
    enter(page, "age", 20)

    tab(page, "Culture")
    for label in ("Barbarian", "Spear and Shield", "Dagger", "Sling"):
        choose(page, label)
    enter(page, "culture.advanced.0", "Lore")
    enter(page, "culture.advanced.0", "The Thunderer")

    tab(page, "Profession")
    search(page, "soldier")
    for label in ("Soldier/Warrior", "Spear and Shield", "Dagger"):
        choose(page, label)

    tab(page, "Skills")
    for skill, points in alaric["free_points"].items():
        enter(page, f"free_points.{skill}", points)
    assert "Free points left: 0" in text(page, "#bar")

    tab(page, "Community")
    press(page, "Roll them all")
    for index, connection in enumerate(alaric["connections"]):
        page.wait_for_timeout(500 * index)  # Any sooner would be a double tap.
        press(page, "Add a Connection")
        for key, value in connection.items():
            enter(page, f"connections.{index}.{key}", value)

    tab(page, "Magic")
    for spell, magnitude in alaric["common_magic"].items():
        search(page, spell)
        enter(page, f"common_magic.{spell}", magnitude)

    tab(page, "Equipment")
    enter(page, "rolls.money", 14)
    enter(page, "starting_weapon", "Short Spear")
    enter(page, "material", "Hard Leather")
    choose(page, "A gift, not paid for")
    press(page, "Add armour")
    enter(page, "search", "heater")
    press(page, "Buy")

    tab(page, "Name")
    page.type("[name=name]", "Alaric")
    tab(page, "Review")
    assert "Alaric is finished" in text(page)

    page.click(".opener")
    page.click(".beside summary:has-text('Athletics')")
    sheet = text(page, ".beside")
    assert (
        "Athletics 70% STR+DEX 25 Barbarian 10 Soldier/Warrior 5 Free points 30"
        " Critical 7%" in sheet
    )
    assert "Actions 3 Strike Rank 14 Damage +1D2" in sheet
    page.click(".opener")
    printed = pdf_lines(download(page, "PDF, A4"))
    for line in (
        "3 14 +1D2 8 m 14",
        "Resilience CON×2 59",
        "Spear and Shield STR+DEX 80",
        "Survival POW+CON 31",
        "Chest 10–12 2 7",
        "Short Spear 80 1D8+1+1D2",
    ):
        assert line in printed


def test_an_adventurer_without_javascript(visit):
    page = visit(java_script_enabled=False)

    def click(label):
        page.locator(
            f"#page :is(button, label):visible:has-text('{label}')"
        ).last.click()

    click("Build a Legend")
    click("Spend points")
    click("Save")
    page.fill("[name='characteristics.scores.STR']", "18")
    page.fill("[name='characteristics.scores.DEX']", "12")
    click("Next: Culture")
    click("Nomad")
    click("Save")
    page.click("label:text-is('Swim')")
    click("Next: Profession")
    click("Show all")
    page.click("label:has(b:text-is('Hunter'))")
    page.click(".tabs >> text=Name")
    page.fill("[name=name]", "Tamar")
    click("Next: Review")
    click("Finish the rest")
    assert page.is_visible("text=Tamar is finished")
    printed = pdf_lines(download(page, "PDF, US Letter"))
    assert "Nomad Hunter" in printed and "18 10 10 10 10 12 10" in printed


def test_a_dragonnet_scout_from_first_click_to_pdf(visit):
    page = visit(DESK)
    press(page, "Build a DragonNet")
    enter(page, "name", "Ysolde")
    tab(page, "Talents")
    for talent, value in sample_data("scout")["talents"].items():
        enter(page, f"talents.{talent}", value)
    for step, label in (
        ("Species", "Human"),
        ("Culture", "Fen Clans"),
        ("Careers", "Hunter"),
    ):
        tab(page, step)
        choose(page, label)
    tab(page, "Skills")
    enter(page, "skills.Stealth", 5)
    page.click("text=Add a specialty of Stealth")
    enter(page, "specialty.Stealth", "Rooftops")
    page.click("[value='add:Stealth']")
    settle(page)
    assert "Stealth (Rooftops) level 1 +9" in text(page, ".beside")
    tab(page, "Gear")
    page.fill("[name=new-weapons]", "Bow")
    page.press("[name=new-weapons]", "Enter")
    page.click("summary:has-text('Bow (impact 0')")
    enter(page, "weapons.Bow #1.impact", 6)
    enter(page, "pick-weapons", "Short Sword")
    page.click("[value=add-weapons]")
    page.wait_for_selector("summary:has-text('Short Sword (impact 6')")
    tab(page, "Review")
    press(page, "Finish the rest")
    assert "Ysolde is finished" in text(page)
    printed = pdf_lines(download(page, "PDF, A4"))
    assert (
        "-2 +1 +4 +0 +1 +3 -1 +2 +2 +0" in printed
        and "25 39 0" in printed
        and "Rooftops" in printed
    )


@pytest.mark.parametrize("game", [0, 1], ids=["legend", "dnet"])
def test_from_the_home_page_to_a_pdf_in_three_taps(visit, game):
    page = visit()
    page.locator("text=Start from an idea").nth(game).click()
    press(page, "Archer")
    assert "bow" in pdf_lines(download(page, "PDF, A4")).lower()


@pytest.mark.parametrize("label", ["Build a Legend", "Build a DragonNet"])
def test_suggestions_finish_a_character_and_no_step_starts_long(visit, label):
    page = visit()
    press(page, label)
    page.wait_for_selector(".tabs")
    for title in page.locator(".tabs > *").all_inner_texts()[:-1]:
        tab(page, title.split()[0])
        height = page.evaluate("document.getElementById('page').offsetHeight")
        assert height <= 3 * PHONE["height"], title
        press(page, "Suggest")
    tab(page, "Review")
    assert "is finished" in text(page)


@pytest.fixture
def naming(visit):
    page = visit()
    press(page, "Build a Legend")
    tab(page, "Name")
    return page


def test_typing_survives_slow_replies(naming):
    page, words = naming, "The quick brown fox jumps over the lazy dog"
    conditions = {
        "offline": False,
        "latency": 1000,
        "downloadThroughput": -1,
        "uploadThroughput": -1,
    }
    network = page.context.new_cdp_session(page)
    network.send("Network.enable"), network.send(
        "Network.emulateNetworkConditions", conditions
    )
    page.type("[name=notes]", "[]")
    page.keyboard.press("ArrowLeft")
    for word in words.split():
        page.keyboard.type(f"{word} ", delay=60)
        page.wait_for_timeout(280)
    settle(page)
    assert page.evaluate(
        "[document.activeElement.name, document.activeElement.selectionStart]"
    ) == ["notes", len(words) + 2]
    page.reload()
    assert page.input_value("[name=notes]") == f"[{words} ]"


def test_a_dropped_connection_is_shown_and_made_good(naming):
    page = naming
    page.context.set_offline(True)
    page.type("[name=name]", "Offa")
    page.wait_for_selector("#trouble:has-text('No connection')")
    page.type("[name=name]", " the Patient")
    page.context.set_offline(False)
    settle(page)
    assert text(page, "#trouble") == ""
    page.reload()
    assert text(page, "h1") == "Offa the Patient"


def test_by_keyboard_focus_stays_and_totals_are_announced(visit):
    page = visit(DESK)
    press(page, "Surprise me")
    tab(page, "Skills")
    field = page.locator("[name^=free_points][value='']").first
    name = field.get_attribute("name")
    field.focus()
    page.keyboard.press("ArrowUp")
    settle(page)
    assert page.evaluate(
        "[document.activeElement.name, document.activeElement.value]"
    ) == [name, "5"]
    assert "Free points left: -5" in page.text_content("#announcer")
