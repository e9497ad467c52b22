"""Jobs and the activity log, as pages and as routes."""

import pytest

from larkspur.core import activity, jobs
from larkspur.core.models import Job, Step
from tests import factories
from tests.clients import browsing, calling, every_result

pytestmark = pytest.mark.django_db

IDLE = jobs.JobKind("test.idle", "Do nothing", lambda job: None)


@pytest.fixture
def failed():
    job = jobs.start(IDLE, by=None)
    Step.objects.update(state="failed")
    Job.objects.update(state="failed", error="No calendar for <8 June>.")
    return job


def test_active_jobs_are_listed_until_they_end():
    client, job = calling("auditor"), jobs.start(IDLE, by=None)
    assert [row["id"] for row in every_result(client, "/api/v1/jobs/?active=true")] == [job.id]

    jobs.drain()

    answer = client.get(f"/api/v1/jobs/{job.id}/").json()
    assert [answer[key] for key in ("state", "done", "total", "error")] == ["done", 1, 1, None]
    assert every_result(client, "/api/v1/jobs/?active=true") == []


def test_a_feed_sees_only_the_jobs_that_it_started():
    own, other = jobs.start(IDLE, by=factories.user("feed")), jobs.start(IDLE, by=None)
    feed = calling("feed")

    assert [row["id"] for row in every_result(feed, "/api/v1/jobs/")] == [own.id]
    assert feed.get(f"/api/v1/jobs/{own.id}/").status_code == 200
    assert feed.get(f"/api/v1/jobs/{other.id}/").status_code == 404
    assert feed.post(f"/api/v1/jobs/{own.id}/retry/").status_code == 403


def test_a_failed_job_shows_its_cause_and_is_retried_from_its_page(failed):
    client = browsing("analyst")
    assert "No calendar for &lt;8 June&gt;." in client.get(f"/jobs/{failed.id}/").text

    page = client.post(f"/jobs/{failed.id}/retry/", follow=True)

    assert "<strong>analyst</strong> retried job" in page.text
    assert Job.objects.get().state == "queued"


def test_a_job_is_retried_once_through_the_api(failed):
    client, url = calling("admin"), f"/api/v1/jobs/{failed.id}/retry/"

    first, second = client.post(url), client.post(url)

    assert (first.status_code, first.json()) == (202, {"job": failed.id})
    assert (second.status_code, second.json()["code"]) == (409, "job_has_not_failed")


def test_the_log_is_filtered_by_whole_days_by_author_and_by_subject():
    client, analyst = calling("auditor"), factories.user("analyst")
    for moment in ("06-07T23:59", "06-08T00:00", "06-08T23:59", "06-09T00:00"):
        factories.at(f"2026-{moment}")
        activity.log("noted", moment, by=analyst, subject=analyst if "07" in moment else None)

    def texts(query):
        return [row["text"] for row in every_result(client, f"/api/v1/activity/?{query}")]

    assert texts("actor=Analyst&first_day=2026-06-08&last_day=2026-06-08") == [
        "06-08T23:59",
        "06-08T00:00",
    ]
    assert texts(f"subject=core.user:{analyst.id}") == ["06-07T23:59"]
