"""What PostgreSQL itself refuses, whatever the program does."""

from datetime import date

import pytest
from django.db import DatabaseError, connection, transaction

from tariffs import operations
from tariffs.models import FACTS, CalendarDay, Customer
from tariffs.queries import horizons
from tests.tariffs.factories import SETUP, exception, flex, site

LIVE = [model._meta.db_table for model in (*FACTS, Customer)]
HISTORY = [model.history.model._meta.db_table for model in (*FACTS, Customer)]
JUNE_8 = "day = '2026-06-08'"
COPY_A_VERSION = f"""
    INSERT INTO tariffs_historicalcalendarday
        (id, calendar_id, day, regular, exceptions, history_date, history_type, assertion_id)
    SELECT id, calendar_id, day, repeat('P', 48), exceptions, now(), '~', %d
    FROM tariffs_calendarday WHERE {JUNE_8}"""


@pytest.fixture(autouse=True)
def _reference_data(db):
    flex("2026-06-01", "2026-06-10")
    site("S", first_day="2026-06-01")
    exception()
    connection.check_constraints()


def refusal(*statements):
    """The error at commit; the test's own transaction never commits, so it asks for the checks."""
    with pytest.raises(DatabaseError) as error, transaction.atomic(), connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
        connection.check_constraints()
    return str(error.value)


@pytest.mark.parametrize(
    "statement",
    [
        f"UPDATE tariffs_calendarday SET regular = repeat('P', 48) WHERE {JUNE_8}",
        "UPDATE tariffs_calendarday SET exceptions = repeat('.', 48), assertion_id = 1",
        f"UPDATE tariffs_calendarday SET id = 0 WHERE {JUNE_8}",
        f"DELETE FROM tariffs_calendarday WHERE {JUNE_8}",
        """INSERT INTO tariffs_calendarday (calendar_id, day, regular, exceptions, assertion_id)
           SELECT calendar_id, day + 100, regular, exceptions, 1 FROM tariffs_calendarday""",
        "UPDATE tariffs_planterms SET price_peak = price_peak + 0.00000001",
        "UPDATE tariffs_contract SET customer_id = NULL",
        "UPDATE tariffs_placement SET first_day = first_day + 1",
        "DELETE FROM tariffs_link",
        "UPDATE tariffs_customer SET name = 'Another'",
    ],
    ids=lambda statement: " ".join(statement.split()[:4]),
)  # fmt: skip
def test_a_live_row_cannot_change_without_history(statement):
    assert "must match its latest history row" in refusal(statement)


def test_history_and_assertions_never_change():
    for table in [*HISTORY, "tariffs_assertion"]:
        column = "number" if table == "tariffs_assertion" else "id"
        assert "append-only" in refusal(f"UPDATE {table} SET {column} = {column}")
        assert "append-only" in refusal(f"DELETE FROM {table}")
    for table in [*HISTORY, *LIVE, "tariffs_assertion", "tariffs_site"]:
        assert "Cannot truncate" in refusal(f"TRUNCATE {table} CASCADE")


def test_nothing_can_be_added_to_an_assertion_that_was_made():
    assert "only be added by a new assertion" in refusal(COPY_A_VERSION % horizons.latest())


def test_a_version_cannot_lie_in_wait_for_the_next_assertion():
    assert "belongs to no assertion" in refusal(COPY_A_VERSION % (horizons.latest() + 1))


def test_a_version_must_match_its_live_row_too():
    made = """INSERT INTO tariffs_assertion (number, asserted_at, reason, summary)
              VALUES (6, now(), '', '')"""
    assert "must match its latest history row" in refusal(COPY_A_VERSION % 6, made)


def test_what_history_names_is_never_deleted_and_keeps_its_direction():
    for table in ("site", "node", "meterpoint", "customer", "plan", "calendar"):
        assert "Cannot delete" in refusal(f"DELETE FROM tariffs_{table}")
    assert "Cannot update" in refusal("UPDATE tariffs_meterpoint SET direction = 'export'")


def test_an_update_in_place_fails_at_a_real_commit(committed):
    with pytest.raises(DatabaseError, match="must match its latest history row"):
        CalendarDay.objects.filter(day=date(2026, 6, 8)).update(regular="P" * 48)

    operations.update_customer(customer="C-S", name="Renamed", **SETUP)
    assert Customer.history.count() == 2


def test_guards_find_the_setting_whose_absence_makes_a_large_commit_quadratic():
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_setting('pgtrigger.ignore', true)")
        assert cursor.fetchone() == ("{}",)
