"""Reads who_may.txt."""

from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from django.urls import get_resolver, resolve

READERS = {"tariff", "analyst", "billing_ops", "billing_lead", "auditor", "admin"}
USERS = READERS | {"feed", "no_role"}
ANYONE = USERS | {"visitor"}
GROUPS = {"readers": READERS, "users": USERS, "anyone": ANYONE}


class Row(NamedTuple):
    method: str
    address: str
    who: set
    statuses: list

    @property
    def is_api(self):
        return self.address.startswith("/api/v1/")

    @property
    def match(self):
        return resolve(unquote(urlsplit(self.address).path))

    def is_a(self, kind):
        return issubclass(getattr(self.match.func, "view_class", object), kind)


def rows(names):
    for line in Path(__file__).with_name("who_may.txt").read_text().splitlines():
        words = line.partition("#")[0].replace(":", "").split()
        if words and not line.startswith(" "):
            who = set().union(*(GROUPS.get(word, {word}) for word in words))
        elif words:
            statuses = [int(word) for word in words if word.isdecimal()] or [200]
            for method in ("GET", "POST") if words[0] == "FORM" else words[:1]:
                for address in (word for word in words if word.startswith("/")):
                    yield Row(method, address.format_map(names), who, statuses)


def readable(names):
    """What staff can open, apart from their own sign-in."""
    opened = (row for row in rows(names) if row.method == "GET" and row.statuses == [200])
    return [row for row in opened if not row.address.startswith("/accounts/")]


def routes(patterns=None, prefix=""):
    """Each pattern of the URL configuration, with its view."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(entry, "url_patterns"):
            yield from routes(entry.url_patterns, f"{prefix}{entry.pattern}")
        else:
            yield f"{prefix}{entry.pattern}", entry.callback
