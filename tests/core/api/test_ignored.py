"""What Larkspur doesn't know is named in the `Larkspur-Ignored` header."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from larkspur.core.events import store as events
from larkspur.core.models import Job
from tests.clients import calling

HEADER = "Larkspur-Ignored"


def test_an_unknown_field_is_named_and_the_rest_is_answered_as_usual():
    client = calling("billing_ops")

    plain = client.post("/api/v1/sample/echo/", {"price": "1.5"})
    answer = client.post("/api/v1/sample/echo/?day=2026-06-08", {"price": "1.5", "colour": None})

    assert HEADER not in plain
    assert (answer.json(), answer[HEADER]) == ({"price": "1.5"}, "day, colour")


def test_a_nested_field_is_named_once_even_in_a_refusal():
    site = {
        "code": "S",
        "customer": {"code": "C", "name": "Wattle", "phone": "555"},
        "meter_points": [{"code": "A", "import_export": "export"}, {"import_export": "import"}],
    }

    answer = calling("billing_ops").post(
        "/api/v1/sites/bulk/", {"sites": [site, site], "reason": "New"}
    )

    assert (answer.status_code, answer[HEADER]) == (400, "phone, import_export")


def test_a_part_of_an_upload_is_named():
    parts = {"text": "a", "colour": "red", "second": SimpleUploadedFile("b.csv", b"b")}

    answer = calling("analyst").post("/api/v1/sample/notes/", parts, format="multipart")

    assert (answer.status_code, answer[HEADER]) == (201, "colour, second")


@pytest.mark.parametrize(
    ("address", "named"),
    [
        ("jobs/?active=true&page_size=1&cursor=", None),
        ("jobs/?active=true&colour=red&page=2", "colour, page"),
        ("jobs/{job}/?active=true", "active"),
        ("sample/pinned/?snapshot=1&horizon=1", "horizon"),
        ("sample/echo/?now=2026-06-08T00:00:00Z&page_size=1", "page_size"),
    ],
)
def test_an_unknown_parameter_is_named(address, named):
    job = Job.objects.create(kind="k", title="A job")

    answer = calling("auditor").get(f"/api/v1/{address.format(job=job.pk)}")

    assert (answer.status_code, answer.get(HEADER)) == (200, named)


def test_a_route_that_takes_nothing_names_what_it_was_sent_and_still_accepts_any_body():
    client, address = calling("analyst"), "/api/v1/manifests/1/preview/"

    answer = client.post(address, {"sites": ["S"]})
    unreadable = client.post(address, "{", content_type="application/json")

    assert (answer.status_code, answer[HEADER]) == (404, "sites")
    assert (unreadable.status_code, unreadable.get(HEADER)) == (404, None)


def test_a_route_adds_a_sheets_columns_and_a_repeat_names_them_again():
    client, sent = calling("tariff"), {"columns": ["Tariff code"], "colour": "red"}

    first, repeat = (
        client.post("/api/v1/sample/sheets/?a=1", sent, headers={"Idempotency-Key": "k"})
        for _ in range(2)
    )

    assert repeat["Idempotent-Replayed"] == "true"
    assert first[HEADER] == repeat[HEADER] == "a, colour, Tariff code"


def test_any_name_is_safe_in_the_header():
    body = r'{"columns": [], "a,b\r\nX: 1": 0, "größe": 0, "\u0000\ud800": 0, "": 0}'

    answer = calling("tariff").post(
        "/api/v1/sample/sheets/",
        body,
        content_type="application/json",
        headers={"Idempotency-Key": "k"},
    )

    assert answer[HEADER] == "a%2Cb%0D%0AX%3A 1, gr%C3%B6%C3%9Fe, %00%3F"


def test_a_long_list_of_names_is_cut_short_and_says_so():
    columns = [f"column_{number}" for number in range(1000)]

    answer = calling("tariff").post("/api/v1/sample/sheets/", {"columns": columns})

    *named, last = answer[HEADER].split(", ")
    assert (named, last) == (columns[:175], "...")


def test_a_filter_that_is_given_twice_is_named_unless_it_takes_both(db):
    for kind in ("invoice.issued", "job.failed", "credit_note.issued"):
        events.record(kind, [{}])
    client = calling("auditor")

    both = client.get("/api/v1/events/?type=invoice.issued&type=credit_note.issued")
    last = client.get("/api/v1/events/?after=0&after=2&type=")

    assert [each["number"] for each in both.json()["results"]] == [1, 3] and HEADER not in both
    assert [each["number"] for each in last.json()["results"]] == [3] and last[HEADER] == "after"
