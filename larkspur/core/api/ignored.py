"""Whatever a request sends that Larkspur doesn't know is named in a header of the answer."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from urllib.parse import quote

from django.http import HttpResponseBase
from rest_framework import serializers

HEADER = "Larkspur-Ignored"
# Proxies commonly refuse an answer whose headers pass 4 kB.
LONGEST_HEADER = 2000
LONGEST_NAME = 100


def unknown_fields(sent: Any, field: Any) -> Iterator[str]:
    """Yield each name in `sent`, at any depth, that the serializer or field doesn't read."""
    if isinstance(field, serializers.Serializer):
        if isinstance(sent, Mapping):
            for name, value in sent.items():
                if name in field.fields and not field.fields[name].read_only:
                    yield from unknown_fields(value, field.fields[name])
                else:
                    yield name
    elif hasattr(field, "child") and isinstance(sent, list | dict):
        for item in sent.values() if isinstance(sent, dict) else sent:
            yield from unknown_fields(item, field.child)


def escaped(names: Iterable[str]) -> list[str]:
    """Return each name once, percent-encoded so that a header can hold it and commas part them."""
    short = (name.strip()[:LONGEST_NAME] for name in dict.fromkeys(names))
    return [quote(name, safe=" []()/", errors="replace") for name in short if name]


def announce(response: HttpResponseBase, escaped_names: Iterable[str]) -> None:
    """Set the header, if there is anything to name. A list that is too long ends in `...`."""
    value = ", ".join(dict.fromkeys(escaped_names))
    if len(value) > LONGEST_HEADER:
        value = value[:LONGEST_HEADER].rpartition(", ")[0] + ", ..."
    if value:
        response[HEADER] = value
