"""Ordinary 300 rows are read many at a time. A space after each has them read one by one."""

import random

import pytest

from billing.metering.formats import UnreadableFile, nem12
from billing.metering.formats.nem12days import Chunk
from larkspur.core.tables import uploads
from tests.metering.formats.reading import read
from tests.metering.formats.test_nem12 import MARKET, START, channel, day

FAULTS = [
    day(["1"] * 47),
    day(["1"] * 96),
    day([""] * 48),
    day(["1"] * 47 + ["one"]),
    day(on="20260631"),
    day(quality="X"),
    day(quality="V"),
    "400,1,48,A,,",
]


def some_rows(choose):
    for nmi in choose.choices(["NMI1", "NMI2", "NMI3"], k=4):
        minutes, suffix = choose.choice([30, 30, 15, 5]), choose.choice(["E1", "B1", "Q1", "N2"])
        yield channel(suffix, choose.choice(["kWh", "Wh"]), minutes, nmi)
        for _ in range(choose.randrange(1, 5)):
            values = choose.choices(
                ["1", "0.25", "", "-2", ".5"], [40, 40, 1, 1, 1], k=1440 // minutes
            )
            quality = choose.choice(["A", "A", "E52", "S14", "F", "N", "V"])
            updated = choose.choice(["", "20260609010000", "202606100100"])
            yield day(values, f"2026060{choose.randrange(1, 6)}", quality, updated)
            if quality == "V":
                yield from ["400,1,10,E52,,", f"400,11,{len(values)},A,,"]
            yield from choose.choice([[], [], [], [""], ["500,O,S1,20260609010000,"]])


def outcome(rows):
    try:
        result = read([START, *rows, "900"], zone=MARKET)
    except UnreadableFile as refusal:
        return refusal.detail
    return result.meters, result.reads, result.estimated, result.causes, result.notes


@pytest.mark.parametrize("seed", range(16))
def test_rows_read_in_bulk_give_what_they_give_one_by_one(seed, monkeypatch):
    choose = random.Random(seed)
    rows = [*some_rows(choose), channel(), day(), day(on="20260609")]
    if seed % 2:
        rows.insert(-1, FAULTS[seed // 2])
    one_by_one = outcome([f"{row} " for row in rows])
    monkeypatch.setattr(uploads, "PIECE_BYTES", 3000)
    monkeypatch.setattr(nem12, "VALUES_AT_ONCE", 500)

    assert outcome(rows) == one_by_one


def test_ordinary_rows_are_found_in_runs():
    rows = [channel(), day(), day(), day(quality="E52"), day(), "400,1,2,A,,", day(), day()]

    chunk = Chunk.of((10, "\n".join(rows) + "\n"))

    assert chunk.steps == [(0, 0), (1, 48), (4, 0), (5, 0), (6, 48), (7, 0)]
    assert chunk.facts.line.tolist() == [11, 12, 13, 16]
    assert chunk.values.to_pylist() == [",".join(["0.5"] * 48)] * 4
