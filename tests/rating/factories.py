"""Reads in and figures out, through the product's own operations. Jobs run in this process."""

import io
from datetime import timedelta
from decimal import Decimal

from billing.metering import operations
from billing.metering.models import Source
from billing.rating import queries
from billing.rating.operations import closing
from larkspur.core import clock, jobs
from larkspur.core.engine import halfhours
from larkspur.core.engine.halfhours import Days
from tariffs.models import Site
from tests.tariffs.factories import day


def rows(meter, first_day, last_day=None, *, kwh="0.5", at=None, quality="actual"):
    """CSV rows: whole days of `kwh` (None for none), with `at={"17:30": "5.6"}` over them."""
    lines = []
    for each in Days(day(first_day), day(last_day or first_day)):
        for index in range(halfhours.count(each, clock.zone())):
            start = halfhours.start_of(each, index, clock.zone())
            value = (at or {}).get(f"{start:%H:%M}", kwh)
            if value is not None:
                lines.append(f"{meter},{start.isoformat()},{value},{quality}")
    return lines


def one_read(meter, on, time, kwh, quality="actual"):
    return rows(meter, on, kwh=None, at={time: kwh}, quality=quality)


def csv_file(*row_lists):
    lines = ["meter_point_id,interval_start,kwh,quality", *(r for rs in row_lists for r in rs)]
    return io.BytesIO("\n".join(lines).encode())


def source(code="gridpost"):
    return Source.objects.filter(code=code).first() or operations.add_source(code=code, by=None)


def send(*row_lists, **details):
    """Deliver without running any job. Each call is a new delivery, whatever its content."""
    details.setdefault("reference", f"batch-{source().deliveries.count() + 1}")
    return operations.deliver(source=source(), file=csv_file(*row_lists), by=None, **details)


def deliver(*row_lists, **details):
    delivery = send(*row_lists, **details)
    jobs.drain()
    delivery.refresh_from_db()
    return delivery


def counts(delivery):
    """The outcomes that are not zero."""
    return {outcome: count for outcome, count in delivery.counts.items() if count}


def signed_off(delivery):
    operations.sign_off(delivery=delivery, signed_by="Gridpost", reference="DQ-1", by=None)
    return delivery


def close(first_day, last_day=None, **details):
    job = closing.close_days(
        days=Days(day(first_day), day(last_day or first_day)), by=None, **details
    )
    jobs.drain()
    job.refresh_from_db()
    return job.result


def later(**duration):
    clock.move(clock.now() + timedelta(**duration), by=None)


def site_day(site, on, snapshot=None):
    """The revision that stands, or None."""
    days = Days(day(on), day(on))
    found = queries.site_days(
        snapshot=queries.pin(snapshot), site=Site.objects.get(code=site), days=days
    )
    return found.first()


def revisions(site, on):
    return list(queries.history(Site.objects.get(code=site), day(on), snapshot=queries.pin(None)))


def figures(site, on):
    """Revision number, imported kWh and peak kW."""
    found = site_day(site, on)
    return found.number, found.import_kwh, found.peak_kw


D = Decimal
BAKERY = "SITE-4471"
BAKERY_READS = {
    "MP-88120": {"08:00": "4.90", "17:30": "5.60", "19:00": "4.20"},
    "MP-88121": {"08:00": "3.20", "17:30": "4.10", "19:00": "3.00"},
    "MP-88122": {"08:00": "0.40", "17:30": "3.40", "19:00": "3.90"},
}


def bakery_rows(*meters):
    """8 June 2026 at the bakery: 0.5 kWh but for the three half-hours that matter."""
    return [row for meter in meters for row in rows(meter, "2026-06-08", at=BAKERY_READS[meter])]
