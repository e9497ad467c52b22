import pytest
from django.db import DatabaseError, connection, transaction

from billing.rating.models import Revision
from tests.replays.factories import bakery_after_outage, manifest, publish

KEPT = {
    "metering_read": "revision",
    "metering_filechunk": "size_bytes",
    "metering_signoff": "id",
    "metering_waitingread": "day",
    "rating_decision": "plan_version",
    "rating_revision": "peak_pico_kw",
    "rating_changeset": "cause_id",
    "rating_snapshot": "number",
    "tariffs_assertion": "number",
    "core_signature": "id",
    "core_activity": "id",
}


def test_the_database_refuses_to_alter_what_was_published(db):
    publish(manifest("REPRODUCE", "as_rated", deliveries=[bakery_after_outage()]))
    connection.check_constraints()
    statements = [
        sql
        for table, column in KEPT.items()
        for sql in (
            f"UPDATE {table} SET {column} = {column} + 1000",
            f"DELETE FROM {table}",
            f"TRUNCATE {table} CASCADE",
        )
    ]
    statements += [
        "UPDATE metering_release SET made = false",
        "UPDATE replays_manifest SET state = 'draft'",
        "UPDATE core_installation SET sandbox = false, clock = NULL",
    ]
    for sql in statements:
        with pytest.raises(DatabaseError, match="Cannot"), transaction.atomic():
            connection.cursor().execute(sql)

    addition = Revision.objects.first()
    addition.pk, addition.number = None, 99
    with pytest.raises(DatabaseError, match="published change set"), transaction.atomic():
        addition.save()
