from tests.browser.conftest import (
    DESK,
    choose,
    download,
    enter,
    join,
    pause,
    press,
    settle,
    tab,
    text,
    unfold,
    upload,
)
from tests.helpers import SAMPLES, pdf_letters, pdf_text


def undo_everything(page):
    tab(page, "History", ".modes")
    while page.is_visible("button:text-is('Undo')"):
        pause(page)
        with page.expect_navigation():
            page.click("button:text-is('Undo')")
    tab(page, "Sheet", ".modes")


def test_legend_fight_heal_advance_and_undo(visit):
    page = visit()
    upload(page, SAMPLES / "alaric.yaml")
    first = text(page, ".sheet")
    tab(page, "Play", ".modes")
    tab(page, "Fight")
    unfold(page, "real dice")
    enter(page, "dice", "20")
    page.click(".dock .main")
    settle(page)
    assert "Unarmed 25%: rolled 20, success You win 1 manoeuvre" in text(
        page, "#outcome"
    ) and "Grip" in text(page, "#outcome")

    tab(page, "Body")
    enter(page, "damage", 5)
    enter(page, "hit", "chest")
    page.dblclick("text=Take damage")
    settle(page)
    assert "Chest minor 4/7" in text(page, "#live")
    unfold(page, "Real dice")
    enter(page, "dice", "30 2")
    press(page, "First Aid")
    assert "Chest minor 6/7" in text(page, "#live")

    tab(page, "Advance")
    enter(page, "award", 1)
    press(page, "Add Improvement Rolls")
    unfold(page, "Real dice")
    enter(page, "dice", "90 4")
    press(page, "Use an Improvement Roll")
    assert "Improved Athletics by 5, to 75%" in text(page, "#outcome")
    undo_everything(page)
    assert text(page, ".sheet") == first


def test_dragonnet_fight_heal_advance_and_undo(visit):
    page = visit()
    upload(page, SAMPLES / "scout.yaml")
    first = text(page, ".sheet")
    tab(page, "Play", ".modes")
    tab(page, "Fight")
    choose(page, "Archery")
    enter(page, "foe", 5)
    unfold(page, "real dice")
    enter(page, "dice", "10 2 3")
    press(page, "Roll to attack")
    assert "(10+3) − (2) = +11, with +14 against TD 5: success by 20" in text(
        page, "#outcome"
    )

    tab(page, "Body")
    unfold(page, "real dice")
    enter(page, "damage", 8)
    enter(page, "dice", "5 5 5 5")
    press(page, "Take damage")
    enter(page, "dice", "9 2")
    press(page, "Long-term treatment")
    assert "Injury: 5" in text(page)

    tab(page, "Advance")
    enter(page, "award", 5)
    press(page, "Add EP")
    page.click("[value='raise:Stealth']")
    settle(page)
    assert "Raised Stealth to 6, for 6 EP" in text(page, "#outcome")
    undo_everything(page)
    assert text(page, ".sheet") == first


def test_a_gm_and_two_players_from_invitation_to_party_pdf(visit):
    gm, ann, bob = visit(DESK), visit(), visit()
    gm.goto("/campaigns/")
    gm.fill("[name=name]", "Salt Road")
    press(gm, "Start the campaign")
    link = gm.input_value("#invitation")
    tab(gm, "Set-up", ".modes"), tab(gm, "House rules")
    enter(gm, "rules.skill_cap", 40)
    with gm.expect_navigation():
        gm.click("#save")

    alaric = upload(ann, SAMPLES / "alaric.yaml")
    join(ann, link, "Ann"), press(ann, "Bring")
    join(bob, link, "Bob"), press(bob, "Surprise me")
    name = text(bob, "h1")
    gm.wait_for_selector(f"tr:has-text(\"{name}\"):has-text('Ready')")

    # The award arrives while Ann is typing, and disturbs nothing.
    ann.goto(f"{alaric}play/advance/")
    ann.type("[name=award]", "7")
    tab(gm, "Awards")
    gm.fill("[name=rolls]", "2")
    press(gm, "Give it"), tab(gm, "Roster")
    ann.wait_for_selector("h2:has-text('2 Improvement Rolls')")
    assert ann.evaluate(
        "[document.activeElement.name, document.activeElement.value]"
    ) == ["award", "7"]

    gm.click(f'tr:has-text("{name}") a.badge')
    press(gm, "Approve")
    gm.click("a:text-is('Salt Road')")
    assert "Approved" in text(gm, "#roster")
    tab(gm, "Fights", ".modes"), tab(gm, "Print")
    press(gm, "Print full sheets")
    party = download(gm, "Download the PDF")
    assert (
        len(pdf_letters(party)) == 4
        and "Alaric" in pdf_text(party)
        and name in pdf_text(party)
    )
