"""What an admin does with webhooks."""

import base64
import secrets
from collections.abc import Sequence
from datetime import UTC, datetime

from django.db import transaction
from django.utils import timezone

from larkspur.core import activity, encryption
from larkspur.core.engine.wording import counted
from larkspur.core.events import queries, refusals
from larkspur.core.events.models import Endpoint, Event, Message
from larkspur.core.events.operations import posting
from larkspur.core.models import User
from larkspur.core.refusals import NotFound
from larkspur.core.roles import Role, require_role

_BEFORE_ANY_EVENT = datetime(2000, 1, 1, tzinfo=UTC)


@transaction.atomic
def add_endpoint(*, name: str, url: str, types: Sequence[str], by: User | None) -> Endpoint:
    """Add an endpoint, which is sent the events of these types from now on."""
    require_role(by, Role.ADMIN)
    endpoint = Endpoint.objects.create(
        name=name,
        url=_checked_url(url),
        types=_checked_types(types),
        secret=_new_secret(),
        last_event=queries.latest_number(),
    )
    activity.log("webhook.added", f"added the webhook {endpoint}", by=by, subject=endpoint)
    return endpoint


@transaction.atomic
def change_endpoint(
    *,
    endpoint: Endpoint,
    by: User | None,
    name: str | None = None,
    url: str | None = None,
    types: Sequence[str] | None = None,
    paused: bool | None = None,
) -> Endpoint:
    """Change what is given. A paused endpoint misses nothing: it catches up when it is resumed."""
    require_role(by, Role.ADMIN)
    state = Endpoint.State.PAUSED if paused else Endpoint.State.ACTIVE
    given = {
        "name": name,
        "url": url if url in (None, endpoint.url) else _checked_url(str(url)),
        "types": None if types is None else _checked_types(types),
        "state": None if paused is None else state,
    }
    endpoint = _locked(endpoint)
    changed = [n for n, value in given.items() if value not in (None, getattr(endpoint, n))]
    for field in changed:
        setattr(endpoint, field, given[field])
    if changed:
        endpoint.rests_until = timezone.now()
        endpoint.save()
        text = f"changed the {' and '.join(changed)} of the webhook {endpoint}"
        activity.log("webhook.changed", text, by=by, subject=endpoint)
    return endpoint


@transaction.atomic
def remove_endpoint(*, endpoint: Endpoint, by: User | None) -> None:
    require_role(by, Role.ADMIN)
    Endpoint.objects.filter(pk=_locked(endpoint).pk).update(state=Endpoint.State.REMOVED)
    activity.log("webhook.removed", f"removed the webhook {endpoint}", by=by)


def secret_of(*, endpoint: Endpoint, by: User | None) -> str:
    require_role(by, Role.ADMIN)
    return endpoint.signing_secret


@transaction.atomic
def rotate_secret(*, endpoint: Endpoint, by: User | None) -> Endpoint:
    """Make a new secret. For a day, messages carry the old one's signature as well."""
    require_role(by, Role.ADMIN)
    endpoint = _locked(endpoint)
    endpoint.previous_secret, endpoint.secret = endpoint.secret, _new_secret()
    endpoint.rotated_at = timezone.now()
    endpoint.save()
    text = f"made a new secret for the webhook {endpoint}"
    activity.log("webhook.rotated", text, by=by, subject=endpoint)
    return endpoint


@transaction.atomic
def send_test(*, endpoint: Endpoint, by: User | None) -> Message:
    require_role(by, Role.ADMIN)
    endpoint = _woken(endpoint)
    activity.log("webhook.tested", f"sent a test to {endpoint}", by=by, subject=endpoint)
    return Message.objects.create(endpoint=endpoint, due_at=_BEFORE_ANY_EVENT)


@transaction.atomic
def replay(*, endpoint: Endpoint, by: User | None, messages: Sequence[int] | None = None) -> int:
    """Send these messages again, or else every event that is not delivered, and count them."""
    require_role(by, Role.ADMIN)
    own = _woken(endpoint).messages
    undelivered = own.exclude(state=Message.State.DELIVERED).exclude(event=None)
    chosen = undelivered if messages is None else own.filter(id__in=messages)
    if not (count := chosen.update(state=Message.State.PENDING, tries=0, due_at=timezone.now())):
        raise refusals.NothingToReplay(endpoint=endpoint)
    text = f"sent {counted(count, 'message')} to {endpoint} again"
    activity.log("webhook.replayed", text, by=by, subject=endpoint)
    return count


def _locked(endpoint: Endpoint) -> Endpoint:
    found = Endpoint.objects.select_for_update(no_key=True).get(pk=endpoint.pk)
    if found.state == Endpoint.State.REMOVED:
        raise NotFound(what="webhook")
    return found


def _woken(endpoint: Endpoint) -> Endpoint:
    """Lock an endpoint and end its rest after a failure, since someone wants it tried now."""
    endpoint = _locked(endpoint)
    if endpoint.state == Endpoint.State.PAUSED:
        raise refusals.EndpointPaused(endpoint=endpoint)
    Endpoint.objects.filter(pk=endpoint.pk).update(rests_until=timezone.now())
    return endpoint


def _new_secret() -> str:
    secret = posting.SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()
    return encryption.encrypt(secret)


def _checked_url(url: str) -> str:
    try:
        posting.allowed_addresses(url)
    except OSError:
        raise refusals.BadAddress(why="no host of that name was found") from None
    return url


def _checked_types(types: Sequence[str]) -> list[str]:
    if not types or not set(types) <= set(Event.Type.values):
        raise refusals.UnknownTypes(types=", ".join(Event.Type.values))
    return [name for name in Event.Type.values if name in types]
