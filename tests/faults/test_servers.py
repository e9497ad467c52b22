"""The story on real workers and the real timer, while the servers around them fail.

Every message is sent twice throughout. Nobody helps: the test never sweeps or retries.
"""

import signal
from contextlib import contextmanager

import psycopg
import pytest
from celery import current_app
from django.db import connection

from larkspur.console.monitoring import worker_heartbeat
from larkspur.core.models import Job
from larkspur.core.outbox.models import Mail, Outage
from larkspur.runtime import services
from larkspur.runtime.children import wait_until
from tests.faults import story
from tests.support.faults import twice
from tests.support.mail import MailServer
from tests.support.processes import show_log
from tests.support.races import someone_waits_for_a_lock

A_MINUTE = 60


@pytest.fixture
def mail_server():
    server = MailServer()
    yield server
    if server.controller:
        server.stop()


@pytest.fixture
def worker_env(mail_server):
    return {
        "DJANGO_SETTINGS_MODULE": "tests.faults.settings",
        "EMAIL_URL": f"smtp://127.0.0.1:{mail_server.port}",
    }


@pytest.fixture
def expected(committed):
    story.set_up()
    return story.undisturbed(*story.ACTS)


@pytest.fixture
def timer(expected, workers, data_folder, monkeypatch):
    monkeypatch.setattr(current_app, "send_task", twice(current_app.send_task))
    beat = services.beat(data_folder, workers.env)
    beat.start()
    assert wait_until(lambda: all(worker_heartbeat.served_queues().values()), 5 * A_MINUTE)
    yield beat
    beat.kill()
    show_log(beat)


@contextmanager
def caught_writing(table, action, url):
    """Starts the action's job, and holds a worker in mid-step, at its first write to the table."""
    holder = psycopg.connect(url)
    try:
        holder.execute(f"LOCK TABLE {table} IN SHARE MODE")
        action()
        assert wait_until(someone_waits_for_a_lock, A_MINUTE)
        yield
    finally:
        holder.close()


def work_resumes():
    unfinished = Job.objects.exclude(state="done").values_list("title", "state", "error")
    assert wait_until(lambda: not unfinished.exists(), A_MINUTE), list(unfinished)
    assert story.differences() == []


def finish(*acts):
    for act in acts:
        for action in act:
            action()
            work_resumes()


@pytest.mark.full
def test_the_figures_are_those_of_an_undisturbed_run(
    expected, timer, workers, committed, postgres, redis_server, mail_server
):
    # The workers are killed in mid-statement, and then Redis forgets every message.
    with caught_writing("rating_revision", next(story.delivery()), committed):
        workers.kill()
        assert wait_until(lambda: not someone_waits_for_a_lock(), A_MINUTE)
    worker_heartbeat.client().flushall()
    workers.start()
    work_resumes()

    # PostgreSQL is restarted in mid-close.
    closing = story.close()
    with caught_writing("rating_snapshot", next(closing), committed):
        postgres.stop()
    postgres.start()
    connection.close()
    work_resumes()
    finish(closing)

    # It is killed once the invoice is numbered, and the mail server is down.
    with caught_writing("rating_boundary", next(story.bill_run()), committed):
        postgres.kill()
        postgres.start()
    connection.close()
    assert wait_until(Outage.objects.exists, A_MINUTE)
    assert list(Mail.objects.values_list("kind", "state")) == [("invoice", "queued")]
    mail_server.start()
    work_resumes()

    # The late reads are accepted while Redis is down.
    previewing = story.preview()
    redis_server.kill()
    try:
        assert next(previewing)().state == "received"
    finally:
        redis_server.start()
    work_resumes()

    finish(previewing, story.publication(), story.notice(), story.retraction())

    assert story.figures() == expected
    subjects = sorted(message["Subject"] for _, message in mail_server.received)
    assert subjects == sorted(Mail.objects.values_list("subject", flat=True))


def test_a_delivery_is_accepted_while_redis_hangs(committed, redis_server, caplog):
    story.set_up()
    redis_server.process.send_signal(signal.SIGSTOP)
    try:
        delivery = next(story.delivery())()
    finally:
        redis_server.process.send_signal(signal.SIGCONT)

    assert delivery.job.state == "queued"
    assert "Redis is unreachable" in caplog.text
