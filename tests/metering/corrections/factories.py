"""Sending, withdrawing and releasing the reads of one meter point's day."""

import io
from decimal import Decimal as D

from billing.metering import operations
from billing.metering.models import Delivery, WaitingRead
from billing.metering.operations import corrections
from larkspur.core import jobs
from larkspur.core.engine.halfhours import Days
from tariffs.models import MeterPoint
from tests.factories import instant
from tests.rating.factories import csv_file, rows, site_day, source
from tests.replays.factories import manifest, publish
from tests.tariffs.factories import day

NMI, METER, DAY = "6305550011", "6305550011-E1", "2026-06-15"
WHY = {"reason": "It was wrong", "by": None}


def done(delivery):
    jobs.drain()
    return Delivery.objects.get(pk=delivery.pk)


def send(content, **details):
    return done(operations.deliver(source=source(), file=io.BytesIO(content), by=None, **details))


def nem12(kwh, flag="A", updated="20260620030000"):
    """A day with the same value in each of its 48 half-hours."""
    values = ",".join([str(kwh)] * 48)
    return (
        f"100,NEM12,202606220300,MDPX,RETX\n200,{NMI},E1,E1,E1,N1,M0,kWh,30,\n"
        f"300,20260615,{values},{flag},,,{updated},\n900\n"
    ).encode()


def kwh(on=DAY):
    jobs.drain()
    return site_day("HOME", on).import_kwh


def withdraw(delivery):
    return done(corrections.withdraw_delivery(delivery=delivery, **WHY))


def withdraw_day(on=DAY, **details):
    days, meter_point = Days(day(on), day(on)), MeterPoint.objects.get(code=METER)
    return done(corrections.withdraw_reads(meter_point=meter_point, days=days, **WHY, **details))


def substitute(start, value):
    meter_point, reads = MeterPoint.objects.get(code=METER), {instant(start): D(value)}
    return done(corrections.enter_substitutes(meter_point=meter_point, reads=reads, **WHY))


def release(*deliveries, mode="REPRODUCE", **details):
    return publish(manifest(mode, "as_rated", DAY, deliveries=deliveries, **details))


def plain(kwh):
    return csv_file(rows(METER, DAY, kwh=kwh)).read()


def parked_of(delivery):
    return WaitingRead.objects.filter(delivery=delivery, state=WaitingRead.State.PARKED).exists()
