from datetime import timedelta

import pytest
from django.utils import timezone
from knox.models import AuthToken
from rest_framework.test import APIClient

from tests.clients import browsing, calling

ECHO = "/api/v1/sample/echo/"


def fault(response):
    return response.status_code, response.json()["code"]


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer a b", "Bearer lark_0", "Bearer \xff\0"])
def test_without_a_valid_token_the_answer_is_401(header):
    answer = APIClient().get("/api/v1/jobs/", headers={"Authorization": header})

    assert (answer.status_code, answer["WWW-Authenticate"]) == (401, "Bearer")
    assert set(answer.json()) == {"code", "detail"}


def test_a_session_is_not_a_token():
    assert browsing("admin").get("/api/v1/jobs/").status_code == 401


def test_an_expired_token_is_refused():
    client = calling("auditor")
    AuthToken.objects.update(expiry=timezone.now() - timedelta(seconds=1))

    assert fault(client.get("/api/v1/jobs/")) == (401, "authentication_failed")


def test_the_role_is_checked_before_the_input():
    assert fault(calling("auditor").post(ECHO, {"day": "x"})) == (403, "wrong_role")
    assert fault(calling("billing_lead").post(ECHO, {"day": "x"})) == (400, "invalid")


def test_a_feed_reads_nothing_that_is_not_opened_to_it():
    assert fault(calling("feed").get("/api/v1/activity/")) == (403, "wrong_role")


def test_an_unknown_address_or_method_has_the_same_shape():
    client = calling("admin")

    assert fault(client.get("/api/v1/nowhere/")) == (404, "not_found")
    assert fault(client.get(f"/api/v1/jobs/{10**30}/")) == (404, "not_found")
    assert fault(client.get("/api/v1/jobs/?q=%00")) == (400, "bad_request")
    assert fault(client.delete("/api/v1/jobs/")) == (405, "method_not_allowed")
    assert fault(client.generic("QUERY", "/api/v1/jobs/")) == (405, "method_not_allowed")
    assert fault(client.post("/api/v1/users")) == (404, "not_found")


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"{", "bad_json"),
        (b"\xff\xfe\xff", "bad_json"),
        (b'{"price": NaN}', "bad_json"),
        (b'{"price": 1e99999999999999999999}', "bad_json"),
        (b"[" * 100_000, "bad_json"),
        (b"[]", "invalid"),
        (b"null", "invalid"),
        (b'{"meter_point\\ud800": 1}', "invalid"),
    ],
    ids=range(8),
)
def test_a_body_that_is_not_a_json_object_is_refused(body, code):
    answer = calling("billing_ops").post(ECHO, body, content_type="application/json")

    assert fault(answer) == (400, code)


def test_a_body_may_hold_a_whole_book_of_sites_but_no_more_than_the_limit():
    def post(megabytes):
        body = b" " * megabytes * 2**20 + b"{}"
        return calling("billing_ops").post(ECHO, body, content_type="application/json")

    assert post(20).status_code == 200
    assert fault(post(64)) == (400, "too_large")


def test_each_fault_is_named_by_its_path():
    answer = calling("billing_ops").post(ECHO, {"end": 1, "meter_points": ["2026-06-08", "x"]})

    assert answer.json() == {
        "code": "invalid",
        "detail": "end: Send a time on the hour or half-hour, from 00:00 to 24:00. "
        "See `errors` for 1 more.",
        "errors": {
            "end": ["Send a time on the hour or half-hour, from 00:00 to 24:00."],
            "meter_points.1": ["Send a day such as 2026-06-08."],
        },
    }


def test_a_misspelt_field_is_not_ignored():
    answer = calling("billing_ops").post(ECHO, {"meter_point": ["2026-06-08"]})

    assert answer.json()["errors"] == {
        "meter_point": ["Unknown field. Did you mean `meter_points`?"]
    }


def test_a_fault_of_ours_is_json_too():
    client = browsing("admin")
    client.raise_request_exception = False

    assert fault(client.get("/api/v1/sample/failing/bug/")) == (500, "server_error")
