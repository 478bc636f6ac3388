import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.installation import PASSWORD, Installation

PHONE, DESK = {"width": 390, "height": 844}, {"width": 1280, "height": 860}
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def muster(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("site") / "data")
    with installation.serving():
        yield installation


# Playwright's event loop must be gone before any test that uses Django's database.
@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        # This Playwright asks for a kind of headless mode that Chromium has dropped.
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            headless=False,
            args=["--headless", *QUIET],
        )


@pytest.fixture
def visit(chromium, muster):
    """Opens the home page for someone new, and fails on any error in a script."""
    contexts, errors = [], []

    def open_home(viewport=PHONE, **options):
        contexts.append(
            chromium.new_context(base_url=muster.url, viewport=viewport, **options)
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on(
            "console",
            lambda line: "Content Security" in line.text and errors.append(line.text),
        )
        page.goto("/")
        return page

    yield open_home
    for context in contexts:
        context.close()
    assert errors == []


def settle(page):
    page.wait_for_selector("#page:not([aria-busy])", state="attached")


def pause(page):
    """Stands for the moment that a person takes between two taps that they mean."""
    page.evaluate("sessionStorage.removeItem('tap')")


def press(page, label):
    pause(page)
    page.locator(
        "#page :is(button, a):not(.tabs *):not(.modes *):visible", has_text=label
    ).first.click()
    settle(page)


def choose(page, label, within="#live"):
    pause(page)
    page.locator(
        f'{within} label:is(:text-is("{label}"), :has(b:text-is("{label}")))'
    ).first.click()
    settle(page)


def enter(page, name, value):
    field = page.locator(f'[name="{name}"]:not([type=hidden])').last
    if field.evaluate("e => e.tagName") == "SELECT":
        field.select_option(str(value))
    else:
        field.fill(str(value))
        field.press("Tab")
    settle(page)


def tab(page, title, bar=".tabs"):
    with page.expect_navigation():
        page.locator(f"{bar} > *", has_text=title).first.click()


def search(page, words):
    page.fill(".sift", words)


def unfold(page, title):
    page.locator("details.panel:not([open]) > summary", has_text=title).click()


def text(page, selector="#page"):
    return " ".join(page.inner_text(selector).split())


def download(page, label):
    with page.expect_download() as started:
        page.locator(":is(a, button):visible", has_text=label).first.click()
    return started.value.path().read_bytes()


def upload(page, path):
    page.goto("/characters/upload/")
    page.set_input_files("#files", path)
    press(page, "Preview")
    pause(page)
    with page.expect_navigation():
        page.click("text=/^Import$/")
    return page.url


def fill_sign_up(page, username):
    page.fill("[name=username]", username)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)


def join(page, link, name):
    page.goto(link)
    page.fill("[name=nickname]", name)
    with page.expect_navigation():
        page.click("#page button:has-text('Join')")
