"""Writing events, and numbering them.

A transaction that does something writes its events without numbers, so it takes no lock for them
and waits for nobody. Whoever reads the feed first numbers all that have committed, under one lock.
An event that commits late therefore gets a later number, and no reader has passed it by.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection, transaction

from larkspur.core import clock
from larkspur.core.events.models import Event
from larkspur.core.models import Counter

COUNTER = "event"


def record(kind: Event.Type, facts: Iterable[Mapping[str, Any]]) -> None:
    """Write an event for each of these, in the transaction that does what they tell of."""
    record_mixed((kind, data) for data in facts)


def record_mixed(events: Iterable[tuple[Event.Type, Mapping[str, Any]]]) -> None:
    """Write events of several types, in this order."""
    if not (rows := list(events)):
        return
    with connection.cursor() as cursor:
        cursor.execute(
            """INSERT INTO events_event (type, at, data)
               SELECT given ->> 0, %s, given -> 1
               FROM jsonb_array_elements(%s::jsonb) WITH ORDINALITY AS new (given, place)
               ORDER BY place""",
            [clock.now(), json.dumps(rows, cls=DjangoJSONEncoder)],
        )


def number_new_events() -> None:
    """Give the next numbers to the events that have committed since the last call."""
    if not Event.objects.filter(number=None).exists():
        return
    with transaction.atomic(), connection.cursor() as cursor:
        last = Counter.advance(COUNTER, 0)
        cursor.execute(
            """UPDATE events_event SET number = %s + new.place
               FROM (SELECT id, row_number() OVER (ORDER BY id) AS place
                     FROM events_event WHERE number IS NULL) AS new
               WHERE events_event.id = new.id""",
            [last],
        )
        Counter.advance(COUNTER, cursor.rowcount)
