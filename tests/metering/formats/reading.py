"""Reads a file whole, checks what every result must satisfy, and gives it in plain terms."""

import io
from collections import defaultdict
from datetime import UTC, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from billing.metering.engine.meterdays import Quality
from billing.metering.formats import ReadOptions, UnreadableFile, read_file
from larkspur.core.engine import halfhours

NOW = datetime(2026, 9, 1, tzinfo=UTC)
HEADER = "meter_point_id,interval_start,kwh"


def options(zone="UTC", source_zone=None, now=NOW, **settings):
    return ReadOptions(ZoneInfo(zone), ZoneInfo(source_zone or zone), now, **settings)


class Result:
    """`reads` maps (meter, local day, half-hour) to kWh; `estimated` holds some of its keys."""

    def __init__(self, parsed, zone):
        self.reads, self.estimated, keys = {}, set(), []
        for block in parsed.blocks():
            keys += block.keys.tolist()
            check_block(block, parsed, zone)
            for row, slot in np.argwhere(block.quality).tolist():
                day = str(halfhours.day_of(block.day[row]))
                key = (parsed.meters[block.meter[row]].code, day, slot)
                self.reads[key] = Decimal(int(block.energy[row, slot])) / 10**6
                if block.quality[row, slot] != Quality.ACTUAL:
                    self.estimated.add(key)
        assert keys == sorted(set(keys))
        self.parsed, self.notes, self.rejected = parsed, " ".join(parsed.notes), parsed.rejected
        self.meters = [(meter.code, meter.site_code, meter.direction) for meter in parsed.meters]
        self.causes = [(rejection.line, rejection.cause) for rejection in parsed.rejections]

    @property
    def values(self):
        return [f"{kwh:f}" for kwh in self.reads.values()]

    def by_day(self):
        days = defaultdict(list)
        for (_, day, _), kwh in self.reads.items():
            days[day].append(kwh)
        return {day: (len(values), sum(values)) for day, values in days.items()}


def check_block(block, parsed, zone):
    assert 0 < len(block) <= 20_000
    assert block.quality.any(axis=1).all()
    assert (block.energy >= 0).all() and not block.energy[block.quality == Quality.MISSING].any()
    assert not block.quality[~halfhours.used_slots(halfhours.counts(block.day, zone))].any()
    assert (parsed.first_days[block.meter] <= block.day).all()
    assert (block.day <= parsed.last_days[block.meter]).all()


def read(content, **settings):
    if isinstance(content, list):
        content = "\n".join(content) + "\n"
    data = content.encode() if isinstance(content, str) else content
    chosen = options(**settings)
    with read_file(io.BytesIO(data), chosen) as parsed:
        return Result(parsed, chosen.zone)


def refusal(content, **settings):
    with pytest.raises(UnreadableFile) as caught:
        read(content, **settings)
    return caught.value
