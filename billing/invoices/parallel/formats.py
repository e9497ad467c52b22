"""A sheet of another system's invoices, as people save it."""

import re
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import IO

from billing.invoices.parallel.engine import CENT, OldBill
from larkspur.core.engine.halfhours import ALL_DAYS, ONE_DAY, Days
from larkspur.core.tables import Batch, Column, Row, Table, TableOptions, UnreadableFile, read_table
from larkspur.core.tables.numbers import NO_VALUE
from larkspur.core.tables.refusals import EmptyFile, Unparsed, quoted

MOST_ROWS = 200_000
LONGEST_PERIOD_DAYS = 366
_LARGEST = 10**12
SITE, FIRST, LAST, PERIOD = "site", "first_day", "last_day", "period"
TOTAL, TAX, KWH, NUMBER = "total", "tax", "kwh", "invoice"
_OF_A_PERIOD = "(bill|billing|billed|supply|service|usage|charge|read)?(period)?"
_WITH_TAX = "(inc|incl|including|with)(gst|vat|tax)"
_SITE_HEADERS = ("site_code", "site_id", "nmi", "mpan", "icp", "meter_point", "meter_point_id")
# A total that says that it has tax beats one that doesn't say, and any beats a balance due.
_TOTAL_HEADERS = (
    *(
        f"{noun}_{word}_{tax}"
        for noun in ("total", "amount", "invoice_total", "total_amount")
        for word in ("inc", "incl", "including")
        for tax in ("gst", "vat", "tax")
    ),
    *("invoice_total", "total_amount", "invoice_amount", "bill_total", "bill_amount"),
    *("new_charges", "current_charges", "total_charges", "gross", "gross_amount", "amount"),
)
COLUMNS = [
    Column(SITE, _SITE_HEADERS, pattern="(site|premises?|supplypoint)(id|no|number|ref|code)?"),
    Column(FIRST, ("start_date",), False, rf"{_OF_A_PERIOD}(date)?(from|start|begin)(date)?"),
    Column(LAST, ("end_date",), False, rf"{_OF_A_PERIOD}(date)?(to|end|until)(date)?"),
    Column(PERIOD, ("billing_period", "bill_period", "billing_month", "month"), False),
    Column(TOTAL, _TOTAL_HEADERS, pattern=rf"(total|amount)({_WITH_TAX})?(aud|nzd|usd|eur|gbp)?"),
    Column(TAX, ("gst", "vat"), False, r"(total)?(gst|vat|tax)(amount|aud|nzd|usd|eur|gbp)?"),
    Column(
        KWH,
        ("total_kwh", "usage", "consumption"),
        False,
        r"(total|billed|import|imported|usage|consumption|energy)*kwh(used|billed|imported)?",
    ),
    Column(NUMBER, ("reference",), False, r"(invoice|bill|document)?(no|number|id|ref)"),
]
TEMPLATE = [
    [SITE, FIRST, LAST, TOTAL, TAX, KWH, NUMBER],
    ["SITE-1", "2026-06-01", "2026-06-30", "158.40", "14.40", "1440", "INV-1001"],
]
# Currency signs and codes, and the marks of a credit or a debit: 12.00 CR.
_MARKS = r"\s*(?i:(au?|nz|us)?[$€£]|aud|nzd|usd|eur|gbp|(cr|dr|kwh)$)\s*"
_CREDIT = re.compile(r".*cr", re.IGNORECASE)
_SUM = re.compile(r"(grand |sub)?totals?:?", re.IGNORECASE)
_LEFTMOST = "leftmost"
# A spreadsheet's sums are binary fractions, which may be this far from a whole cent.
_FLOAT_ERROR = Decimal("0.000001")
_RANGE = re.compile(r"\s+(?:to|-)\s+|\s*[\N{EN DASH}\N{EM DASH}]\s*")


@dataclass(frozen=True)
class OldInvoice:
    line: int
    site: str
    days: Days
    bill: OldBill
    number: str


def read_invoices(
    file: IO[bytes], options: TableOptions, *, end_excluded: bool = False
) -> tuple[list[OldInvoice], list[str]]:
    """Return the sheet's invoices, and the headers of the columns that were not read."""
    found: list[OldInvoice] = []
    with read_table(file, COLUMNS, options) as table:
        missing = [name for name in (FIRST, LAST) if not table.has(name)]
        if missing and not table.has(PERIOD):
            raise table.header.unknown(missing)
        table.also_read[_LEFTMOST] = 0
        for batch in table.batches():
            if len(found) + len(batch) > MOST_ROWS:
                raise UnreadableFile(cause=f"it has more than {MOST_ROWS:,} rows. Split it")
            figures = {n: batch.texts(n).without(_MARKS) for n in (TOTAL, TAX, KWH) if table.has(n)}
            bare = Batch(table, batch.lines, batch.columns | figures)
            for place in range(len(batch)):
                row = Row(batch, place)
                if _is_a_sum(row):
                    continue
                days = _period(row, table) if missing else _between(row, end_excluded)
                found.append(_invoice(row, Row(bare, place), days))
        if not found:
            raise EmptyFile
        return found, table.ignored_columns


def _is_a_sum(row: Row) -> bool:
    """Say whether this is a row of totals, which has no period."""
    has_period = any(map(row.has, (FIRST, LAST, PERIOD)))
    return not has_period and any(_SUM.fullmatch(row.text(name)) for name in (_LEFTMOST, SITE))


def _invoice(row: Row, bare: Row, days: Days) -> OldInvoice:
    def figure(name: str) -> Decimal:
        number = bare.decimal(name)
        if number.copy_abs() > _LARGEST:
            raise row.refusal(name, f"{quoted(row.text(name))} is too large")
        if name != KWH and abs(number - round(number, 2)) > _FLOAT_ERROR:
            raise row.refusal(name, f"{quoted(row.text(name))} has parts of a cent")
        number = round(number, 6) if name == KWH else number.quantize(CENT)
        return -abs(number) if _CREDIT.fullmatch(row.text(name)) else number

    if not row.has(SITE):
        raise row.refusal(SITE, "the value is missing")
    tax, kwh = (None if bare.text(n).lower() in NO_VALUE else figure(n) for n in (TAX, KWH))
    bill = OldBill(figure(TOTAL), tax, kwh)
    return OldInvoice(row.line, row.code(SITE)[:200], days, bill, row.text(NUMBER)[:200])


def _between(row: Row, end_excluded: bool) -> Days:
    return _checked(row, LAST, row.day(FIRST), row.day(LAST) - ONE_DAY * end_excluded)


def _period(row: Row, table: Table) -> Days:
    """Read a month, such as 2026-06 or Jun 2026, or two days with "to" between them."""
    text = row.text(PERIOD)
    for spelling in ("%Y-%m", "%m/%Y", "%b %Y", "%B %Y", "%b-%y", "%b-%Y", "%Y%m"):
        try:
            month = Days.month_of(datetime.strptime(text, spelling).date())  # noqa: DTZ007
        except (ValueError, OverflowError):
            continue
        return _checked(row, PERIOD, month.first, month.last)
    try:
        ends = [table.stamps.day(part) for part in _RANGE.split(text)]
    except Unparsed as fault:
        raise row.refusal(PERIOD, fault.cause) from None
    if len(ends) == 1 and ends[0].day == 1:  # A spreadsheet turns a month into its first day.
        ends.append(Days.month_of(ends[0]).last)
    if len(ends) != len((FIRST, LAST)):
        raise row.refusal(PERIOD, f"{quoted(text)} is neither a month nor two days")
    return _checked(row, PERIOD, *ends)


def _checked(row: Row, name: str, first: date, last: date) -> Days:
    if not (first in ALL_DAYS and last in ALL_DAYS):
        raise row.refusal(name, f"the period must lie within {ALL_DAYS}")
    if not 0 <= (last - first).days < LONGEST_PERIOD_DAYS:
        cause = f"{first} to {last} is not a period of 1 to {LONGEST_PERIOD_DAYS} days"
        raise row.refusal(name, cause)
    return Days(first, last)
