"""The feed, endpoints and their attempts, for pages and routes."""

from datetime import datetime
from typing import Any

from django.db.models import Count, Exists, Func, IntegerField, Max, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.db.models.lookups import GreaterThan

from larkspur.core.events import store
from larkspur.core.events.models import Attempt, Endpoint, Event, Message

FAILING_AFTER = 3


def feed() -> QuerySet[Event]:
    """Return every event that has committed, in the order of their numbers."""
    store.number_new_events()
    return Event.objects.filter(number__isnull=False).order_by("number")


def latest_number() -> int:
    return int(feed().aggregate(latest=Max("number", default=0))["latest"])


def endpoints() -> QuerySet[Any]:
    """Return the endpoints that have not been removed, with their `pending` and `failed` counts.

    Events are pending too before they have a message, as while the endpoint is paused.
    """
    is_new = Q(number__gt=OuterRef("last_event")) | Q(number=None)
    place = Func(OuterRef("types"), "type", function="array_position", output_field=IntegerField())
    unqueued = Event.objects.filter(is_new, GreaterThan(place, 0))
    how_many = Func("id", function="count", output_field=IntegerField())

    def count(state: Message.State) -> Coalesce:
        rows = Message.objects.filter(endpoint=OuterRef("pk"), state=state, event__isnull=False)
        counted = rows.values("endpoint").annotate(count=Count("id"))
        return Coalesce(Subquery(counted.values("count")), 0)

    found = Endpoint.objects.exclude(state=Endpoint.State.REMOVED).order_by("id")
    pending = count(Message.State.PENDING) + Subquery(unqueued.values(count=how_many))
    return found.annotate(pending=pending, failed=count(Message.State.FAILED))


def endpoints_in_trouble() -> QuerySet[Endpoint]:
    """Return the endpoints that keep failing, or have messages that were given up on."""
    given_up = Message.objects.filter(
        endpoint=OuterRef("pk"), state=Message.State.FAILED, event__isnull=False
    )
    found = Endpoint.objects.exclude(state=Endpoint.State.REMOVED).order_by("id")
    return found.filter(Q(failures__gte=FAILING_AFTER) | Exists(given_up))


def next_attempt_at(endpoint: Endpoint) -> datetime | None:
    """Return when its next message is due, or `None` if it is paused or has none to send."""
    first = endpoint.messages.filter(state=Message.State.PENDING).order_by("due_at").first()
    if first is None or endpoint.state != Endpoint.State.ACTIVE:
        return None
    return max(first.due_at, endpoint.rests_until)


def attempts(endpoint: Endpoint) -> QuerySet[Attempt]:
    found = Attempt.objects.filter(message__endpoint=endpoint)
    return found.select_related("message__event").order_by("-id")
