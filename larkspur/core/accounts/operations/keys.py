"""Keeping every stored secret under the present key, and saying which keys they need."""

from collections import defaultdict
from collections.abc import Iterator

from allauth.mfa.models import Authenticator
from django.db import connection, transaction

from larkspur.core import encryption
from larkspur.core.engine.wording import listed
from larkspur.core.events.models import Endpoint

# Where allauth keeps each kind of authenticator's secret, in its `data`.
_SECRET_NAMES = {Authenticator.Type.TOTP: "secret", Authenticator.Type.RECOVERY_CODES: "seed"}


@transaction.atomic
def encrypt_stored_secrets() -> int:
    """Encrypt, with the present key, what is unencrypted or under an old key that is known.

    Return how many authenticators and webhooks that changed.
    """
    count = 0
    for authenticator in Authenticator.objects.select_for_update().order_by("id"):
        name = _SECRET_NAMES[authenticator.type]
        if (renewed := encryption.renewed(authenticator.data[name])) != authenticator.data[name]:
            authenticator.data[name] = renewed
            authenticator.save(update_fields=["data"])
            count += 1
    for endpoint in Endpoint.objects.select_for_update(no_key=True).order_by("id"):
        stored = {name: getattr(endpoint, name) for name in Endpoint.ENCRYPTED}
        if (renewed_all := {n: encryption.renewed(s) for n, s in stored.items()}) != stored:
            Endpoint.objects.filter(pk=endpoint.pk).update(**renewed_all)
            count += 1
    return count


def keys_needed() -> dict[str, str]:
    """Return, by its fingerprint, what needs each key, in words."""
    needs = defaultdict(list)
    for what, stored in _secrets_in_use():
        if needed := encryption.key_needed_by(stored):
            needs[needed].append(what)
    return {needed: listed(whats) for needed, whats in needs.items()}


def missing_keys_advice() -> list[str]:
    """Return a paragraph for each key that stored secrets need and this process lacks."""
    return [
        f"The secret key {needed} is missing, and without it these don't work: {what}.\n"
        "It is the LARKSPUR_SECRET_KEY, or the file secret-key in the data folder, of the "
        f"installation that stored them: the one whose SHA-256 begins with {needed}.\n"
        "Put it in LARKSPUR_OLD_SECRET_KEYS and run `larkspur migrate`. If it is lost, an admin "
        "removes those authenticator apps and makes new secrets for those webhooks."
        for needed, what in keys_needed().items()
        if needed not in encryption.known_keys()
    ]


def _secrets_in_use() -> Iterator[tuple[str, str]]:
    """Yield what each secret is for, and its stored form. A backup may precede a migration."""
    tables = connection.introspection.table_names()
    if Authenticator._meta.db_table in tables:
        apps = Authenticator.objects.filter(type=Authenticator.Type.TOTP).order_by("id")
        for name, data in apps.values_list("user__username", "data"):
            yield f"{name}'s authenticator app", data["secret"]
    if Endpoint._meta.db_table in tables:
        endpoints = Endpoint.objects.exclude(state=Endpoint.State.REMOVED).order_by("id")
        for name, stored in endpoints.values_list("name", "secret"):
            yield f"the webhook {name}", stored
