"""A password reset through a real SMTP server, with TLS from the start or later."""
import ssl
from contextlib import contextmanager

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.installation import Installation, free_port

# The mail goes on a thread of its own, after the reply.
ASK_FOR_A_RESET = """
from django.conf import settings
from rpg_site.accounts.forms import POSTMAN
from django.test import Client
from rpg_site.accounts.models import User
settings.EMAIL_USE_TLS = not settings.EMAIL_USE_SSL  # as for any host but this one
cara = User.objects.create(username="cara", email="cara@example.org")
cara.set_password("a long way round")
cara.save()
for address in ("cara@example.org", "nobody@example.org"):
    reply = Client(HTTP_HOST="muster.example.org").post(
        "/account/reset/", {"email": address}, secure=True
    )
    print(reply.status_code)
POSTMAN.shutdown()
"""


class Postbox:
    def __init__(self):
        self.passwords, self.letters = [], []

    def sign_in(self, server, session, envelope, mechanism, credentials):
        self.passwords.append(credentials.password)
        return AuthResult(success=True)

    async def handle_DATA(self, server, session, envelope):
        self.letters.append(envelope.content.decode())
        return "250 OK"


@contextmanager
def mail_server(scheme, files):
    # aiosmtpd also uses it as a client, to see that it has started.
    context, box = ssl.SSLContext(ssl.PROTOCOL_TLS), Postbox()
    context.load_cert_chain(*files)
    if scheme == "smtps":
        tls = {"ssl_context": context, "auth_require_tls": False}
    else:
        tls = {"tls_context": context, "require_starttls": True}
    server = Controller(
        box, hostname="127.0.0.1", port=free_port(), authenticator=box.sign_in, **tls
    )
    server.start()
    try:
        yield server.port, box
    finally:
        server.stop()


@pytest.mark.parametrize("scheme", ["smtps", "smtp"])
@pytest.mark.parametrize("name", ["localhost", "other.example.org"])
def test_only_the_right_server_gets_the_link(tmp_path, certificate, scheme, name):
    files = certificate(name)
    with mail_server(scheme, files) as (port, box):
        muster = Installation(
            tmp_path / "data",
            MUSTER_URL="https://muster.example.org",
            EMAIL_URL=f"{scheme}://muster:secret@localhost:{port}",
            SSL_CERT_FILE=str(files[0]),
        )
        muster.run("prepare")
        assert muster.python(ASK_FOR_A_RESET).split() == ["302", "302"]
    if name == "localhost":
        [letter] = box.letters
        assert "https://muster.example.org/account/reset/" in letter
        assert box.passwords == [b"secret"]
    else:
        assert (box.passwords, box.letters) == ([], [])
