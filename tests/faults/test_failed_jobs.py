"""A job that keeps failing: its owner sees why where they are, and has a way out."""

import io
import re

import pytest
from django.core.management import CommandError, call_command

from billing.invoices.models import Invoice
from billing.rating.models import Undecided
from larkspur.console.management import importing
from larkspur.core import jobs
from larkspur.core.jobs import runner
from larkspur.core.models import Job
from replays.audits.models import Audit
from replays.operations.manifests import cancel_manifest
from tests.clients import browsing, calling
from tests.factories import at, user
from tests.faults import story
from tests.invoices.factories import bill
from tests.rating.factories import csv_file, rows, send, site_day
from tests.support.faults import failing

pytestmark = pytest.mark.full(after=2)

CAUSE = "OperationalError: planted fault"


@pytest.fixture(autouse=True)
def _no_pauses(db, monkeypatch, caplog):
    monkeypatch.setattr(runner, "FIRST_BACKOFF_SECONDS", 0)
    caplog.set_level("CRITICAL", runner.__name__)
    story.set_up()


def work_without_writing(table):
    """Gives the one job that this stops."""
    with failing(lambda sql: re.match(rf'(INSERT INTO|COPY) "?{table}\b', sql)):
        while any(map(runner.take_step, jobs.Queue)):
            pass
    return Job.objects.exclude(state="done").get(state="failed")


def retry_from(url, role):
    client = browsing(role)
    page = client.get(url).text
    assert CAUSE in page
    (button,) = re.findall(r'action="(/jobs/\d+/retry/[^"]*)"', page)

    assert client.post(button).url == url
    jobs.drain()

    assert CAUSE not in client.get(url).text
    assert not Job.objects.exclude(state="done").exists()


@pytest.mark.parametrize(
    ("act", "table", "role"),
    [
        (story.delivery, "rating_revision", "analyst"),
        (story.bill_run, "rating_boundary", "billing_ops"),
        (story.preview, "rating_revision", "analyst"),
        (story.notice, "notices_notice", "billing_ops"),
    ],
)
def test_failed_work_is_retried_from_its_own_page(act, table, role):
    story.play(*story.ACTS[: story.ACTS.index(act)])
    expected = story.undisturbed(act)
    for action in act():
        jobs.drain()
        made = action()
    work_without_writing(table)

    retry_from(made.get_absolute_url(), role)

    figures = story.figures()
    figures["activity"] = [row for row in figures["activity"] if row["action"] != "job.retried"]
    assert (figures, story.differences()) == (expected, [])


def test_a_failed_audit_is_retried_from_its_own_page():
    export = io.BytesIO(
        b"meter_point_id,site_id,interval_start,kwh,rate_class\nM,S,2026-06-29T08:00Z,1,PEAK"
    )
    export.name = "export.csv"
    sent = {"file": export, "plan": "FLEX", "original_horizon": 3, "current_horizon": 4}
    calling("analyst").post("/api/v1/audits/", sent, format="multipart")
    work_without_writing("audits_auditedday")

    retry_from(Audit.objects.get().get_absolute_url(), "analyst")

    assert Audit.objects.get().summary["site_days"] == 1


def test_a_failed_delivery_blocks_no_other_and_its_retry_undoes_no_later_read():
    first = next(story.delivery())()
    failed = work_without_writing("rating_revision")
    assert calling("analyst").get(f"/api/v1/jobs/{failed.pk}/").json()["error"].startswith(CAUSE)

    correction = send(rows("A-M", story.DAYS.first, kwh="2"))
    jobs.drain()
    assert Job.objects.get(pk=correction.job_id).state == "done"
    retry_from(first.get_absolute_url(), "analyst")

    assert site_day("A", story.DAYS.first).import_kwh == 96
    assert story.differences() == []


def test_importing_a_file_again_retries_its_failed_job(tmp_path, monkeypatch):
    (file := tmp_path / "reads.csv").write_bytes(csv_file(rows("A-M", story.DAYS.first)).read())
    at("2026-06-30T01:00")
    monkeypatch.setattr(importing, "sleep", lambda _: work_without_writing("rating_revision"))
    with pytest.raises(CommandError):
        call_command("import", file)
    monkeypatch.setattr(importing, "sleep", lambda _: jobs.drain())

    call_command("import", file)

    assert site_day("A", story.DAYS.first).import_kwh == 24


def test_a_manifest_whose_preview_failed_can_be_cancelled_and_then_holds_nothing():
    story.play(story.delivery, story.close)
    for action in story.preview():
        jobs.drain()
        manifest = action()
    failed = work_without_writing("rating_revision")
    assert Undecided.objects.exists()

    cancel_manifest(manifest=manifest, reason="It won't preview", by=user("analyst"))
    jobs.retry(failed, by=None)
    bill()
    jobs.drain()

    manifest.refresh_from_db()
    assert (manifest.state, Invoice.objects.count()) == ("cancelled", 1)
    assert not Undecided.objects.exists()
    assert story.differences() == []


def test_a_failed_correction_is_named_by_verify_until_it_is_retried():
    story.play(story.delivery, story.close, story.bill_run, story.preview)
    expected = story.undisturbed(story.publication)["invoices"]
    for action in story.publication():
        action()

    failed = work_without_writing("invoices_invoice")

    (difference,) = story.differences()
    assert difference.startswith("A was billed")
    assert story.figures()["unreconciled"]
    retry_from(failed.get_absolute_url(), "billing_ops")
    assert (story.figures()["invoices"], story.differences()) == (expected, [])
