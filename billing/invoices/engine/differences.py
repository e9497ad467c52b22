"""How a bill differs from the one that it replaces."""

from dataclasses import dataclass
from decimal import Decimal

from billing.invoices.engine.bills import ZERO, Bill, Charge, Line

_REREAD = "Readings have been corrected."


@dataclass(frozen=True)
class LineChange:
    """A line that was altered, added or dropped."""

    before: Line | None
    after: Line | None

    @property
    def line(self) -> Line:
        line = self.after or self.before
        assert line
        return line

    @property
    def difference(self) -> Decimal:
        before, after = (line.amount if line else ZERO for line in (self.before, self.after))
        return after - before


def between(before: Bill, after: Bill) -> list[LineChange]:
    old, new = (
        {(x.first_day, x.charge_key, x.step, x.adjustment): x for x in bill.lines}
        for bill in (before, after)
    )
    same = {key for key in old.keys() & new.keys() if old[key].substance == new[key].substance}
    return [LineChange(old.get(key), new.get(key)) for key in new | old if key not in same]


def reasons(
    before: Bill,
    after: Bill,
    *,
    reclassed: bool,
    reweighted: bool = False,
    relinked: bool = False,
    reread: bool = False,
    recharged: bool = False,
) -> list[str]:
    """Say why in words for the customer. The flags tell what changed beneath the lines."""
    old, new = _prices(before), _prices(after)
    repriced = any(old[key] != new[key] for key in old.keys() & new.keys())
    repriced |= recharged
    estimates = after.estimated_intervals - before.estimated_intervals
    same_days = before.days == after.days
    found = {
        "The days that you are billed for have changed.": not same_days,
        "Your plan or its prices have been corrected.": repriced,
        "Actual readings have replaced estimates.": same_days and estimates < 0,
        "The rate periods of some hours have been corrected.": reclassed,
        "Your plan's demand multipliers have been corrected.": reweighted
        and _demands(before) != _demands(after),
        "The meters that count towards your site have been corrected.": relinked,
        "Published half-hourly prices have been revised.": not (repriced or reread or relinked)
        and _series_was_revised(before, after),
        "An earlier month's demand, which sets the least that you pay for, has been corrected.": (
            not repriced and _ratchet_has_moved(before, after)
        ),
        _REREAD: reread,
    }
    return [reason for reason, applies in found.items() if applies] or [_REREAD]


def _demands(bill: Bill) -> list[Decimal | None]:
    return [line.quantity for line in bill.lines if line.kind == Charge.DEMAND]


def _stated_price(line: Line) -> Decimal | None:
    """Return the price in the plan. That of a series or a top-up is worked out from the usage."""
    return None if line.series or line.kind == Charge.MINIMUM else line.price


def _series_was_revised(before: Bill, after: Bill) -> bool:
    pairs = ((each.before, each.after) for each in between(before, after))
    return any(old and new and new.series and old.quantity == new.quantity for old, new in pairs)


def _ratchet_has_moved(before: Bill, after: Bill) -> bool:
    """Say whether a demand has changed that is, or was, set by a peak in an earlier month."""
    changes = (c for c in between(before, after) if c.before and c.after)
    resized = (c for c in changes if c.before and c.before.quantity != c.line.quantity)
    lines = (line for change in resized for line in (change.before, change.after) if line)
    return any(line.peak_day and line.peak_day < line.first_day.replace(day=1) for line in lines)


def _prices(bill: Bill) -> dict[object, object]:
    return {
        (day, line.charge_key, line.step): (line.plan, _stated_price(line), line.tax_rate)
        for line in bill.charges
        for day in line.days
    }
