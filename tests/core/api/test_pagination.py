from datetime import timedelta

import pytest

from larkspur.core.models import Job
from tests.clients import calling, every_result
from tests.factories import instant

PINNED = "/api/v1/sample/pinned/"


def make_jobs(count):
    start = instant("2026-06-08")
    return Job.objects.bulk_create(
        Job(kind="ab"[number % 2], created_at=start + timedelta(microseconds=number % 3))
        for number in range(count)
    )


def test_pages_hold_each_row_once_however_many_rows_tie():
    jobs = make_jobs(2500)
    in_order = sorted(jobs, key=lambda job: (job.kind, -job.created_at.microsecond, job.id))

    results = every_result(calling("auditor"), f"{PINNED}?page_size=300")

    assert [row["id"] for row in results] == [job.id for job in in_order]


def test_the_first_page_names_its_snapshot_and_next_keeps_it():
    jobs, client = make_jobs(4), calling("auditor")
    first = client.get(f"{PINNED}?page_size=2").json()

    make_jobs(4)
    second = client.get(first["next"]).json()

    assert first["snapshot"] == second["snapshot"] == jobs[-1].id
    assert {row["id"] for row in first["results"] + second["results"]} == {job.id for job in jobs}
    assert second["next"] is None


def test_a_plain_list_pages_too():
    results = every_result(calling("auditor"), "/api/v1/sample/listed/?page_size=3")

    assert [row["id"] for row in results] == [0, 1, 2, 3]


def test_a_page_holds_at_most_a_thousand():
    make_jobs(1001)

    assert len(calling("auditor").get(f"{PINNED}?page_size={10**30}").json()["results"]) == 1000


@pytest.mark.parametrize("query", ["page_size=0", "page_size=x", "cursor=é", "active=maybe"])
def test_a_bad_parameter_is_named(query):
    answer = calling("auditor").get(f"/api/v1/jobs/?{query}")

    assert (answer.status_code, list(answer.json()["errors"])) == (400, [query.split("=")[0]])


def test_a_cursor_serves_only_its_own_list():
    make_jobs(2)
    client = calling("auditor")
    following = client.get("/api/v1/jobs/?page_size=1").json()["next"]

    assert client.get(following.replace("jobs", "users")).json()["code"] == "bad_cursor"
