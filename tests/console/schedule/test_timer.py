"""The schedule in production: on real time, real workers, and the timer's message."""

from datetime import timedelta
from itertools import pairwise

import pytest
from celery import current_app
from django.conf import settings
from django.db import connection, transaction

from billing.market.models import Submission
from larkspur.console.schedule import operations, queries
from larkspur.core import clock
from larkspur.core.models import Installation
from larkspur.runtime.children import wait_until
from tests.clients import calling
from tests.rating.factories import deliver, rows
from tests.tariffs.factories import flex, site


@pytest.fixture
def production(committed):
    with transaction.atomic():
        connection.cursor().execute("SET LOCAL session_replication_role = replica")
        Installation.objects.update(sandbox=False, clock=None)
    clock.forget()
    first_day = clock.today() - timedelta(days=4)
    flex(first_day, clock.today())
    site("A", first_day=first_day)
    deliver(rows("A-M", first_day, first_day + timedelta(days=2)))
    operations.set_go_live(go_live=first_day, by=None)
    return first_day


def test_missed_days_are_caught_up_in_order_and_once_however_many_timers_run(production, workers):
    timer = settings.CELERY_BEAT_SCHEDULE["schedule"]
    assert queries.seconds_behind() > 2 * 86400

    for _ in range(8):
        current_app.send_task(timer["task"], **timer["options"])
    assert wait_until(queries.RUNS.exists, 120)
    workers.wait()

    runs = list(queries.RUNS.exclude(job=None).reverse())
    assert all(a.job.finished_at <= b.job.created_at for a, b in pairwise(runs))
    closes = [run.due.yesterday for run in runs if run.duty == "close"]
    assert closes[:3] == [production + timedelta(days=n) for n in range(3)]
    sent = Submission.objects.order_by("id").values_list("day", "revision", "net_micro_kwh")
    assert list(sent[:3]) == [(day, 1, 24_000_000) for day in closes[:3]]
    moved = calling("admin").put("/api/v1/clock/", {"now": "2090-01-01T00:00Z"})
    assert moved.json()["code"] == "not_a_sandbox"
