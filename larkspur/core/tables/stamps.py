"""From a file's dates to days and instants, under one date order and one time zone."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache

import numpy as np

from larkspur.core.engine.columns import Columns
from larkspur.core.engine.halfhours import EARLIEST_DAY, LATEST_DAY, Flags, Ints
from larkspur.core.tables.cells import Cells
from larkspur.core.tables.dates import NUMERIC_DATE, order_shown, parse_stamp
from larkspur.core.tables.options import DAY_FIRST
from larkspur.core.tables.refusals import AmbiguousDate, Unparsed, quoted

_SECOND = timedelta(seconds=1)
_REMEMBERED_STAMPS = 2**17


@dataclass(frozen=True, eq=False)
class Stamps(Columns):
    """Seconds since 1970. `wall` takes the clock's reading as if it were UTC.

    As an instant, a stamp is `early` or `late`: `early < late` in the hour that repeats when the
    clocks go back, and `early > late` in the hour that is skipped when they go forward.
    """

    wall: Ints
    early: Ints
    late: Ints

    @property
    def repeated(self) -> Flags:
        return self.early < self.late

    @property
    def skipped(self) -> Flags:
        return self.early > self.late


def instants_of(stamp: datetime, zone: tzinfo, *, ends: bool = False) -> tuple[int, int, int]:
    """Return the fields of `Stamps`.

    An end just as the clocks change may be stamped by either clock.
    """
    wall = int(stamp.replace(tzinfo=UTC).timestamp())
    if stamp.tzinfo:
        return wall, int(stamp.timestamp()), int(stamp.timestamp())
    early, late = (int(stamp.replace(tzinfo=zone, fold=fold).timestamp()) for fold in (0, 1))
    if ends:
        _, before, after = instants_of(stamp - _SECOND, zone)
        early, late = min(early, before + 1), max(late, after + 1)
    return wall, early, late


class StampReader:
    """The date order is as given, else as any date in `everything` proves, else `usual_order`."""

    def __init__(
        self, zone: tzinfo, order: str, everything: Callable[[], Iterable[Cells]] = tuple
    ) -> None:
        self.zone, self.order, self.usual_order = zone, order, ""
        self._everything = everything
        self._looked_ahead = False
        self.instants = lru_cache(_REMEMBERED_STAMPS)(self._instants)

    def day(self, text: str) -> date:
        stamp = parse_stamp(text, self._order_for)
        if stamp.time() != time():
            raise Unparsed(f"{quoted(text)} has a time of day, and only a date is expected")
        if not EARLIEST_DAY <= stamp.date() <= LATEST_DAY:
            raise Unparsed(f"{quoted(text)} is outside the days {EARLIEST_DAY} to {LATEST_DAY}")
        return stamp.date()

    def stamps(self, cells: Cells, *, ends: bool = False) -> Stamps:
        """Return a stamp for each distinct value."""
        fields = np.array(cells.parsed(lambda text: self.instants(text, ends)), np.int64)
        return Stamps(*fields.reshape(-1, 3).T)

    def _instants(self, text: str, ends: bool) -> tuple[int, int, int]:
        return instants_of(parse_stamp(text, self._order_for), self.zone, ends=ends)

    def _order_for(self, text: str) -> str:
        self.order = self.order or order_shown(text) or self._look_ahead()
        # No country puts the month first in a date written with points.
        order = self.order or self.usual_order or (DAY_FIRST if "." in text[:3] else "")
        if not order:
            raise Unparsed(quoted(text), AmbiguousDate)
        return order

    def _look_ahead(self) -> str:
        if self._looked_ahead:
            return ""
        self._looked_ahead = True
        dates = (
            cells.values[place]
            for cells in self._everything()
            for place in np.flatnonzero(cells.matching(NUMERIC_DATE))
        )
        return next(filter(None, map(order_shown, dates)), "")
