"""Clients differ in how they write the same request. Whatever has one meaning is accepted."""

import pytest

from billing.notices.models import Notice
from tests.clients import calling
from tests.notices.factories import run, sites_with_peaks
from tests.tariffs.factories import plan

pytestmark = pytest.mark.django_db


def test_json_that_is_labelled_as_a_form_is_read_and_a_dry_run_stays_one():
    ops, form = calling("billing_ops"), "application/x-www-form-urlencoded"

    for body in ('{"dry_run": true}', "dry_run=true"):
        made = ops.post("/api/v1/eligibility-runs/", body, content_type=form).json()

        assert ops.get(f"/api/v1/eligibility-runs/{made['id']}/").json()["dry_run"] is True


def test_null_stands_for_an_optional_field_that_is_left_out_but_not_for_a_required_one():
    analyst = calling("analyst")

    made = analyst.post("/api/v1/sources/", {"code": "gridpost", "allowed_lateness_hours": None})
    refused = analyst.post("/api/v1/sources/", {"code": None})

    assert made.json()["allowed_lateness_hours"] == "6"
    assert list(refused.json()["errors"]) == ["code"]


def test_a_threshold_that_names_no_plan_says_so_and_moves_nobody():
    sites_with_peaks(A="12")

    assertion = plan("FLEX", "2026-07-01", moves_to=None)
    watched = run()

    assert assertion.summary.endswith("with a threshold that moves no site")
    assert watched.job.steps.filter(state="failed").count() == Notice.objects.count() == 0
    plan("FLEX", "2026-07-01")
    assert [finding.outcome for finding in run().findings.all()] == ["notice"]


def test_a_filter_takes_one_for_true_and_zero_for_false():
    ops = calling("billing_ops")

    job = ops.post("/api/v1/eligibility-runs/").json()["job"]

    assert [found["id"] for found in ops.get("/api/v1/jobs/?active=1").json()["results"]] == [job]
    assert ops.get("/api/v1/jobs/?active=0").json()["results"] == []
