"""What deliveries show of their sources: how late they are, and which meter points they cover."""

import numpy as np
from django.db import connection

from billing.metering.meterdays import MeterDays
from billing.metering.models import DeliveredDay, DeliveredSites, Delivery
from larkspur.core.arrays import copy_in, day_sql, literal
from larkspur.core.halfhours import Ints


def note_delays(delivery: Delivery, days: Ints, new_half_hours: Ints) -> None:
    """Record each day's new half-hours.

    Duplicates are left out, since no allowance would have parked them.
    """
    distinct, position = np.unique(days, return_inverse=True)
    totals = np.bincount(position, new_half_hours).astype(np.int64)
    some = totals > 0
    copy_in(DeliveredDay, day=distinct[some], half_hours=totals[some], delivery=delivery.pk)


def note_coverage(delivery: Delivery, reads: MeterDays, sites: Ints) -> None:
    if not len(reads):
        return
    DeliveredSites.objects.create(delivery=delivery, site_ids=np.unique(sites).tolist())
    meters, position = np.unique(reads.meter, return_inverse=True)
    last_days = np.zeros_like(meters)
    np.maximum.at(last_days, position, reads.day)
    with connection.cursor() as cursor:
        cursor.execute(
            f"""INSERT INTO metering_presence AS presence (source_id, meter_point_id, last_day)
                SELECT %s, meter, {day_sql("day")}
                FROM unnest(%s::bigint[], %s::integer[]) AS heard (meter, day)
                ON CONFLICT (meter_point_id, source_id) DO UPDATE SET last_day = excluded.last_day
                WHERE presence.last_day < excluded.last_day""",
            [delivery.source_id, literal(meters), literal(last_days)],
        )
