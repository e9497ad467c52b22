"""The files of the incident: the metering agent's reads, and the faulty pipeline's export."""

import io
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from larkspur.console.demo import households
from larkspur.console.demo.loads import EVENING, FLEX_DAY, Loads
from larkspur.console.demo.tariff import BANDS, DEFAULT_CLASS
from larkspur.core.engine.halfhours import WALL_SLOTS, Days, Flags, wall_time
from tariffs.engine.time_of_use import BY_INITIAL, RateClass, regular_classes

_TIMES = [wall_time(slot) for slot in range(WALL_SLOTS)]
_LARGEST_WH = 65_000


@cache
def _kwh_texts() -> NDArray[np.object_]:
    return np.array([f"{wh // 1000}.{wh % 1000:03}" for wh in range(_LARGEST_WH)], object)


def reads(loads: Loads, days: Days, wanted: Flags, *, homes: bool = False) -> io.BytesIO:
    """Return a row per meter point and day, in kWh. With `homes`, the households' rows follow."""
    codes = [loads.meters[row].code for row in np.flatnonzero(wanted)]
    lines = [",".join(["meter_point_id", "date", *_TIMES])]
    for day in days:
        rows = zip(codes, _kwh_texts()[loads.on(day)[wanted]].tolist(), strict=True)
        lines += (f"{code},{day},{','.join(row)}" for code, row in rows)
        lines += households.rows(day) if homes else ()
    return io.BytesIO("\n".join([*lines, ""]).encode())


def faulty_export(loads: Loads) -> Iterator[Sequence[str]]:
    """Return the flex day in a pipeline that replayed the late meter points against the new
    calendar.
    """
    regular = regular_classes(FLEX_DAY.isoweekday(), DEFAULT_CLASS, BANDS)
    then = [BY_INITIAL[initial].name for initial in regular]
    now = then.copy()
    now[EVENING] = [RateClass.CRITICAL_PEAK.name] * len(now[EVENING])
    starts = [f"{FLEX_DAY}T{time}:00Z" for time in _TIMES]
    yield "meter_point_id", "site_id", "node", "interval_start", "kwh", "rate_class"
    texts = _kwh_texts()[loads.on(FLEX_DAY)]
    for meter, owner, row in zip(loads.meters, loads.owner.tolist(), texts, strict=True):
        business = loads.businesses[owner]
        for cells in zip(starts, row, now if meter.late else then, strict=True):
            yield meter.code, business.site, business.node, *cells
