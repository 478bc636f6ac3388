import subprocess

import pytest

from tests.browser.conftest import chromium  # noqa: F401


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    """Makes a self-signed certificate for a name. Gives its file and its key's."""

    def make(name):
        folder = tmp_path_factory.mktemp("tls")
        files = folder / "certificate.pem", folder / "key.pem"
        command = "openssl req -x509 -nodes -days 2 -newkey rsa:2048".split()
        names = ["-subj", f"/CN={name}", "-addext", f"subjectAltName=DNS:{name}"]
        subprocess.run(
            [*command, *names, "-out", files[0], "-keyout", files[1]],
            check=True,
            capture_output=True,
        )
        return files

    return make
