import io
from datetime import date
from decimal import Decimal as D
from zoneinfo import ZoneInfo

import pytest

from billing.metering import operations
from larkspur.core import jobs
from larkspur.core.engine import halfhours
from tariffs.engine.time_of_use import RateClass
from tests.factories import at, in_zone
from tests.rating.factories import close, deliver, rows, site_day, source
from tests.tariffs.factories import exception, flex, site

SHORT, LONG = "2026-10-04", "2026-04-05"


@pytest.fixture
def sydney(db):
    in_zone("Australia/Sydney")
    at("2026-12-01T00:00")
    flex()
    site("NMI1", ["NMI1-E1"])


@pytest.mark.parametrize(
    ("zone", "day", "count"),
    [
        ("Australia/Sydney", LONG, 50),
        ("Australia/Sydney", SHORT, 46),
        ("Australia/Brisbane", SHORT, 48),
        ("Europe/London", "2026-03-29", 46),
        ("America/Santiago", "2026-09-06", 46),
        ("America/Santiago", "2026-04-04", 50),
    ],
)
def test_a_day_has_46_48_or_50_half_hours(zone, day, count):
    assert halfhours.count(date.fromisoformat(day), ZoneInfo(zone)) == count


def test_a_repeated_half_hour_takes_the_class_of_its_wall_clock_time(sydney):
    exception(LONG, "02:00", "03:00", RateClass.PEAK)
    exception(SHORT, "02:00", "03:30", RateClass.PEAK)
    deliver(rows("NMI1-E1", LONG, kwh="1"), rows("NMI1-E1", SHORT, kwh="1"))

    long, short = site_day("NMI1", LONG), site_day("NMI1", SHORT)
    assert (long.import_kwh, long.kwh_by_class["PEAK"]) == (50, 4)
    assert (short.import_kwh, short.kwh_by_class["PEAK"]) == (46, 1)
    assert short.peak_at.isoformat() == "2026-10-04T03:00:00+11:00"


def test_nem12_stays_at_utc_plus_10_while_the_local_clock_goes_forward(sydney):
    values = ["1"] * 48
    values[12] = "5"  # 06:00 in the file is 07:00 in Sydney, when Monday's peak hours begin.
    days = "".join(f"300,2026100{n},{','.join(values)},A,,,20261010000000,\n" for n in (4, 5))
    text = f"100,NEM12,202610100000,MDP,RET\n200,NMI1,E1,1,E1,N1,1,kWh,30,\n{days}900\n"
    operations.deliver(source=source(), file=io.BytesIO(text.encode()), by=None)
    jobs.drain()

    sunday, monday, tuesday = (site_day("NMI1", f"2026-10-0{n}") for n in (4, 5, 6))
    assert [found.import_kwh for found in (sunday, monday, tuesday)] == [50, 52, 2]
    assert [found.missing_intervals for found in (sunday, monday, tuesday)] == [0, 0, 46]
    assert (monday.peak_kw, monday.peak_at.isoformat()) == (D("10.6"), "2026-10-05T07:00:00+11:00")


def test_estimates_follow_the_wall_clock_across_a_change(sydney):
    deliver(rows("NMI1-E1", "2026-03-29", kwh="0", at={"02:00": "1", "18:00": "10"}))
    close(LONG)

    found = site_day("NMI1", LONG)
    assert (found.import_kwh, found.estimated_intervals) == (12, 50)
