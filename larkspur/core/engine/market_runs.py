"""The runs in which a market settles a day, and the fixed time that it keeps."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta, timezone
from itertools import pairwise

from larkspur.core.engine.halfhours import ONE_DAY, Days

ONLY_RUN = "Final"
_RUN = re.compile(r"([^=]{1,40}?)\s*=\s*([0-9]{1,3})\s*(d|w|st|nd|rd|th)", re.IGNORECASE)
_OFFSET = re.compile(r"([+-])(0[0-9]|1[0-4]):([03]0)")
# It has months of every length, so what holds for each of its days holds for any day.
_TWO_YEARS = Days(date(2023, 1, 1), date(2024, 12, 31))


@dataclass(frozen=True)
class MarketRun:
    """It cuts off so many days after each day, or else on a day of the next month."""

    name: str
    days_after: int = 0
    day_of_next_month: int = 0

    def __post_init__(self) -> None:
        if not (self.days_after > 0 or 1 <= self.day_of_next_month <= 28):
            raise ValueError(
                f"The market run {self.name} must cut off at least a day later, or on a day that "
                "every month has: the 1st to the 28th."
            )

    def last_day(self, day: date) -> date:
        """Return the day at whose end this run takes the position of `day`."""
        if self.days_after:
            return day + timedelta(days=self.days_after)
        return (Days.month_of(day).last + ONE_DAY).replace(day=self.day_of_next_month)

    def days_taken(self, on: date) -> Days:
        """Return the days whose positions this run takes at its cut-off on a day."""
        if self.days_after:
            day = on - timedelta(days=self.days_after)
            return Days(day, day)
        return Days.month_of(on.replace(day=1) - ONE_DAY)


def parse_market_runs(text: str) -> tuple[MarketRun, ...]:
    """Read a list such as `Preliminary=4d, Final=15th, Revision 1=20w`. It may be empty."""
    runs = tuple(_run(part.strip()) for part in text.split(",")) if text.strip() else ()
    _require_order(runs)
    return runs


def _run(text: str) -> MarketRun:
    if not (found := _RUN.fullmatch(text)):
        raise ValueError(f"Write the market run {text!r} as Name=4d, Name=20w or Name=15th.")
    name, number, unit = found[1], int(found[2]), found[3].lower()
    if unit in ("d", "w"):
        return MarketRun(name, days_after=number * (7 if unit == "w" else 1))
    return MarketRun(name, day_of_next_month=number)


def _require_order(runs: Sequence[MarketRun]) -> None:
    if len({run.name.lower() for run in runs}) < len(runs):
        raise ValueError("Each market run needs a name of its own.")
    for earlier, later in pairwise(runs):
        for day in _TWO_YEARS:
            if later.last_day(day) <= earlier.last_day(day):
                raise ValueError(
                    f"The market run {later.name} must cut off after {earlier.name}. For "
                    f"{day.day} {day:%B} it would not."
                )


def parse_market_time(text: str) -> timezone | None:
    """Read an offset such as `+10:00`. An empty one means the installation's local time."""
    if not text.strip():
        return None
    if not (found := _OFFSET.fullmatch(text.strip())):
        raise ValueError(f"Write the market's time as an offset such as +10:00. It is {text!r}.")
    offset = timedelta(hours=int(found[2]), minutes=int(found[3]))
    return timezone(offset if found[1] == "+" else -offset)
