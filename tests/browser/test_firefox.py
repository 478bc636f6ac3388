"""A short run in Firefox, which Playwright cannot drive in Debian's build."""

import subprocess
import time

import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette

from tests.installation import free_port

# Firefox's own calls home go to a closed port. Loopback is never proxied.
PREFERENCES = """
user_pref("marionette.port", {port});
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.http_port", {closed});
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.ssl_port", {closed});
"""


@pytest.fixture
def firefox(tmp_path):
    port = free_port()
    (tmp_path / "user.js").write_text(PREFERENCES.format(port=port, closed=free_port()))
    command = ["firefox-esr", "--headless", "--marionette", "--profile", tmp_path]
    with subprocess.Popen([*command, "--no-remote"]) as process:
        try:
            driver = Marionette("127.0.0.1", port=port)
            driver.raise_for_port(60)
            driver.start_session()
            driver.timeout.implicit = 20
            yield driver
        finally:
            process.terminate()


def test_typing_is_saved_and_a_fight_is_played(firefox, muster):
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def until(selector, is_right):
        script = "return document.querySelector(arguments[0]).textContent"
        Wait(firefox, 20).until(
            lambda f: is_right(f.execute_script(script, [selector]))
        )

    firefox.navigate(f"{muster.url}/legend/ideas/")
    find("button[value=Archer]").click()
    find("[value='go:details']").click()
    find("#live [name=name]").send_keys(" the Bold")
    until("h1", lambda name: name.endswith(" the Bold"))

    firefox.navigate(muster.url)
    find("[name=fight]").click()
    find("#acts")
    before = find(".fight").get_property("textContent")
    time.sleep(0.6)  # Any sooner would be a double tap.
    find("[data-key=p]").click()
    until(".fight", lambda now: now != before)
