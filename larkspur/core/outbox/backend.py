"""Django's SMTP backend, which here waits as RFC 5321 asks and trusts LARKSPUR_CA_FILE."""

import smtplib
import socket
import ssl
from functools import cached_property
from typing import Any

from django.conf import settings
from django.core.mail.backends.smtp import EmailBackend

CONNECT_SECONDS = 20
QUIT_SECONDS = 5


class Unanswered(smtplib.SMTPServerDisconnected):
    """The server fell silent or hung up over a message, which it may have kept."""


class _Client(smtplib.SMTP):
    def _get_socket(self, host: str, port: int, timeout: float) -> socket.socket:
        connected = super()._get_socket(host, port, CONNECT_SECONDS)  # type: ignore[misc]
        connected.settimeout(timeout)
        return connected

    def data(self, msg: Any) -> tuple[int, bytes]:
        """Wait longest here, since giving up on a server that is still at work sends it twice."""
        self._wait_at_most(2 * self.timeout)
        try:
            return super().data(msg)
        except smtplib.SMTPServerDisconnected as error:
            raise Unanswered(*error.args) from error
        finally:
            self._wait_at_most(self.timeout)

    def quit(self) -> tuple[int, bytes]:
        self._wait_at_most(QUIT_SECONDS)
        return super().quit()

    def _wait_at_most(self, seconds: float) -> None:
        if self.sock:
            self.sock.settimeout(seconds)


class _TlsClient(_Client, smtplib.SMTP_SSL):
    pass


class Backend(EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _TlsClient if self.use_ssl else _Client

    @cached_property
    def ssl_context(self) -> ssl.SSLContext:
        context = ssl.create_default_context()
        if settings.LARKSPUR_CA_FILE:
            context.load_verify_locations(settings.LARKSPUR_CA_FILE)
        return context
