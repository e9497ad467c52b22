"""One signed POST, by the Standard Webhooks convention, to an address that is allowed."""

import base64
import hmac
import ipaddress
import socket
import ssl
import threading
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from functools import cache
from http.client import HTTPConnection
from urllib.parse import SplitResult, urlsplit

from django.conf import settings

from larkspur.core.events.refusals import BadAddress, PrivateAddress

SECRET_PREFIX = "whsec_"
PATIENCE_SECONDS = 15
_MOST_ADDRESSES = 3
_PORTS = {"https": 443, "http": 80}
_TRANSLATED_TO_IPV4 = ipaddress.ip_network("64:ff9b::/96")


def signed_headers(
    secrets: Sequence[str], webhook_id: str, timestamp: int, body: bytes
) -> dict[str, str]:
    content = f"{webhook_id}.{timestamp}.".encode() + body
    keys = (base64.b64decode(secret.removeprefix(SECRET_PREFIX)) for secret in secrets)
    signatures = (base64.b64encode(hmac.digest(key, content, "sha256")).decode() for key in keys)
    return {
        "content-type": "application/json",
        "user-agent": "Larkspur",
        "webhook-id": webhook_id,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": " ".join(f"v1,{signature}" for signature in signatures),
    }


def is_public(address: str) -> bool:
    """Return whether an IP address, and any IPv4 address that it stands for, is on the internet."""
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(ip.packed[-4:]) if ip in _TRANSLATED_TO_IPV4 else None
        ip = ip.ipv4_mapped or ip.sixtofour or translated or ip
    return ip.is_global and not (ip.is_multicast or ip.is_reserved)


def allowed_addresses(url: str) -> list[str]:
    """Return the IP addresses of the URL's host, or refuse it. An unknown host raises `OSError`."""
    parts = _parts(url)
    try:
        found = socket.getaddrinfo(parts.hostname, _port(parts), type=socket.SOCK_STREAM)
    except UnicodeError:
        raise BadAddress(why="its host is not a valid name") from None
    addresses = [str(place[0]) for *_, place in found]
    if not settings.LARKSPUR_PRIVATE_WEBHOOKS:
        if not all(map(is_public, addresses)):
            raise PrivateAddress(host=parts.hostname)
        if parts.scheme != "https":
            raise BadAddress(why="events hold customers' figures, so it must begin with https://")
    return addresses


def post(url: str, headers: Mapping[str, str], body: bytes) -> int:
    """Post the body and return the answer's status, following no redirect and reading no body.

    It connects to an address that was checked, so the name can't be pointed elsewhere in between.
    """
    parts, addresses = _parts(url), allowed_addresses(url)
    with _connect(addresses, _port(parts)) as plain, plain.dup() as same:
        # A timeout on each read would let an answer that trickles in take for ever.
        is_late = threading.Event()
        deadline = threading.Timer(PATIENCE_SECONDS, _hang_up, [same, is_late])
        deadline.start()
        try:
            return _exchange(plain, parts, headers, body)
        finally:
            deadline.cancel()
            if is_late.is_set():
                raise TimeoutError


def _exchange(
    plain: socket.socket, parts: SplitResult, headers: Mapping[str, str], body: bytes
) -> int:
    with closing(HTTPConnection(parts.netloc)) as connection:
        connection.sock = plain
        if parts.scheme == "https":
            connection.sock = _tls(settings.LARKSPUR_CA_FILE).wrap_socket(
                plain, server_hostname=parts.hostname
            )
        target = (parts.path or "/") + (parts.query and f"?{parts.query}")
        connection.request("POST", target, body, {**headers, "host": parts.netloc})
        with connection.getresponse() as answer:
            return answer.status


@cache
def _tls(private_authority: str) -> ssl.SSLContext:
    context = ssl.create_default_context()
    if private_authority:
        context.load_verify_locations(private_authority)
    return context


def _connect(addresses: list[str], port: int) -> socket.socket:
    *others, last = addresses[:_MOST_ADDRESSES]
    for address in others:
        with suppress(OSError):
            return socket.create_connection((address, port), PATIENCE_SECONDS)
    return socket.create_connection((last, port), PATIENCE_SECONDS)


def _hang_up(connected: socket.socket, is_late: threading.Event) -> None:
    is_late.set()
    with suppress(OSError):
        connected.shutdown(socket.SHUT_RDWR)


def _port(parts: SplitResult) -> int:
    return parts.port or _PORTS[parts.scheme]


def _parts(url: str) -> SplitResult:
    if not (url.isascii() and url.isprintable()) or " " in url:
        raise BadAddress(why="it has a space or a character outside ASCII")
    try:
        parts = urlsplit(url)
        if parts.scheme not in _PORTS or not parts.hostname or not _port(parts):
            raise BadAddress(why="it must be like https://example.com/hooks")
    except ValueError:
        raise BadAddress(why="its host or port is not valid") from None
    if "@" in parts.netloc:
        raise BadAddress(why="it holds a name or password. Check the signature instead")
    return parts
