"""What each meter point measured, in Wh. Only reads are made here: every figure is Larkspur's."""

from collections.abc import Sequence
from datetime import date

import numpy as np
from numpy.random import Generator

from larkspur.console.demo.population import SEED, Business, Part
from larkspur.console.demo.trades import TRADES
from larkspur.core.engine.halfhours import WALL_SLOTS, Days, Ints

FLEX_DAY = date(2026, 6, 8)
MORNING, EVENING = slice(14, 20), slice(34, 40)
_RISE_AND_FALL_PERCENT = np.array([84, 93, 100, 96, 88, 79])

# The busiest half-hour of the flex day. The threshold of 25 kW is 11,793 Wh in a peak half-hour,
# 11,468 in a critical one, and over 11,690 where 30% or more of it is still rated as shoulder.
_SURGES_WH = {
    Part.BIG_MORNING: (MORNING, 12_300, 14_000),
    Part.BIG_EVENING: (EVENING, 12_400, 14_500),
    Part.BORDERLINE_EVENING: (EVENING, 11_500, 11_650),
}
# By half-hour, for MP-88120, MP-88121 and MP-88122.
_BAKERY_WH = {
    date(2026, 2, 13): {16: (5200, 3500, 545)},
    FLEX_DAY: {
        16: (4900, 3200, 400),
        34: (4400, 3100, 2600),
        35: (5600, 4100, 3400),
        36: (4700, 3400, 3300),
        37: (4100, 2900, 3500),
        38: (4200, 3000, 3900),
        39: (2600, 1900, 2100),
    },
}
# A spike in the small hours, a dead meter, and one that is stuck.
_FAULTS = [
    (Days(date(2026, 7, 18), date(2026, 7, 18)), slice(4, 5), 64_000),
    (Days(date(2026, 7, 11), date(2026, 7, 19)), slice(None), 0),
    (Days(date(2026, 7, 12), date(2026, 7, 19)), slice(None), 420),
]


class Loads:
    """A row per meter point, in the population's order. The bakery's come first."""

    def __init__(self, businesses: Sequence[Business]) -> None:
        self.businesses = businesses
        self.meters = [meter for business in businesses for meter in business.meters]
        self.owner = np.repeat(np.arange(len(businesses)), [len(b.meters) for b in businesses])
        self.late = np.array([meter.late for meter in self.meters])
        self._percents = np.array([[meter.percent_of_site] for meter in self.meters])
        self._greatest_wh = np.array([[business.greatest_wh] for business in businesses])
        self._trades = np.array([TRADES.index(business.trade) for business in businesses])

    def on(self, day: date) -> Ints:
        random = np.random.default_rng([SEED, day.toordinal()])
        usual = np.array([trade.shape(day) for trade in TRADES])[self._trades] * self._greatest_wh
        by_site = usual * random.uniform(0.88, 1, (len(usual), 1))
        noise = random.uniform(0.86, 1, (len(self.meters), WALL_SLOTS))
        wh: Ints = (by_site[self.owner] * noise).astype(np.int64) * self._percents // 100
        if day == FLEX_DAY:
            self._add_surges(wh, random)
        for slot, reads in _BAKERY_WH.get(day, {}).items():
            wh[: len(reads), slot] = reads
        self._add_faults(wh, day)
        return wh

    def _add_faults(self, wh: Ints, day: date) -> None:
        """Give validation something to find in July, at sites that play no part in the incident."""
        bystanders = [b.part is Part.NOTHING for b in self.businesses]
        rows = np.flatnonzero(np.array(bystanders)[self.owner] & ~self.late)[::-1]
        for row, (days, half_hours, value_wh) in zip(rows, _FAULTS, strict=False):
            if day in days:
                wh[row, half_hours] = value_wh

    def _add_surges(self, wh: Ints, random: Generator) -> None:
        for place, business in enumerate(self.businesses):
            if business.part in _SURGES_WH:
                hours, least, most = _SURGES_WH[business.part]
                surge = random.integers(least, most) * _RISE_AND_FALL_PERCENT // 100
                rows = self.owner == place
                wh[rows, hours] = surge * self._percents[rows] // 100
