"""A list of sites to take on: a row for each meter point, and one for each further contract."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import IO
from unicodedata import normalize

from larkspur.core.tables import Column, Row, TableOptions, UnreadableFile, read_table
from larkspur.core.tables.refusals import EmptyFile, quoted
from tariffs.engine import remarks
from tariffs.engine.cycles import NewCycle
from tariffs.engine.new_sites import NewContract, NewCustomer, NewMeterPoint, NewSite, SiteErrors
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
    Column("customer_address", aliases=("address", "postal_address"), required=False),
    Column("supply_address", aliases=("site_address",), required=False),
    Column("bills_from", required=False),
    Column("cycle_months", aliases=("billing_cycle_months",), required=False),
    Column("cycle_starts_on", aliases=("billing_cycle_starts_on",), required=False),
]
_EXAMPLES = [
    {
        "site": "SITE-1",
        "node": "NODE-A",
        "plan": "FLEX",
        "first_day": "2026-01-01",
        "meter_point": "MP-1",
        "direction": "import",
        "register": "general",
        "customer": "C-1",
        "customer_name": "Example Bakery",
        "customer_email": "accounts@example.com",
        "customer_address": "PO Box 1",
        "supply_address": "1 Example Street",
    },
    {"site": "SITE-1", "meter_point": "MP-2", "direction": "export"},
]
TEMPLATE = [
    [column.name for column in COLUMNS],
    *([example.get(column.name, "") for column in COLUMNS] for example in _EXAMPLES),
]
_CUSTOMER = ("customer", "customer_name", "customer_email", "customer_address")
_OF_THE_SITE = ("node", "supply_address", "bills_from", "cycle_months", "cycle_starts_on")
_VACANT = "vacant"


@dataclass
class _Listed:
    """A site, with what its rows have given so far."""

    site: NewSite
    first_row: Row
    meters: list[NewMeterPoint] = field(default_factory=list)
    contracts: dict[date, tuple[Row, NewContract]] = field(default_factory=dict)

    def add(self, row: Row, where: str) -> None:
        """Take a later row. One with another first day and no new meter point is a contract."""
        _require_agreement(row, self.first_row, _OF_THE_SITE)
        day = row.day("first_day") if row.has("first_day") else self.site.first_day
        is_new_meter = row.text("meter_point") not in ("", *(m.code for m in self.meters))
        if day == self.site.first_day or is_new_meter:
            _require_agreement(row, self.first_row, ("plan", "first_day", *_CUSTOMER))
            self.meters.append(_meter_point(row, where))
        elif day in self.contracts:
            _require_agreement(row, self.contracts[day][0], ("plan", *_CUSTOMER))
        else:
            is_vacant = row.text("customer").casefold() == _VACANT and not row.has("customer_name")
            customer = None if is_vacant else _customer(row) or self.site.customer
            plan = row.code("plan") or self.site.plan
            self.contracts[day] = row, NewContract(plan, day, customer, where)

    def whole(self) -> NewSite:
        contracts = [contract for _, contract in self.contracts.values()]
        return replace(self.site, meter_points=self.meters, other_contracts=contracts)


@without_a_source()
def read_sites(file: IO[bytes], options: TableOptions, faults: SiteErrors) -> list[NewSite]:
    """Return the sheet's sites. A row with an error is noted in `faults` and left out."""
    sites: dict[str, _Listed] = {}
    with read_table(file, COLUMNS, options) as table:
        remarks.ignore_columns(table.ignored_columns)
        for count, row in enumerate(table.rows(), 1):
            if count > MOST_ROWS:
                raise UnreadableFile(cause=f"it has more than {MOST_ROWS:,} rows. Split it")
            code, where = row.text("site"), f"line {row.line}"
            with faults.at(where):
                if code in sites:
                    sites[code].add(row, where)
                else:
                    sites[code] = _Listed(_site(row, where), row)
                    sites[code].meters.append(_meter_point(row, where))
    if not sites and not faults.count:
        raise EmptyFile
    return [each.whole() for each in sites.values()]


def _site(row: Row, where: str) -> NewSite:
    customer = _customer(row)
    code, node, plan = (_needed(row, name) for name in ("site", "node", "plan"))
    return NewSite(
        code,
        node,
        plan,
        row.day("first_day"),
        customer=customer,
        where=where,
        address=row.text("supply_address"),
        bills_from=row.day("bills_from") if row.has("bills_from") else None,
        billing_cycle=_cycle(row),
    )


def _customer(row: Row) -> NewCustomer | None:
    if not any(map(row.has, _CUSTOMER)):
        return None
    return NewCustomer(_needed(row, "customer"), *map(row.text, _CUSTOMER[1:]))


def _cycle(row: Row) -> NewCycle | None:
    if not (row.has("cycle_months") or row.has("cycle_starts_on")):
        return None
    months = row.integer("cycle_months") if row.has("cycle_months") else 1
    text = row.text("cycle_starts_on") or "1"
    is_day_of_month = text.isdecimal() and len(text) <= len("31")
    return NewCycle(months, int(text) if is_day_of_month else row.day("cycle_starts_on"))


def _meter_point(row: Row, where: str) -> NewMeterPoint:
    direction = row.text("direction").lower() or "import"
    register = row.text("register").lower().replace(" ", "_") or "general"
    return NewMeterPoint(_needed(row, "meter_point"), direction, where, register)


def _needed(row: Row, name: str) -> str:
    if not row.has(name):
        raise row.refusal(name, "the value is missing")
    return row.code(name)


def _require_agreement(row: Row, first: Row, names: tuple[str, ...]) -> None:
    """Refuse a later row unless it repeats these details of an earlier one or leaves them empty."""
    for name in names:
        read = Row.day if name in ("first_day", "bills_from") else _as_it_looks
        if row.has(name) and (not first.has(name) or read(row, name) != read(first, name)):
            said = quoted(first.text(name))
            raise row.refusal(name, f"line {first.line} gives {said} for the same site")


def _as_it_looks(row: Row, name: str) -> str:
    return normalize("NFKC", row.text(name))
