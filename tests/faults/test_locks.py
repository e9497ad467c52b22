"""The race tests are worth having: each fails once the application takes no row locks."""

import re

import pytest
from django.db import DatabaseError, connection
from django.db.backends.signals import connection_created

from tests.invoices.operations import test_races
from tests.invoices.operations.test_races import home  # noqa: F401
from tests.replays import test_races as manifests
from tests.replays.test_races import half_signed  # noqa: F401
from tests.support import races


@pytest.fixture
def no_row_locks():
    """For the connections that a race opens."""

    def unlocked(execute, sql, *rest):
        return execute(re.sub(r'FOR (NO KEY )?UPDATE( OF "\w+")?', "", sql), *rest)

    def on_connecting(**_):
        connection.execute_wrappers.append(unlocked)

    connection_created.connect(on_connecting)
    yield
    connection_created.disconnect(on_connecting)


DECIDED = "Cannot update rows from replays_manifest"


@pytest.mark.parametrize(
    ("test", "fixture", "guard"),
    [
        (manifests.test_two_last_signatures_publish_once, "half_signed", "unique constraint"),
        (
            manifests.test_a_cancellation_that_loses_to_the_last_signature_is_refused,
            "half_signed",
            DECIDED,
        ),
        (
            manifests.test_a_last_signature_that_loses_to_a_cancellation_is_refused,
            "half_signed",
            DECIDED,
        ),
        (test_races.test_the_second_of_two_runs_finds_nothing_to_bill, "home", "billed_once"),
    ],
)
def test_a_race_is_lost_without_its_locks(committed, request, monkeypatch, test, fixture, guard):
    """The second racer then acts on what it read too early, and only the database stops it."""
    start = request.getfixturevalue(fixture)
    request.getfixturevalue("no_row_locks")

    def race_and_raise(first, second):
        outcome = races.race(first, second)
        raise outcome if isinstance(outcome, Exception) else AssertionError(f"It gave {outcome}.")

    monkeypatch.setitem(test.__globals__, "race", race_and_raise)

    with pytest.raises(DatabaseError, match=guard):
        test(start)
