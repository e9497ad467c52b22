"""What PostgreSQL itself refuses, whatever the program does."""

from datetime import date

import pytest
from django.db import DatabaseError, connection, transaction

from larkspur.core.models import Counter
from tariffs import operations
from tariffs.models import FACTS, CalendarDay, Customer, PriceSeries
from tariffs.models.guards import Unchecked
from tariffs.queries import horizons
from tariffs.store.rows import ensure
from tests.factories import user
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
    series = PriceSeries.objects.create(code="SPOT")
    prices = {"series_id": str(series.pk), "day": "'2026-06-01'", "prices": "''"}
    for table, row in ("seriesday", prices), ("billingcycle", WHOLE_ROWS["billingcycle"]):
        for statement in as_an_assertion(table, **row):
            connection.cursor().execute(statement)
        Counter.advance("assertion")
    connection.check_constraints()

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


def as_an_assertion(table, **columns):
    """Return the statements that add a row, with its history and assertion, as Larkspur would."""
    number = horizons.latest() + 1
    author = columns.pop("history_user_id", "NULL")
    names, values = (
        ", ".join([*columns, "assertion_id"]),
        ", ".join([*columns.values(), str(number)]),
    )
    return (
        f"""WITH new AS (INSERT INTO tariffs_{table} ({names}) VALUES ({values}) RETURNING *)
            INSERT INTO tariffs_historical{table}
                (id, {names}, history_date, history_type, history_user_id)
            SELECT id, {names}, now(), '+', {author} FROM new""",
        f"""INSERT INTO tariffs_assertion (number, asserted_at, reason, summary)
            VALUES ({number}, now(), '', '')""",
    )


ANY = {name: f"(SELECT min(id) FROM tariffs_{name})" for name in ("site", "meterpoint", "node")}
OF_A_SITE = {"site_id": ANY["site"], "first_day": "'2027-01-01'"}
WHOLE_ROWS = {
    "contract": OF_A_SITE,
    "placement": OF_A_SITE | {"node_id": ANY["node"]},
    "link": OF_A_SITE | {"meter_point_id": ANY["meterpoint"]},
    "billingcycle": OF_A_SITE | {"months": "3", "starts_on": "'2027-01-01'"},
}


@pytest.mark.parametrize(
    ("table", "keys"),
    [
        ("contract", "site plan customer"),
        ("placement", "site node"),
        ("link", "meter_point site register"),
        ("billingcycle", "site"),
    ],
)
def test_a_row_can_name_only_what_exists(table, keys):
    for key in keys.split():
        broken = as_an_assertion(table, **WHOLE_ROWS[table] | {f"{key}_id": "0"})
        assert f"The {key} of a row of tariffs_{table} does not exist" in refusal(*broken)
    assert "must be a user" in refusal(
        *as_an_assertion(table, **WHOLE_ROWS[table], history_user_id="0")
    )

    for statement in as_an_assertion(table, **WHOLE_ROWS[table]):
        connection.cursor().execute(statement)
    connection.check_constraints()
    assert not Unchecked.objects.exists()


def test_nor_can_a_change_to_it():
    changed = """
        WITH new AS (UPDATE tariffs_placement SET node_id = 0, assertion_id = %d RETURNING *)
        INSERT INTO tariffs_historicalplacement
            (id, site_id, first_day, node_id, chosen, assertion_id, history_date, history_type)
        SELECT id, site_id, first_day, node_id, chosen, assertion_id, now(), '~' FROM new"""
    _, made = as_an_assertion("placement")

    assert "The node of a row" in refusal(changed % (horizons.latest() + 1), made)


def test_what_a_row_names_keeps_its_id():
    connection.cursor().execute("INSERT INTO tariffs_register (code) VALUES ('controlled')")
    user("auditor")
    cited = [f"tariffs_{name}" for name in (*ANY, "plan", "customer", "register")]
    for table in [*cited, "core_user"]:
        assert "Cannot update" in refusal(f"UPDATE {table} SET id = -id")


def test_a_check_that_waits_for_the_commit_cannot_be_called_off():
    added = "INSERT INTO tariffs_customer (code, name, email, address) VALUES ('C', 'C', '', '')"

    assert "must match its latest history row" in refusal(added)
    assert "append-only" in refusal(added, "DELETE FROM tariffs_unchecked")
    assert "append-only" in refusal(added, "UPDATE tariffs_unchecked SET ids = '{}'")


def test_text_goes_in_bulk_as_it_is():
    names = ['a "b", {c}', "back\\slash\\", "NULL", "two\nlines", "%s 'é'"]
    rows = [(f"T{number}", name, "", "") for number, name in enumerate(names)]

    with transaction.atomic():
        ensure(Customer, rows, "name", "email", "address")
        stored = Customer.objects.filter(code__startswith="T").order_by("code")
        assert [customer.name for customer in stored] == names
        transaction.set_rollback(True)
