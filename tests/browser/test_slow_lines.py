"""A press means what was on the screen, and no typing is lost, on any line."""
import yaml

from tests.browser.conftest import (
    enter,
    fill_sign_up,
    pause,
    settle,
    text,
    unfold,
    upload,
)
from tests.helpers import sample_data


def open_step(page, tmp_path, step, **changes):
    file = tmp_path / "alaric.yaml"
    file.write_text(yaml.safe_dump(sample_data("alaric", **changes)))
    home = upload(page, file)
    page.goto(home + step)
    return home


def delay(page, milliseconds=700):
    line = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", line | {"latency": milliseconds})


def tap(page, selector, times, gap):
    """On one spot of the screen, whatever comes to be there."""
    control = page.locator(selector).first
    control.evaluate("e => e.scrollIntoView({block: 'center', behavior: 'instant'})")
    box = control.bounding_box()
    pause(page)
    for _ in range(times):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(gap)
    settle(page)


def test_a_double_tap_is_one_press_but_plus_counts_each(visit, tmp_path):
    page = visit()
    open_step(page, tmp_path, "play/gear/", play={"gear": {"Club": 1, "Dagger": 1}})
    tap(page, "[value='One less:Club']", 2, 150)
    assert page.locator("[value='One less:Club']").count() == 0
    delay(page, 200)
    tap(page, "[value='One more:Dagger']", 6, 60)
    assert "7 in hand" in text(page, "#outcome")


def test_presses_made_offline_arrive_in_order(visit, tmp_path):
    page = visit()
    open_step(page, tmp_path, "play/body/")
    page.context.set_offline(True)
    for damage, location in (("5", "chest"), ("1", "left_arm")):
        page.fill("[name=damage]", damage)
        page.select_option("[name=hit]", location)
        page.click("[value=wound]")
    page.wait_for_selector("#trouble:has-text('No connection')")
    page.context.set_offline(False)
    settle(page)
    assert "Chest minor 4/7" in text(page) and "Left arm minor 3/4" in text(page)


def test_a_press_keeps_the_choice_that_it_was_made_with(visit, tmp_path):
    page = visit()
    open_step(page, tmp_path, "play/advance/", play={"improvement_rolls": 1})
    delay(page)
    page.select_option("[name=improve]", "Evade")
    page.click("[value=improve]")
    page.select_option("[name=improve]", "Swim")
    settle(page)
    assert "Improved Evade" in text(page, "#outcome")


def test_fight_remembers_its_weapon_before_any_reply(visit, tmp_path):
    page = visit()
    gear = {"gear": {"Dagger": 1, "Short Spear": 1}}
    open_step(page, tmp_path, "play/fight/", play=gear)
    page.click("label:has([value=Dagger])")
    enter(page, "against", 55)
    delay(page)
    page.reload()
    page.click(".dock .main")
    settle(page)
    assert "Dagger 45%" in text(page, "#outcome")
    assert "Opponent 55%" in text(page, "#outcome")


def test_sorcery_is_planned_by_ticking(visit, tmp_path):
    page, book = visit(), "Sorcery (The Reed Book)"
    spell = [{"skill": book}, {"skill": book, "sorcery_spell": "Fly"}]
    open_step(page, tmp_path, "play/spells/", advancement=spell)
    page.click("label:has([value=Fly])")
    page.click("[name=act][value=sorcery]")
    settle(page)
    assert "Fly, with" in text(page, "#outcome")


def test_two_subjects_typed_out_of_order_both_hold(visit, tmp_path):
    page = visit()
    scholar = {"name": "Scholar", "styles": []}
    open_step(
        page,
        tmp_path,
        "build/profession/",
        culture={"name": "Civilised"},
        profession=scholar,
    )
    picks = page.locator("select:has(option[value=Lore])")
    first, second = (picks.nth(index).get_attribute("name") for index in (0, 1))
    for name in (first, second):
        page.select_option(f"select[name='{name}']", "Lore")
        settle(page)
    delay(page)
    for name, subject in ((second, "Law"), (first, "History")):
        page.type(f"input[name='{name}']", subject, delay=120)
    page.keyboard.press("Tab")
    settle(page)
    assert "Lore (Law)" in page.content() and "Lore (History)" in page.content()


def test_saving_outlasts_a_sign_up_and_a_maintenance_page(visit, tmp_path):
    page = visit()
    open_step(page, tmp_path, "build/details/")
    other = page.context.new_page()
    other.goto("/account/sign-up/")
    fill_sign_up(other, "tabs")
    with other.expect_navigation():
        other.click("#page button.main")
    page.route("**/details/", lambda route: route.fulfill(body="Back soon"))
    page.fill("[name=name]", "Bran")
    page.wait_for_selector("#trouble:has-text('No connection')")
    page.unroute("**/details/")
    settle(page)
    page.reload()
    assert text(page, "h1") == "Bran"


def test_enter_in_real_dice_rolls(visit, tmp_path):
    page = visit()
    open_step(page, tmp_path, "play/roll/")
    unfold(page, "real dice")
    page.type("[name=dice]", "20")
    page.keyboard.press("Enter")
    settle(page)
    assert "rolled 20" in text(page, "#outcome")
