"""NEM12 days end at midnight UTC+10, and the close waits for the one that completes a local day."""

import io
from datetime import date, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest

from billing.metering import operations as metering
from billing.metering.engine.source_days import MARKET_TIME
from billing.metering.store.evidence import Delays
from larkspur.console.schedule.engine import Duty, Timetable
from larkspur.core import jobs
from larkspur.core.engine.duedates import Terms
from tests.console.schedule.test_schedule import go_live, move
from tests.factories import at, in_zone
from tests.rating.factories import site_day, source
from tests.tariffs.factories import flex, site

pytestmark = pytest.mark.full(after=3)

SIX_HOURS = timedelta(hours=6)


def send_market_day(on):
    values = ",".join(["1"] * 48)
    text = f"100,NEM12,,,\n200,N1,E1,,E1,,,kWh,30,\n300,{on:%Y%m%d},{values},A,,,,\n900\n"
    delivery = metering.deliver(source=source(), file=io.BytesIO(text.encode()), by=None)
    jobs.drain()
    delivery.refresh_from_db()
    return delivery


@pytest.mark.parametrize("first", [date(2026, 6, 8), date(2026, 10, 2), date(2026, 4, 3)])
def test_in_adelaide_no_day_closes_on_an_estimate_and_no_file_parks_a_read(db, first):
    in_zone("Australia/Adelaide")
    at(f"{first - timedelta(days=1)}T12:00+10:00")
    flex(first - timedelta(days=2), first + timedelta(days=9))
    site("A", ["N1-E1"], first_day=first - timedelta(days=2))
    go_live(first)
    days = [first + timedelta(days=n) for n in range(-1, 6)]

    for on in days:
        move(f"{on + timedelta(days=1)}T05:00+10:00")
        assert send_market_day(on).parked == 0

    found = [site_day("A", on) for on in days[1:5]]
    assert [(each.closed, each.estimated_intervals) for each in found] == [(True, 0)] * 4
    assert Delays.of(source()).percentiles["worst"] == 5


@pytest.mark.parametrize(
    ("zone", "day", "due"),
    [
        ("Australia/Adelaide", "2026-06-08", "10 Jun 06:00"),
        ("Australia/Adelaide", "2026-01-08", "09 Jan 06:30"),
        ("Australia/Sydney", "2026-06-08", "09 Jun 06:00"),
        ("Australia/Sydney", "2026-01-08", "09 Jan 07:00"),
    ],
)
def test_a_day_closes_once_its_last_market_day_has_had_its_lateness(zone, day, due):
    local, day = ZoneInfo(zone), date.fromisoformat(day)
    timetable = Timetable(day, Terms(), local, SIX_HOURS, ((MARKET_TIME, SIX_HOURS),))

    first = next(each for each in islice(timetable.after(None), 20) if each.duty == Duty.CLOSE)

    assert (first.day_to_close, f"{first.at.astimezone(local):%d %b %H:%M}") == (day, due)
