"""A GM and two phones, at one fight."""

import pytest

from tests.browser.conftest import DESK, join, pause, press, settle, text

CHOICE = "#acts > div > .choices .choice"  # those that are not in a fold


def gather(visit, system, ideas):
    gm = visit(DESK)
    gm.goto("/campaigns/")
    gm.fill("[name=name]", "Salt Road")
    gm.select_option("[name=system]", system)
    press(gm, "Start the campaign")
    link, campaign, phones = gm.input_value("#invitation"), gm.url, []
    for idea in ideas:
        phones.append(phone := visit())
        join(phone, link, idea)
        press(phone, "Start from an idea")
        with phone.expect_navigation():
            phone.click(f"button[value='{idea}']")
    gm.goto(campaign + "fights/")
    press(gm, "Plan it")
    return gm, phones


def add(gm, count, beast):
    gm.fill("#foe-count", str(count))
    gm.select_option("#foe-beast", beast)
    pause(gm)
    with gm.expect_navigation():
        gm.click("text=Add them")


def begin(gm, phones):
    with gm.expect_navigation():
        gm.click("text=Roll initiative and fight")
    for phone in phones:
        phone.goto(gm.url)


def catch_up(pages):
    """Until no page has a move still to fetch."""
    fresh = """async () => {
        const { pulse, seen } = document.getElementById("page").dataset;
        return (await fetch(`${pulse}?seen=${seen}`)).status === 204;
    }"""
    for page in pages:
        while not page.evaluate(fresh):
            page.wait_for_timeout(50)
        settle(page)


def tap(page, selector):
    pause(page)
    assert page.is_visible(selector), text(page)
    page.locator(selector).first.click()
    settle(page)


@pytest.mark.parametrize(
    "system, ideas, foe",
    [
        ("legend", ("Knight", "Barbarian"), "Zombie"),
        ("dnet", ("Soldier", "Scout"), "Bandit"),
    ],
)
def test_three_rounds_with_five_taps_at_most_to_an_exchange(visit, system, ideas, foe):
    gm, phones = gather(visit, system, ideas)
    add(gm, 4, foe)
    begin(gm, phones)
    pages, loads, exchanges = [*phones, gm], [], []
    for page in pages:
        page.on("load", lambda loaded: loads.append(loaded))
    while text(gm, "#round") != "Round 4" and "Victory" not in text(gm, "#acts h2"):
        prompt = text(gm, "#acts h2")
        if "'s turn" in prompt:
            exchanges.append(0)
        player = next((p for p in phones if p.is_visible(".acts.urgent")), None)
        if player:
            tap(player, CHOICE)
        elif "'s turn" in prompt:
            tap(gm, "text=Play this turn")
        else:
            tap(gm, CHOICE)
        exchanges[-1] += 1
        catch_up(pages)
        assert len({text(page, "#round") for page in pages}) == 1
    assert len(exchanges) > 3 and max(exchanges) <= 5 and loads == []
    press(gm, "End the fight")
    phones[0].wait_for_selector("#summary")


def test_ten_fighters_fit_the_gms_screen_and_keys_play_them(visit):
    gm, phones = gather(visit, "legend", ["Thief"])
    add(gm, 9, "Goblin")
    begin(gm, [])
    bottom = "document.getElementById('order').getBoundingClientRect().bottom"
    assert gm.locator(".fighter").count() == 10 and gm.evaluate(bottom) <= 720
    before = text(gm, ".fight")
    gm.keyboard.press("p"), settle(gm)
    assert text(gm, ".fight") != before
    pause(gm), gm.keyboard.press("u"), settle(gm)
    assert text(gm, ".fight") == before
