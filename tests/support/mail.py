"""A real SMTP server on loopback, which keeps what it is handed."""

import socket
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller


class MailServer:
    def __init__(self):
        self.received, self.answers, self.controller = [], {}, None
        self.hangs_up_on = set()
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]

    def start(self):
        self.controller = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=30)
        self.controller.start()

    def stop(self):
        self.controller.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address not in self.answers:
            envelope.rcpt_tos.append(address)
        return self.answers.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.received.append((envelope.rcpt_tos, parsed(envelope.content)))
        if self.hangs_up_on.intersection(envelope.rcpt_tos):
            server.transport.abort()
        return "250 OK"


def parsed(content):
    return message_from_bytes(content, policy=policy.default)
