"""The rules by themselves, on made-up days and on every real file."""

import csv
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from billing.metering.engine.meterdays import MeterDays, Quality
from billing.metering.formats import ReadOptions, read_file
from billing.metering.validation import engine
from larkspur.core.engine.columns import split_keys

ORDINARY = [0.11, 0.18, 0.25, 0.32, 0.16, 0.23, 0.3, 0.14] * 6


def days(*values, quality=Quality.ACTUAL):
    energy = np.array(
        [[round(kwh * 10**6) for kwh in day] + [0] * (50 - len(day)) for day in values]
    )
    given = np.arange(50) < np.array([[len(day)] for day in values])
    numbers = np.arange(len(values)) + 20_000
    return MeterDays(np.ones_like(numbers), numbers, energy, (given * quality).astype(np.uint8))


def nothing_stored(keys):
    empty = np.zeros((len(keys), 50), np.int64)
    return MeterDays(*split_keys(keys), empty, empty.astype(np.uint8))


def flagged(reads):
    """By rule, the places of the days that it flags."""
    found = engine.apply_rules(reads, engine.DEFAULTS, engine.among(reads, nothing_stored))
    return {r.value: (split_keys(each.key)[1] - 20_000).tolist() for r, each in found if len(each)}


def with_one(kwh):
    return [*ORDINARY[:30], kwh, *ORDINARY[31:]]


def times(factor):
    return [kwh * factor for kwh in ORDINARY]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([with_one(20)], {}),
        ([with_one(20.000001)], {"spike": [0]}),
        ([with_one(100)], {"spike": [0]}),
        ([with_one(8590.063)], {"gross_spike": [0]}),
        ([[8590.063]], {"spike": [0]}),
        ([times(5000)] * 9, {}),
        ([ORDINARY] * 7 + [times(1000)] * 2, {"gross_spike": [7, 8]}),
        ([[8100 + step * 0.2 for step in range(9)]], {"running_total": [0]}),
        ([[50 + step * 0.2 for step in range(48)]], {"running_total": [0]}),
        ([[0.2, 0.22, 0.25, 0.3, 0.33, 0.38]], {}),
        ([list(range(1, 49))], {}),
        ([ORDINARY] + [[0] * 48] * 6, {}),
        ([ORDINARY] + [[0] * 48] * 7, {"zeros": [1, 2, 3, 4, 5, 6, 7]}),
        ([[0.4] * 48] * 7, {"stuck": [0, 1, 2, 3, 4, 5, 6]}),
        ([[0.4] * 48] * 4 + [[0.5] * 48] * 4, {}),
    ],
)
def test_what_the_rules_flag_by_default(values, expected):
    assert flagged(days(*values)) == expected


def test_thirty_days_of_the_sources_estimates_are_too_many():
    found = [flagged(days(*[ORDINARY] * n, quality=Quality.ESTIMATED_BY_SOURCE)) for n in (29, 30)]

    assert found == [{}, {"estimated": list(range(30))}]


def reads_in(path):
    zone = ZoneInfo("Australia/Brisbane" if {"nem12", "ausgrid"} & set(path.parts) else "UTC")
    options = ReadOptions(zone=zone, source_zone=zone, now=datetime(2027, 1, 1, tzinfo=UTC))
    with path.open("rb") as file, read_file(file, options) as parsed:
        return MeterDays.join(
            [MeterDays(b.meter + 1, b.day, b.energy, b.quality) for b in parsed.blocks()]
        )


def test_no_real_file_is_put_on_hold_nor_a_works_two_hundred_times_a_home(shared_data):
    with (shared_data / "expected.csv").open() as listed:
        names = {row["file"] for row in csv.DictReader(listed) if row["total_kwh"]}
    loads = {name: reads_in(shared_data / name) for name in sorted({*names, "tariffs/home.csv"})}
    home = loads["tariffs/home.csv"]
    loads["works"] = MeterDays(home.meter, home.day, home.energy * 200, home.quality)

    on_hold = [
        n for n, reads in loads.items() if {"gross_spike", "running_total"} & set(flagged(reads))
    ]

    assert len(loads) > 80 and on_hold == []
