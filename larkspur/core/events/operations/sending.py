"""Sending events to endpoints, each in a thread of its own.

A worker only starts the threads, so no endpoint can keep it from a job, or another endpoint
waiting. A lease on the endpoint's row keeps to one sender at a time, and lapses if that one dies.
"""

import json
import logging
import ssl
import threading
import time
from contextlib import suppress
from datetime import datetime, timedelta
from http import HTTPStatus
from http.client import HTTPException
from typing import Any

from django.db import connections, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from larkspur.core import activity, clock, encryption
from larkspur.core.events import queries, store
from larkspur.core.events.models import Attempt, Endpoint, Event, Message
from larkspur.core.events.operations import posting
from larkspur.core.refusals import Refusal

logger = logging.getLogger(__name__)

# The waits between one message's attempts, which come to a little over three days.
RETRIES = [
    timedelta(seconds=5),
    timedelta(minutes=5),
    timedelta(minutes=30),
    *(timedelta(hours=hours) for hours in (2, 5, 10, 14, 20, 24)),
]
LONGEST_REST_SECONDS = 300
LEASE = timedelta(minutes=2)
SECRETS_OVERLAP = timedelta(hours=24)
_QUEUED_AT_ONCE = 1000


def start_due() -> list[threading.Thread]:
    """Start a sender for each endpoint that has something to send, and return at once."""
    store.number_new_events()  # Or whoever next reads the feed would number a whole bill run.
    now = timezone.now()
    free = _active().filter(leased_until__lte=now, rests_until__lte=now)
    if not free.exists():
        return []
    has_work = Q(last_event__lt=queries.latest_number()) | Exists(_due(OuterRef("pk")))
    senders = [
        threading.Thread(target=_in_a_thread, args=[pk], name=f"webhook-{pk}", daemon=True)
        for pk in free.filter(has_work).values_list("id", flat=True)
    ]
    for sender in senders:
        sender.start()
    return senders


def _in_a_thread(endpoint_id: int) -> None:
    try:
        send_due(endpoint_id)
    except Exception:
        logger.exception("Sending to webhook %s stopped, and will be taken up again", endpoint_id)
    finally:
        connections.close_all()


def send_due(endpoint_id: int) -> None:
    """Send an endpoint's due messages, oldest first, until there are none or one fails."""
    now = timezone.now()
    lease = now + LEASE
    free = _active().filter(pk=endpoint_id, leased_until__lte=now, rests_until__lte=now)
    if not free.update(leased_until=lease):
        return
    while (message := _next_message(endpoint_id)) and _send(message):
        longer = timezone.now() + LEASE
        if not _active().filter(pk=endpoint_id, leased_until=lease).update(leased_until=longer):
            break
        lease = longer
    Endpoint.objects.filter(pk=endpoint_id, leased_until=lease).update(leased_until=timezone.now())


def _active() -> QuerySet[Endpoint]:
    return Endpoint.objects.filter(state=Endpoint.State.ACTIVE)


def _due(endpoint: Any) -> QuerySet[Message]:
    pending = Message.objects.filter(endpoint=endpoint, state=Message.State.PENDING)
    return pending.filter(due_at__lte=timezone.now())


def _next_message(endpoint_id: int) -> Message | None:
    while True:
        due = _due(endpoint_id).select_related("event", "endpoint").order_by("due_at", "id")
        if (message := due.first()) or not _queue_new_events(endpoint_id):
            return message


def _queue_new_events(endpoint_id: int) -> bool:
    """Make messages of the next events in the feed, and return whether the feed had any."""
    feed = queries.feed()
    with transaction.atomic():
        endpoint = Endpoint.objects.select_for_update(no_key=True).get(pk=endpoint_id)
        new = list(feed.filter(number__gt=endpoint.last_event).defer("data")[:_QUEUED_AT_ONCE])
        wanted = (event for event in new if event.type in endpoint.types)
        Message.objects.bulk_create(Message(endpoint=endpoint, event=event) for event in wanted)
        if new:
            Endpoint.objects.filter(pk=endpoint_id).update(last_event=new[-1].number)
    return bool(new)


def body_of(message: Message) -> bytes:
    event = message.event or Event(at=message.queued_at, data={})
    at = event.at.astimezone(clock.zone()).isoformat()
    payload = {"type": message.type, "timestamp": at, "number": event.number, "data": event.data}
    return json.dumps(payload, separators=(",", ":")).encode()


def _send(message: Message) -> bool:
    endpoint, body, now = message.endpoint, body_of(message), timezone.now()
    status, began = None, time.monotonic()
    try:
        secrets = _secrets(endpoint, now)
        headers = posting.signed_headers(secrets, message.webhook_id, int(now.timestamp()), body)
        status = posting.post(endpoint.url, headers, body)
        error = _fault_in(status)
    except Refusal as refusal:
        error = refusal.detail
    except TimeoutError:
        error = f"It did not answer within {posting.PATIENCE_SECONDS} seconds."
    except ssl.SSLCertVerificationError as fault:
        error = f"Its certificate was refused: {fault.verify_message.rstrip('.')}."
    except ssl.SSLError as fault:
        error = f"No secure connection could be made ({fault.reason}). Does it speak https?"
    except OSError as fault:
        error = f"It could not be reached: {fault.strerror or type(fault).__name__}."
    except HTTPException:
        error = "Its answer was not HTTP."
    taken = round(1000 * (time.monotonic() - began))
    _record(Attempt(message=message, at=now, status=status, error=error, milliseconds=taken))
    return not error


def _secrets(endpoint: Endpoint, now: datetime) -> list[str]:
    secrets = [endpoint.signing_secret]
    if endpoint.rotated_at and now < endpoint.rotated_at + SECRETS_OVERLAP:
        with suppress(Refusal):  # It may have been replaced because its key was lost.
            secrets.append(encryption.decrypt(endpoint.previous_secret))
    return secrets


def _fault_in(status: int) -> str:
    if HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES:
        return ""
    if HTTPStatus.MULTIPLE_CHOICES <= status < HTTPStatus.BAD_REQUEST:
        return "It answered with a redirect, which is not followed. Enter the final address."
    return f"It answered {status}."


@transaction.atomic
def _record(attempt: Attempt) -> None:
    message, now = attempt.message, timezone.now()
    endpoint = Endpoint.objects.select_for_update(no_key=True).get(pk=message.endpoint_id)
    attempt.save()
    state, due_at = _after(attempt, now)
    # One that was replayed meanwhile stays as the replay left it.
    unchanged = Message.objects.filter(pk=message.pk, due_at=message.due_at)
    unchanged.update(state=state, due_at=due_at, tries=message.tries + 1)
    endpoint.failures = endpoint.failures + 1 if attempt.error else 0
    if attempt.error:
        rest = min(2 ** min(endpoint.failures, 10), LONGEST_REST_SECONDS)
        endpoint.rests_until = now + timedelta(seconds=rest)
    if attempt.status == HTTPStatus.GONE and endpoint.state == Endpoint.State.ACTIVE:
        endpoint.state = Endpoint.State.PAUSED
        endpoint.failures = max(endpoint.failures, queries.FAILING_AFTER)
        text = f"paused the webhook {endpoint}, which answered 410 Gone"
        activity.log("webhook.paused", text, by=None, subject=endpoint)
    endpoint.save(update_fields=["failures", "rests_until", "state"])


def _after(attempt: Attempt, now: datetime) -> tuple[Message.State, datetime]:
    """Return the message's next state, and when it is next due. A test is tried only once."""
    message = attempt.message
    if not attempt.error:
        return Message.State.DELIVERED, now
    if message.event is None or message.tries >= len(RETRIES):
        return Message.State.FAILED, now
    return Message.State.PENDING, now + RETRIES[message.tries]
