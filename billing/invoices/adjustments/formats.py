"""A sheet of adjustments, with a row for each."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal, InvalidOperation
from typing import IO

from larkspur.core.tables import Column, Row, TableOptions, UnreadableFile, read_table
from larkspur.core.tables.refusals import EmptyFile, quoted
from tariffs.formats.uploads import without_a_source

MOST_ROWS = 10_000
COLUMNS = [
    Column("site", aliases=("site_code", "site_id")),
    Column("day", aliases=("date",)),
    Column("amount"),
    Column("tax_rate"),
    Column("description"),
    Column("customer", aliases=("customer_code", "customer_id"), required=False),
    Column("monthly", required=False),
    Column("last_day", required=False),
    Column("reason", required=False),
]
_ANSWERS = dict.fromkeys(("yes", "y", "true", "1"), True) | dict.fromkeys(
    ("", "no", "n", "false", "0"), False
)


@dataclass(frozen=True)
class Entry:
    """An adjustment as it was given. Without a `customer`, it is for whoever has the site."""

    site: str
    day: date
    amount: Decimal
    tax_rate: Decimal
    description: str
    reason: str = ""
    customer: str = ""
    monthly: bool = False
    last_day: date | None = None


@without_a_source()
def read_entries(file: IO[bytes], options: TableOptions) -> tuple[dict[int, Entry], list[str]]:
    """Return the entries by line, and the columns that were not used."""
    entries: dict[int, Entry] = {}
    with read_table(file, COLUMNS, options) as table:
        for row in table.rows():
            if len(entries) == MOST_ROWS:
                raise UnreadableFile(cause=f"it has more than {MOST_ROWS:,} rows. Split it")
            entries[row.line] = _entry(row)
        ignored = table.ignored_columns
    if not entries:
        raise EmptyFile
    return entries, ignored


def _entry(row: Row) -> Entry:
    if (monthly := _ANSWERS.get(row.text("monthly").lower())) is None:
        raise row.refusal("monthly", f"{quoted(row.text('monthly'))} is neither yes nor no")
    return Entry(
        site=row.code("site"),
        day=row.day("day"),
        amount=row.decimal("amount"),
        tax_rate=_rate(row),
        description=row.text("description"),
        reason=row.text("reason"),
        customer=row.code("customer"),
        monthly=monthly,
        last_day=row.day("last_day") if row.has("last_day") else None,
    )


def _rate(row: Row) -> Decimal:
    """Return the tax rate, which a spreadsheet may have written as a percentage."""
    if not (text := row.text("tax_rate")).endswith("%"):
        return row.decimal("tax_rate")
    try:
        return Decimal(text[:-1].strip().replace(",", ".")) / 100
    except InvalidOperation:
        raise row.refusal("tax_rate", f"{quoted(text)} is not a percentage") from None
