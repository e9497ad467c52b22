"""The race tests are worth having: each fails once the application takes no row locks."""

import re

import pytest
from django.db import connection
from django.db.backends.signals import connection_created

from tests.invoices import test_races as invoices
from tests.invoices.test_races import home  # noqa: F401
from tests.replays import test_races as manifests
from tests.replays.test_races import half_signed  # noqa: F401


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


@pytest.mark.parametrize(
    ("race", "fixture"),
    [
        (manifests.test_two_last_signatures_publish_once, "half_signed"),
        (manifests.test_a_cancellation_that_loses_to_the_last_signature_is_refused, "half_signed"),
        (manifests.test_a_last_signature_that_loses_to_a_cancellation_is_refused, "half_signed"),
        (invoices.test_the_second_of_two_runs_finds_nothing_to_bill, "home"),
    ],
)
def test_a_race_is_lost_without_its_locks(committed, request, race, fixture):
    start = request.getfixturevalue(fixture)
    request.getfixturevalue("no_row_locks")

    # AttributeError: what the second racer got was no refusal, and so has no code.
    with pytest.raises((AssertionError, AttributeError)):
        race(start)
