"""Charges for the highest half-hour's kW in each calendar month."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from heapq import nlargest
from itertools import groupby
from typing import Annotated, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, StrictInt, model_validator

from larkspur.core.engine.halfhours import Days, Ints
from larkspur.core.engine.units import MICRO
from tariffs.engine.charges.charge import (
    GENERAL,
    Channel,
    ChargeLine,
    Context,
    Load,
    Share,
    Usage,
    product,
)
from tariffs.engine.charges.steps import SteppedCharge, bounds, fill, filled_in_words, short
from tariffs.engine.charges.values import BadOption, Positive, Register, Value, figure
from tariffs.engine.charges.when import ALWAYS, When, periods_in

PICO = MICRO * MICRO
NO_HALF_HOUR = -1
LONGEST_RATCHET_MONTHS = 36


class Ratchet(Value):
    """A month is billed on at least `share` of the highest demand of the `months` before it."""

    share: Annotated[Positive, Field(le=1)]
    months: Annotated[StrictInt, Field(ge=1, le=LONGEST_RATCHET_MONTHS)]


class DailyPeak(NamedTuple):
    pico_kw: int
    day: date
    half_hour: int


class BilledDemand(NamedTuple):
    kw: Fraction
    peak: DailyPeak | None
    working: str = ""


class Demand(SteppedCharge):
    """`weighted` takes the whole site's import times the class multipliers: the coincident peak.

    A month has one demand, whatever changes of price it holds, unless `restarts_with_prices`.
    """

    kind: Literal["demand"]
    register_name: Register = GENERAL
    when: When = ALWAYS
    per: Literal["month", "day"] = "month"
    highest_days: Annotated[StrictInt, Field(ge=1, le=31)] = 1
    floor_kw: Positive | None = None
    ratchet: Ratchet | None = None
    weighted: bool = False
    restarts_with_prices: bool = False

    @model_validator(mode="after")
    def _has_one_kind_of_price(self) -> Self:
        if (self.price is not None) == bool(self.steps):
            raise BadOption("price", "Give either a price or steps.")
        if self.weighted and self.register_name != GENERAL:
            raise BadOption("weighted", "The coincident peak is that of the whole site.")
        return self

    @property
    def determinant_names(self) -> tuple[str, ...]:
        return ("pico_kw", "half_hour")

    def measure(self, load: Load) -> list[Ints]:
        """Return each day's highest kW and its half-hour, the earliest on a tie."""
        candidates = np.where(load.during(self.when), self._pico_kw(load), -1)
        index = candidates.argmax(axis=1)
        peak = candidates[np.arange(len(index)), index]
        return [peak.clip(min=0), np.where(peak < 0, NO_HALF_HOUR, index)]

    def _pico_kw(self, load: Load) -> Ints:
        if self.weighted and load.multipliers is not None:
            return 2 * load.all_import * load.multipliers
        energy = load.all_import if self.weighted else load.of(Channel(self.register_name, False))
        return 2 * MICRO * energy

    def lines(self, usage: Usage, context: Context) -> Iterator[ChargeLine]:
        own, count = [usage] if self.restarts_with_prices else context.period, self.highest_days
        peaks = _by_month(own, count)
        history = _by_month([*context.earlier, *context.period], count) if self.ratchet else {}
        for month, days in _in_each_month(self.when.days_in_season(usage.days)):
            demand = self._billed(month, peaks[month], history)
            for step, kw, price, why in self._priced(demand.kw):
                periods = periods_in(days, self.per)
                yield ChargeLine(
                    self,
                    Days(days[0], days[-1]),
                    kw,
                    "kW",
                    price,
                    product(kw, price, periods),
                    periods,
                    step,
                    peak_day=demand.peak.day if demand.peak else None,
                    peak_index=demand.peak.half_hour if demand.peak else None,
                    working=f"{demand.working} {why}".strip(),
                )

    def _priced(self, kw: Fraction) -> Iterator[tuple[int | None, Fraction, Decimal, str]]:
        if self.price is not None:
            yield None, kw, self.price, ""
            return
        for number, (lower, upper) in enumerate(bounds(self.steps, Fraction(1)), 1):
            if filled := fill(kw, lower, upper):
                why = filled_in_words(kw, lower, upper, "kW")
                yield number, filled, self.steps[number - 1].price, why

    def _measured(self, peaks: list[DailyPeak]) -> BilledDemand:
        highest = sorted(peaks, key=lambda peak: (-peak.pico_kw, peak.day))[: self.highest_days]
        if not highest:
            return BilledDemand(Fraction(), None)
        kw = Fraction(sum(peak.pico_kw for peak in highest), PICO * len(highest))
        if len(highest) == 1:
            return BilledDemand(kw, highest[0])
        days = ", ".join(f"{peak.day.day} {peak.day:%b}" for peak in highest)
        return BilledDemand(kw, highest[0], f"It is the mean of the peaks of {days}.")

    def _billed(
        self, month: date, peaks: list[DailyPeak], history: Mapping[date, list[DailyPeak]]
    ) -> BilledDemand:
        """Return the highest of the month's own demand, the floor and the ratchet."""
        own = self._measured(peaks)
        candidates = [own]
        if self.floor_kw:
            why = f"The month's own {short(own.kw)} kW is below the floor."
            candidates.append(BilledDemand(Fraction(self.floor_kw), None, why))
        for earlier in sorted(history):
            age = (month.year - earlier.year) * 12 + month.month - earlier.month
            if self.ratchet and 0 < age <= self.ratchet.months:
                then, share = self._measured(history[earlier]), self.ratchet.share
                why = (
                    f"It is {figure(share * 100)}% of the {short(then.kw)} kW of {earlier:%B %Y}, "
                    f"which is above the month's own {short(own.kw)} kW."
                )
                candidates.append(BilledDemand(then.kw * Fraction(share), then.peak, why))
        return max(candidates, key=lambda demand: demand.kw)

    def by_day(self, line: ChargeLine, usage: Usage) -> list[Share]:
        """Each day shows its own peak, and bears an equal part of the amount."""
        peaks = dict(zip(usage.days, usage.determinants["pico_kw"], strict=True))
        days = self.when.days_in_season(line.days)
        return [
            Share(day, Fraction(peaks[day], PICO), line.exact_amount / len(days)) for day in days
        ]

    def by_half_hour(self, day: Share, load: Load) -> list[Share]:
        """Only one half-hour sets a demand, so none of them has an amount of its own."""
        [counts], [pico_kw] = load.during(self.when), self._pico_kw(load)
        return [
            Share(day.day, Fraction(int(pico_kw[index]), PICO), Fraction(), index)
            for index in np.flatnonzero(counts).tolist()
        ]

    def in_words(self, names: Mapping[str, str]) -> str:
        peak = "the month's highest half-hour"
        if self.highest_days > 1:
            peak = f"the mean of the peaks of the month's {self.highest_days} highest days"
        parts = [
            self.prices_in_words(f"a kW a {self.per}", "kW"),
            f"on {peak}",
            "weighted by the class multipliers" if self.weighted else "",
            "" if self.register_name == GENERAL else f"on the register {self.register_name}",
            str(self.when),
            f"at least {figure(self.floor_kw)} kW" if self.floor_kw else "",
        ]
        if self.ratchet:
            share, months = figure(self.ratchet.share * 100), self.ratchet.months
            parts.append(f"at least {share}% of the highest of the last {months} months")
        return ", ".join(filter(None, parts))


@lru_cache(maxsize=1024)
def _in_each_month(days: Days | tuple[date, ...]) -> list[tuple[date, tuple[date, ...]]]:
    """Group days by the first day of their month. A bill run asks about few distinct periods."""
    return [(month, tuple(same)) for month, same in groupby(days, lambda day: day.replace(day=1))]


def _by_month(usages: Iterable[Usage], count: int) -> dict[date, list[DailyPeak]]:
    """Return, by the first day of each month, the `count` highest daily peaks of each usage."""
    found: dict[date, list[DailyPeak]] = defaultdict(list)
    for usage in usages:
        pico_kw, half_hour = usage.determinants["pico_kw"], usage.determinants["half_hour"]
        for month, days in _in_each_month(usage.days):
            first = (days[0] - usage.days.first).days
            rows = [
                row for row in range(first, first + len(days)) if half_hour[row] != NO_HALF_HOUR
            ]
            for row in nlargest(count, rows, key=pico_kw.__getitem__):
                found[month].append(DailyPeak(pico_kw[row], days[row - first], half_hour[row]))
    return found
