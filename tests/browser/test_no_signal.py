from tests.browser.conftest import fill_sign_up, text
from tests.installation import Installation

KEPT = """async () => (await (await caches.open("muster")).keys())
    .some((request) => new URL(request.url).pathname === "/offline/")"""


def test_own_sheets_open_with_no_server_until_signing_out(visit, tmp_path):
    site, page = Installation(tmp_path / "data"), visit()
    with site.serving():
        page.goto(f"{site.url}/account/sign-up/")
        fill_sign_up(page, "ann")
        with page.expect_navigation():
            page.press("[name=password2]", "Enter")
        page.goto(site.url)
        with page.expect_navigation():
            page.click("text=Surprise me")
        name, address = text(page, "h1"), page.url
        while not page.evaluate(KEPT):
            page.wait_for_timeout(100)
    page.goto(address)
    shown = text(page, "body")
    assert name in shown and "No connection" in shown and "Resilience" in shown
    page.goto(f"{site.url}/campaigns/")
    assert page.is_visible(f'a:has-text("{name}")')
    with site.serving():
        page.goto(f"{site.url}/account/")
        with page.expect_navigation():
            page.click("button:has-text('Sign out')")
        assert not page.evaluate(KEPT)
