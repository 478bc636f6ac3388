"""Behind nginx with HTTPS, set up by the very lines in the hosting guide."""
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

from tests.browser.conftest import enter, press, settle, text
from tests.helpers import ROOT, wait_for
from tests.installation import Installation, free_port

CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate {files[0]}; ssl_certificate_key {files[1]};
        {location}
    }}
}}
"""


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def nginx(folder, port, upstream, files):
    guide = (ROOT / "docs" / "hosting.md").read_text()
    [location] = re.findall(r"```nginx\n(.*?)```", guide, re.DOTALL)
    location = location.replace(":8000", f":{upstream}")
    path = folder / "nginx.conf"
    path.write_text(CONFIGURATION.format(port=port, files=files, location=location))
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen(
        [program, "-e", "stderr", "-p", folder, "-c", path]
    ) as server:
        try:
            wait_for(lambda: is_listening(port))
            yield
        finally:
            server.terminate()


def test_building_and_printing_over_https(tmp_path, certificate, chromium):
    port = free_port()
    address = f"https://localhost:{port}"
    muster = Installation(tmp_path / "data", MUSTER_URL=address)
    context = chromium.new_context(base_url=address, ignore_https_errors=True)
    page = context.new_page()
    with nginx(tmp_path, port, muster.port, certificate("localhost")):
        with muster.serving():
            assert "max-age" in page.goto("/").headers["strict-transport-security"]
            press(page, "Surprise me")
            home = page.url.removesuffix("build/review/")
            page.goto(f"{home}build/details/")
            enter(page, "name", "Tamar")
            assert context.request.get(f"{home}sheet.pdf").body().startswith(b"%PDF")
            assert all(cookie["secure"] for cookie in context.cookies())

        # While Muster is down, nginx answers in its place.
        page.fill("[name=name]", "Tamar Reed")
        page.wait_for_selector("#trouble:has-text('No connection')")
        with muster.serving():
            settle(page)
            page.goto(home)
            assert text(page, "h1") == "Tamar Reed"
    context.close()
