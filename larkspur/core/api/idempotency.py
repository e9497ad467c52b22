"""A POST repeated with the same `Idempotency-Key` gets its first answer, and does nothing."""

import hashlib
import json
from collections.abc import Callable, Sequence
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import QueryDict
from django.utils.crypto import salted_hmac
from rest_framework.request import Request
from rest_framework.response import Response

from larkspur.core.accounts.models import IdempotencyKey
from larkspur.core.refusals import Conflict, Refusal

HEADER = "Idempotency-Key"
LONGEST_KEY = 255


class BadIdempotencyKey(Refusal):
    code = "bad_idempotency_key"
    message = f"An {HEADER} has at most {LONGEST_KEY} printable characters."


class IdempotencyKeyReused(Conflict):
    code = "idempotency_key_reused"
    message = f"This {HEADER} was used for a different request. Take a new key for each."


def once(
    request: Request,
    act: Callable[[], Response],
    secrets: Sequence[str],
    ignored_names: list[str] | None = None,
) -> Response:
    """The key commits with the work, so a concurrent repeat waits on its row and then replays.

    A refused request uses up no key. The fields named in `secrets` are replayed as null. `act` may
    add to `ignored_names`, and a replay adds the same.
    """
    names = [] if ignored_names is None else ignored_names
    key = request.headers.get(HEADER)
    if not key:
        return act()
    if len(key) > LONGEST_KEY or not key.isprintable():
        raise BadIdempotencyKey
    fingerprint = _fingerprint(request)
    with transaction.atomic():
        record, is_new = IdempotencyKey.objects.get_or_create(
            user=request.user, key=key, defaults={"fingerprint": fingerprint}
        )
        if not is_new:
            replayed = _replay(record, fingerprint)
            names.extend(record.ignored_names)
            return replayed
        try:
            return _keep(record, act(), secrets, names)
        except Refusal as error:
            # Commit all the same: an operation may record something and then refuse.
            record.delete()
            refusal = error
    raise refusal


def _keep(
    record: IdempotencyKey, response: Response, secrets: Sequence[str], names: list[str]
) -> Response:
    record.status, record.ignored_names = response.status_code, names
    record.answer = {**response.data, **dict.fromkeys(secrets)} if secrets else response.data
    record.save()
    return response


def _replay(record: IdempotencyKey, fingerprint: str) -> Response:
    if record.fingerprint != fingerprint:
        raise IdempotencyKeyReused
    return Response(record.answer, record.status, headers={"Idempotent-Replayed": "true"})


def _fingerprint(request: Request) -> str:
    """Return a hash of what the request means: a retry may order its keys or bound its parts
    differently.
    """
    data: Any = request.data
    sent = dict(data.lists()) if isinstance(data, QueryDict) else data
    text = json.dumps([request.get_full_path(), sent], sort_keys=True, default=_describe)
    # Keyed, because a body may hold a password.
    return salted_hmac(HEADER, text, algorithm="sha256").hexdigest()


def _describe(value: object) -> str:
    if not isinstance(value, UploadedFile):
        return str(value)
    digest = hashlib.sha256()
    for chunk in value.chunks():
        digest.update(chunk)
    value.seek(0)
    return digest.hexdigest()
