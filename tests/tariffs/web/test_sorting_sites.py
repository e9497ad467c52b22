from datetime import date

import pytest

from tariffs import operations
from tests.clients import browsing, csv_rows
from tests.factories import at
from tests.tariffs.factories import SETUP, flex, site


@pytest.mark.parametrize(
    ("sort", "expected"),
    [("node", "CAB"), ("-node", "BAC"), ("plan", "ACB"), ("-customer", "BCA")],
)
def test_each_site_is_sorted_once_by_what_applies_today(db, sort, expected):
    at("2026-06-15")
    flex()
    site("A")
    site("B", first_day="2026-07-01")  # Not supplied yet, so it has no plan, customer or node.
    site("C")
    for day, node in ("2026-06-10", "N3"), ("2026-06-20", "N0"):
        operations.set_node(site="A", node=node, first_day=date.fromisoformat(day), **SETUP)
    operations.end_supply(site="C", last_day=date(2026, 6, 30), **SETUP)

    rows = csv_rows(browsing("auditor").get(f"/sites/?sort={sort}&export=csv"))

    assert "".join(code for code, *_ in rows[1:]) == expected
