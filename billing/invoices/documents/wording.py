"""The words that pages, PDFs and emails share."""

from datetime import datetime

from billing.invoices.engine.bills import Bill, Charge, Line
from billing.invoices.models import Invoice
from larkspur.core import clock
from larkspur.core.engine import halfhours
from larkspur.core.engine.halfhours import Days
from larkspur.core.engine.units import plain
from larkspur.core.engine.wording import counted
from larkspur.core.web import formats

_PER = {"kWh": "per kWh", "days": "a day", "months": "a month", "years": "a year"}


def name(document: Invoice) -> str:
    if document.is_credit_note:
        return "Credit note"
    return "Final invoice" if document.final else "Invoice"


def period(days: Days) -> str:
    if days.first == days.last:
        return formats.day(days.first)
    if days.first.replace(day=1) != days.last.replace(day=1):
        return formats.days(days)
    return f"{days.first.day} to {formats.day(days.last)}"


def quantity(line: Line) -> str:
    if line.quantity is None:
        return ""
    if line.kind == Charge.PERCENTAGE:
        return formats.money(line.quantity)
    if line.kind == Charge.MINIMUM:
        return ""
    unit = line.unit.removesuffix("s") if abs(line.quantity) == 1 else line.unit
    return f"{formats.number(line.quantity)}\N{NO-BREAK SPACE}{unit}"


def price(line: Line) -> str:
    if line.price is None or line.kind == Charge.MINIMUM:
        return ""
    if line.kind == Charge.PERCENTAGE:
        return f"{formats.number(line.price * 100)}%"
    return f"{formats.money(line.price)} {per(line)}"


def per(line: Line) -> str:
    if line.kind == Charge.DEMAND:
        return f"per kW a {line.price_per or 'month'}"
    if line.series:
        return "per kWh on average"
    return _PER.get(line.unit, "")


def in_brief(line: Line | None) -> str:
    if line is None:
        return formats.NOTHING
    if line.price is None or line.kind in (Charge.PERCENTAGE, Charge.MINIMUM):
        return formats.money(line.amount)
    return f"{quantity(line)} at {formats.money(line.price)}"


def peak_at(line: Line) -> datetime | None:
    if line.peak_day is None or line.peak_index is None:
        return None
    return halfhours.start_of(line.peak_day, line.peak_index, clock.zone())


def remark(line: Line) -> str:
    """Return how a line's quantity came about, and for demand how much of a month it is for."""
    if line.kind != Charge.DEMAND:
        return line.working or ""
    month, at = Days.month_of(line.first_day), peak_at(line)
    peak = f"Highest on {formats.instant(at)}" if at else "No half-hour was in a peak period"
    parts = [peak] if at or not line.working else []
    if line.days != month or line.price_per == "day":
        parts.append(f"{len(line.days)} of {len(month)} days")
    return ". ".join(filter(None, ["; ".join(parts), line.working]))


def tax(bill: Bill) -> str:
    rates = sorted({line.tax_rate for line in bill.lines if line.tax_rate is not None})
    if not rates:
        return "Tax"
    return "Tax at " + " and ".join(f"{plain(rate * 100):f}%" for rate in rates)


def notes(document: Invoice) -> list[str]:
    """Return what the customer must be told besides the figures."""
    if document.is_credit_note:
        return [f"This cancels invoice {document.replaces_id} in full."]
    said = []
    if document.replaces and document.replaces.customer_id == document.customer_id:
        said.append(f"This replaces invoice {document.replaces_id}, which is credited in full.")
    if document.estimated:
        said.append(
            f"This invoice rests on {counted(document.estimated_intervals, 'estimated reading')}"
            " of a half-hour. If actual readings replace them, we will send a corrected one."
        )
    if document.written_off:
        amount = formats.money(document.written_off)
        said.append(f"We undercharged you by {amount} too long ago to bill it, and wrote it off.")
    return said
