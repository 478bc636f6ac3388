"""Sends mail only to a server that proves who it is, which Django 4.0 does not ask."""

import smtplib
import ssl

from django.conf import settings
from django.core.mail.backends import smtp


class EmailBackend(smtp.EmailBackend):
    def open(self) -> bool:
        if self.connection:
            return False
        context = ssl.create_default_context()
        wait = settings.EMAIL_TIMEOUT
        server: smtplib.SMTP
        if self.use_ssl:
            server = smtplib.SMTP_SSL(
                self.host, self.port, timeout=wait, context=context
            )
        else:
            server = smtplib.SMTP(self.host, self.port, timeout=wait)
        try:
            if self.use_tls:
                server.starttls(context=context)
            if self.username and self.password:
                server.login(self.username, self.password)
        except Exception:
            server.close()
            raise
        self.connection = server
        return True
