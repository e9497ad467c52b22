"""Whatever is wrong with a request, the answer names it and nothing is saved."""

import copy

import pytest

from tariffs.queries import horizons
from tests.clients import calling
from tests.tariffs.api.test_routes import (
    CUSTOMER,
    FLEX_DAY,
    METERS,
    PATTERN,
    SITE,
    TERMS,
    post,
    upload,
)
from tests.tariffs.factories import flex, site

NEW_SITE = {**SITE, "code": "NEW", "customer": CUSTOMER, "meter_points": METERS[:1]}
CONTRACT = {"site": "S", "plan": "DEMAND", "first_day": "2026-03-01", "customer": "C-S"}
GOOD = {
    "calendars/FLEX-CAL/patterns/": PATTERN,
    "calendars/FLEX-CAL/exceptions/": FLEX_DAY,
    "plans/": {"code": "FLEX", **TERMS},
    "sites/bulk/": {"sites": [NEW_SITE]},
    "contracts/": CONTRACT,
}
WRONG_ANYWHERE = [True, "a\0b", "9" * 3000, [[]], {"": {}}]


@pytest.fixture
def caller(db):
    flex()
    site("S")
    return calling("tariff", "billing_ops")


def spoiled(body, junk):
    """The body, with each of its values in turn replaced."""
    for key in body if isinstance(body, dict) else range(min(len(body), 1)):
        inner = spoiled(body[key], junk) if isinstance(body[key], dict | list) else []
        for value in (junk, *inner):
            changed = copy.copy(body)
            changed[key] = value
            yield changed


@pytest.mark.parametrize("url", GOOD)
def test_junk_in_any_field_is_refused_by_field(caller, url):
    good = GOOD[url] | {"reason": "Because"}

    for junk in WRONG_ANYWHERE:
        for body in spoiled(good, junk):
            answer = post(caller, url, body)
            assert answer.status_code == 400, body
            assert answer.json()["errors"], body

    assert post(caller, url, good).json()["assertion"] == 5


def test_each_mistake_has_its_own_code(caller):
    patterns, exceptions, _, bulk, contracts = GOOD
    mistakes = [
        (patterns, {"last_day": "2025-12-31"}, "days_out_of_order"),
        (patterns, {"bands": [PATTERN["bands"][0] | {"end": "11:00"}]}, "times_out_of_order"),
        (exceptions, {"end": "17:00"}, "times_out_of_order"),
        (exceptions, {"start": "17:15"}, "invalid"),
        (exceptions, {"day": "2027-01-01"}, "day_not_in_calendar"),
        (exceptions, {"reason": " "}, "invalid"),
        (bulk, {"sites": [NEW_SITE, NEW_SITE]}, "bad_sites"),
        (bulk, {"sites": []}, "invalid"),
        (contracts, {"site": "NOWHERE"}, "unknown_code"),
        (contracts, {"first_day": "2025-12-31"}, "plan_not_in_force"),
        (contracts, {"customer": "STRANGER"}, "bad_customer"),
    ]

    codes = [post(caller, url, GOOD[url] | wrong).json()["code"] for url, wrong, _ in mistakes]

    assert codes == [code for _, _, code in mistakes]
    assert horizons.latest() == 4


def test_what_is_not_held_is_not_found(caller):
    missing = [
        "calendars/NONE/days/2026-06-08/",
        "calendars/FLEX-CAL/days/2027-01-01/",
        "sites/NONE/",
    ]

    assert [caller.get(f"/api/v1/{url}").status_code for url in missing] == [404] * 3
    assert post(caller, "calendars/NONE/exceptions/", FLEX_DAY).status_code == 404
    assert list(caller.get("/api/v1/sites/S/?day=soon").json()["errors"]) == ["day"]
    assert caller.get("/api/v1/sites/S/?day=2025-12-31").json()["plan"] is None


def test_a_bad_sheet_names_its_line_and_creates_no_calendar(caller):
    sheet = b"calendar_date,half_hour_index,rate_class\n2026-06-08,0,PEAK\n2026-06-08,48,PEAK\n"

    answer = upload(caller, "calendars/NEW/sheets/", sheet)

    assert (answer.status_code, answer.json()["code"]) == (400, "bad_value")
    assert answer.json()["errors"]["file"][0].startswith("Line 3, column half_hour_index")
    assert [each["code"] for each in caller.get("/api/v1/calendars/").json()["results"]] == [
        "FLEX-CAL"
    ]


def test_a_repeated_request_with_a_key_answers_as_before(caller):
    body, key = GOOD["sites/bulk/"] | {"reason": "Because"}, {"Idempotency-Key": "batch-1"}

    answers = [caller.post("/api/v1/sites/bulk/", body, headers=key).json() for _ in range(2)]

    assert [answer["assertion"] for answer in answers] == [5, 5]
