import pytest

from tests.clients import calling

ECHO = "/api/v1/sample/echo/"


def echo(field, json_text):
    body = f'{{"{field}": {json_text}}}'
    return calling("billing_ops").post(ECHO, body, content_type="application/json").json()


@pytest.mark.parametrize(
    ("field", "sent", "answered"),
    [
        ("price", '"123456789012345.123456"', "123456789012345.123456"),
        ("price", "123456789012345.123456", "123456789012345.123456"),
        ("price", '"100.0000000"', "100"),
        ("price", "1e-05", "0.00001"),
        ("price", '"2.5E+1"', "25"),
        ("total", '"-12.5"', "-12.50"),
        ("day", '"2099-12-31"', "2099-12-31"),
        ("month", '"2026-06"', "2026-06"),
        ("end", '"24:00"', "24:00"),
        ("now", '"2026-06-08T17:30:00+10:00"', "2026-06-08T07:30:00+00:00"),
        ("now", '"2026-06-08T17:30Z"', "2026-06-08T17:30:00+00:00"),
    ],
)
def test_a_value_comes_back_exactly(field, sent, answered):
    assert echo(field, sent) == {field: answered}


@pytest.mark.parametrize(
    ("field", "sent"),
    [
        *[
            ("price", sent)
            for sent in ('"0.1234567"', '"-1"', '"NaN"', '"1e9999"', "true", '"1\\n"')
        ],
        *[("day", sent) for sent in ('"2026-02-30"', '"1989-12-31"', '"20260608"', "[]")],
        *[("month", sent) for sent in ('"2026-13"', '"0000-01"', '"2100-01"')],
        *[("end", sent) for sent in ('"24:30"', '"17:15"', '"7:00"')],
        *[("now", sent) for sent in ('"2026-06-08T17:30:00"', '"0001-01-01T00:00+14:00"')],
    ],
)
def test_a_value_that_would_need_a_guess_is_refused(field, sent):
    assert list(echo(field, sent)["errors"]) == [field]


def test_a_file_is_an_attachment_with_a_harmless_name():
    answer = calling("auditor").get(
        f"{ECHO}?now=2026-06-08T17:30:00+10:00", headers={"Accept": "text/csv"}
    )

    assert answer.getvalue() == b"2026-06-08 17:30:00+10:00"
    assert answer["Content-Disposition"] == 'attachment; filename="a_b_.._c.csv"'
    assert answer["X-Content-Type-Options"] == "nosniff"
