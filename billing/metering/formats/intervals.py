"""The one form into which every format is read: a row of arrays per value in the file."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from billing.metering.formats.meters import EXPORT
from larkspur.core.engine.columns import Columns
from larkspur.core.engine.halfhours import Codes, Flags, Ints
from larkspur.core.tables.numbers import Amounts

# Where a file gives one interval twice, the higher grade wins.
ABSENT, ESTIMATED, ACTUAL, SUBSTITUTE, FINAL = range(5)
NEGATIVE = -1
UNKNOWN_LENGTH = 0


@dataclass(frozen=True, eq=False)
class Intervals(Columns):
    """`stamp` is in seconds since 1970, and `micros` and `rest` are as in `Amounts`.

    A higher `version` of a half-hour replaces a lower one.
    """

    meter: Ints
    stamp: Ints
    seconds: Ints
    micros: Ints
    rest: Ints
    grade: Codes
    version: Ints
    line: Ints

    @classmethod
    def of(cls, amounts: Amounts, *, grade: Any, **others: Any) -> Self:
        """Build rows from keywords that are each an array, or one number for all rows."""
        grade = np.asarray(grade, np.uint8) * amounts.present
        columns = {"version": 0, "seconds": UNKNOWN_LENGTH, **others}
        return cls(
            micros=np.where(amounts.negative, NEGATIVE, amounts.micros),
            rest=amounts.rest,
            grade=grade,
            **{name: np.broadcast_to(value, len(amounts)) for name, value in columns.items()},
        )


def run_starts(*columns: Ints | Codes) -> Flags:
    """Return which rows differ from the one before in any of these columns."""
    starts = np.zeros(len(columns[0]), bool)
    starts[:1] = True
    for column in columns:
        starts[1:] |= column[1:] != column[:-1]
    return starts


def per_run(reduce: np.ufunc, values: Any, starts: Flags) -> Any:
    """Return one result for each run of rows."""
    return reduce.reduceat(values, np.flatnonzero(starts))


def run_numbers(starts: Flags) -> Ints:
    return np.cumsum(starts) - 1


def one_side(amounts: Amounts, net_side: str) -> Amounts:
    """Return the import or the export in signed net values, or the amounts as they are."""
    return amounts.of_sign(negative=net_side == EXPORT) if net_side else amounts
