"""A receiver of webhooks on loopback, which answers as a test tells it to."""

import json
import ssl
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        server.posts.append((self.headers, self.rfile.read(int(self.headers["content-length"]))))
        server.reached.set()
        with suppress(OSError):
            while server.trickles and not server.let_go.wait(0.05):
                self.wfile.write(b"H")
            if server.hangs:
                server.let_go.wait(30)
            self.send_response(server.status)
            self.send_header("location", server.location)
            self.end_headers()

    def log_message(self, *args):
        pass


class Receiver(ThreadingHTTPServer):
    status, hangs, trickles, location = 204, False, False, "/"

    def __init__(self, certificate):
        super().__init__(("127.0.0.1", 0), Handler)
        if certificate:
            certificate.configure_cert(context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))
            self.socket = context.wrap_socket(self.socket, server_side=True)
        self.posts, self.reached, self.let_go = [], threading.Event(), threading.Event()
        self.url = (
            f"{'https' if certificate else 'http'}://127.0.0.1:{self.server_port}/hooks?key=hidden"
        )

    @property
    def numbers(self):
        return [json.loads(body)["number"] for _, body in self.posts]


@contextmanager
def receiving(certificate=None):
    """With a certificate from `trustme`, it speaks https."""
    with Receiver(certificate) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.let_go.set()
            server.shutdown()
