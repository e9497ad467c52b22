"""A real household's year under a real dynamic calendar, against plain Decimals."""

import csv
import io
from collections import defaultdict
from decimal import ROUND_HALF_UP, Decimal

import pytest

from billing.metering import operations as metering
from billing.rating import queries
from larkspur.core import jobs
from tariffs import operations
from tests.factories import at
from tests.rating.factories import source
from tests.tariffs.factories import CALENDAR, SETUP, flex

CLASSES = {"Low": "OFF_PEAK", "Normal": "PEAK", "High": "CRITICAL_PEAK"}
MULTIPLIERS = {"PEAK": Decimal("1.06"), "CRITICAL_PEAK": Decimal("1.09")}


def table(path):
    return list(csv.reader(path.read_text().splitlines()))[1:]


def sheet(classes):
    lines = ["calendar_date,half_hour_index,rate_class"]
    for stamp, rate_class in classes.items():
        lines.append(f"{stamp[:10]},{int(stamp[11:13]) * 2 + (stamp[14] == '3')},{rate_class}")
    return io.BytesIO("\n".join(lines).encode())


def by_hand(reads, classes):
    days = defaultdict(lambda: {"kwh": defaultdict(Decimal), "peak": (Decimal(0), None)})
    for _, stamp, value in reads:
        day, rate_class = days[stamp[:10]], classes[stamp[:16]]
        kwh = Decimal(value).quantize(Decimal("0.000001"), ROUND_HALF_UP)
        day["kwh"][rate_class] += kwh
        if (kw := 2 * kwh * MULTIPLIERS.get(rate_class, 0)) > day["peak"][0]:
            day["peak"] = (kw, stamp[11:16])
    return {
        name: ({c: kwh for c, kwh in day["kwh"].items() if kwh}, *day["peak"])
        for name, day in days.items()
    }


@pytest.mark.parametrize("household", ["MAC000003", "MAC000015"])
def test_a_year_of_site_days_equals_an_independent_calculation(db, shared_data, household):
    folder = shared_data / "london"
    classes = {stamp: CLASSES[band] for stamp, band in table(folder / "tariffs_2013.csv")}
    at("2014-01-02T00:00")
    flex("2013-01-01", "2013-12-31")
    operations.load_sheet(calendar=CALENDAR, file=sheet(classes), **SETUP)

    with (folder / f"{household}.csv").open("rb") as file:
        metering.deliver(source=source(), file=file, register_plan="FLEX", by=None)
    jobs.drain()

    found = {
        str(day.day): (
            {name: kwh for name, kwh in day.kwh_by_class.items() if kwh},
            day.peak_kw,
            f"{day.peak_at:%H:%M}" if day.peak_kw else None,
        )
        for day in queries.site_days(snapshot=queries.latest_snapshot())
    }
    assert len(found) > 300
    assert found == by_hand(table(folder / f"{household}.csv"), classes)
