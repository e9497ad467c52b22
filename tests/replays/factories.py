"""Manifests written, previewed and signed through the product's own operations."""

from django.db import connection, transaction

from larkspur.core import jobs
from replays.models import Manifest
from replays.operations import authorisations, manifests, signing, verification
from tests.factories import at, user
from tests.rating.factories import BAKERY, BAKERY_READS, bakery_rows, close, deliver, signed_off
from tests.tariffs.factories import day, exception, flex, site


def settled(manifest):
    jobs.drain()
    return Manifest.objects.get(pk=manifest.pk)


def write(mode, horizon, first_day="2026-06-08", last_day=None, *, deliveries=(), **details):
    """Without running any job."""
    return manifests.write_manifest(
        mode=mode,
        knowledge_horizon=horizon,
        first_day=day(first_day),
        last_day=day(last_day or first_day),
        deliveries=[delivery.pk for delivery in deliveries],
        **{"reason": "Backfill", "by": user("analyst")} | details,
    )


def manifest(*args, **details):
    return settled(write(*args, **details))


def previewed(draft):
    return settled(manifests.preview_manifest(manifest=draft, by=user("analyst")))


def sign(manifest, role="analyst", **details):
    quoted = {"digest": manifest.signable.digest, "boundaries": manifest.signable.boundaries}
    details = {"by": user(role), "via": "token", **quoted} | details
    return signing.sign_manifest(manifest=manifest, role=role, **details)


def publish(manifest):
    assert manifest.state == "awaiting_signatures", manifest.state_detail
    for role in manifest.signable.roles:
        sign(manifest, role.value)
    return settled(manifest)


def authorised(kind, max_age_days=30, **terms):
    """A standing authorisation in force, once it has dealt with whatever was waiting."""
    jobs.drain()
    made = authorisations.propose_authorisation(
        kind=kind, max_age_days=max_age_days, reason="Routine", by=user("analyst"), **terms
    )
    for role in ("analyst", "billing_lead"):
        made = authorisations.sign_authorisation(
            authorisation=made, role=role, digest=made.digest, by=user(role), via="token"
        )
    jobs.drain()
    return made


def drafts():
    jobs.drain()
    return list(Manifest.objects.filter(state="draft").order_by("id"))


def differences():
    """What `larkspur verify` would name."""
    job = verification.verify(by=None)
    jobs.drain()
    job.refresh_from_db()
    return job.result["differences"]


def corrupt(sql):
    """As only a superuser who switches the guards off could."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")
        cursor.execute(sql)
        cursor.execute("RESET session_replication_role")


def bakery_after_outage():
    """8 June closed on estimates, the flex day declared, the late reads parked and signed off."""
    at("2026-06-01T00:00")
    flex()
    site(BAKERY, list(BAKERY_READS))
    at("2026-06-09T01:00")
    deliver(bakery_rows("MP-88122"))
    close("2026-06-08")
    at("2026-06-19T09:00")
    exception()
    at("2026-06-29T09:00")
    return signed_off(deliver(bakery_rows("MP-88120", "MP-88121")))
