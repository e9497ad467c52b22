"""Each thing that other systems follow leaves its event."""

from django.utils import timezone

from larkspur.core import jobs
from larkspur.core.jobs import runner
from larkspur.core.models import Step
from tests.clients import calling, every_result
from tests.factories import at
from tests.invoices.factories import rebilled_june
from tests.market.factories import submit, three_sites
from tests.metering.validation.test_findings import spiked
from tests.notices.factories import bakery_restated_and_noticed, complete, request
from tests.rating.factories import BAKERY


def told(*types):
    events = every_result(calling("auditor"), "/api/v1/events/")
    return [(event["type"], event["data"]) for event in events if event["type"] in types]


def test_the_feed_agrees_with_the_documents_and_tells_of_the_manifest_between(db):
    rebilled_june()
    documents = every_result(calling("auditor"), "/api/v1/invoices/")

    events = told("invoice.issued", "credit_note.issued", "manifest.published")

    assert [kind for kind, _ in events] == [
        "invoice.issued",
        "invoice.issued",
        "manifest.published",
        "credit_note.issued",
        "invoice.issued",
    ]
    for (_, data), document in zip([*events[:2], *events[3:]], documents, strict=True):
        assert data == {name: document[name] for name in data}


def test_a_notice_is_told_of_when_it_is_sent_and_when_it_is_retracted(db):
    bakery_restated_and_noticed()
    complete(request(BAKERY))

    events = told("notice.sent", "notice.retracted")
    assert [(kind, data["site"]) for kind, data in events] == [
        ("notice.sent", BAKERY),
        ("notice.retracted", BAKERY),
    ]


def test_each_submission_is_told_of(db):
    three_sites()
    submit()
    made = every_result(calling("auditor"), "/api/v1/submissions/")

    events = [data for _, data in told("submission.made")]
    assert made and sorted(events, key=lambda data: data["id"]) == [
        {name: each[name] for name in ("id", "node", "day", "revision", "snapshot")}
        for each in sorted(made, key=lambda each: each["id"])
    ]


def test_a_job_that_fails_is_told_of_once(db):
    at("2026-06-09T01:00")
    job = jobs.start("rating.take_up", by=None)
    Step.objects.update(attempts=runner.MOST_ATTEMPTS, available_at=timezone.now())

    runner.take_step("live")

    [(_, data)] = told("job.failed")
    assert (data["id"], data["kind"]) == (job.pk, "rating.take_up") and "stopped" in data["error"]


def test_a_finding_is_told_of(db):
    finding = spiked()
    [(_, data)] = told("finding.raised")
    assert (data["id"], data["meter_point"], data["holds"]) == (finding.pk, "A-M", True)
