"""A list of sites to take on: a row for each meter point."""

from dataclasses import replace
from typing import IO
from unicodedata import normalize

from larkspur.core.tables import Column, Row, TableOptions, UnreadableFile, read_table
from larkspur.core.tables.refusals import EmptyFile, quoted
from tariffs.engine import remarks
from tariffs.engine.new_sites import NewCustomer, NewMeterPoint, NewSite, SiteErrors
from tariffs.formats.uploads import without_a_source

MOST_ROWS = 100_000
COLUMNS = [
    Column("site", aliases=("site_code", "site_id")),
    Column("node", aliases=("market_node",)),
    Column("plan", aliases=("plan_code",)),
    Column("first_day", aliases=("start_date",)),
    Column("meter_point", aliases=("meter_point_id", "meter_point_code")),
    Column("direction", required=False),
    Column("register", required=False),
    Column("customer", aliases=("customer_code", "customer_id"), required=False),
    Column("customer_name", aliases=("name",), required=False),
    Column("customer_email", aliases=("email",), required=False),
    Column("customer_address", aliases=("address",), required=False),
]
TEMPLATE = [
    [column.name for column in COLUMNS],
    [
        "SITE-1",
        "NODE-A",
        "FLEX",
        "2026-01-01",
        "MP-1",
        "import",
        "general",
        "C-1",
        "Example Bakery",
        "accounts@example.com",
        "1 Example Street",
    ],
    ["SITE-1", "", "", "", "MP-2", "export", "", "", "", "", ""],
]
_CUSTOMER = ("customer", "customer_name", "customer_email", "customer_address")


@without_a_source()
def read_sites(file: IO[bytes], options: TableOptions, faults: SiteErrors) -> list[NewSite]:
    """Return the sheet's sites. A row with an error is noted in `faults` and left out."""
    sites: dict[str, NewSite] = {}
    first_rows: dict[str, Row] = {}
    meters: dict[str, list[NewMeterPoint]] = {}
    with read_table(file, COLUMNS, options) as table:
        remarks.ignore_columns(table.ignored_columns)
        for count, row in enumerate(table.rows(), 1):
            if count > MOST_ROWS:
                raise UnreadableFile(cause=f"it has more than {MOST_ROWS:,} rows. Split it")
            code, where = row.text("site"), f"line {row.line}"
            with faults.at(where):
                if code in sites:
                    _require_agreement(row, first_rows[code])
                else:
                    sites[code], first_rows[code], meters[code] = _site(row, where), row, []
                direction = row.text("direction").lower() or "import"
                register = row.text("register").lower().replace(" ", "_") or "general"
                meter = NewMeterPoint(_needed(row, "meter_point"), direction, where, register)
                meters[code].append(meter)
    if not sites and not faults.count:
        raise EmptyFile
    return [replace(site, meter_points=meters[code]) for code, site in sites.items()]


def _site(row: Row, where: str) -> NewSite:
    customer = None
    if any(map(row.has, _CUSTOMER)):
        customer = NewCustomer(_needed(row, "customer"), *map(row.text, _CUSTOMER[1:]))
    code, node, plan = (_needed(row, name) for name in ("site", "node", "plan"))
    return NewSite(code, node, plan, row.day("first_day"), customer=customer, where=where)


def _needed(row: Row, name: str) -> str:
    if not row.has(name):
        raise row.refusal(name, "the value is missing")
    return row.code(name)


def _require_agreement(row: Row, first: Row) -> None:
    """Refuse a site's later row unless it repeats the first row's details or leaves them empty."""
    for name in ("node", "plan", "first_day", *_CUSTOMER):
        read = Row.day if name == "first_day" else _as_it_looks
        if row.has(name) and read(row, name) != read(first, name):
            said = quoted(first.text(name))
            raise row.refusal(name, f"line {first.line} gives {said} for the same site")


def _as_it_looks(row: Row, name: str) -> str:
    return normalize("NFKC", row.text(name))
