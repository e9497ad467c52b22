"""Substitutes and withdrawals, on the pages and through the API."""

from decimal import Decimal as D

import pytest

from tests.clients import browsing, calling, csv_rows
from tests.metering.corrections.factories import DAY, METER, kwh, nem12, send

pytestmark = pytest.mark.full(after=1)


def test_the_pages_substitute_withdraw_and_list_what_was_outranked():
    send(nem12(1))
    analyst, hour = (
        browsing("analyst"),
        {"meter_point": METER, "start": 16, "end": 18, "reason": "Why"},
    )
    wrong = analyst.post("/reads/substitute/", hour | {"day": DAY, "kwh": "1 2 3"})
    assert "Give one figure or 2, not 3." in wrong.text

    entered = analyst.post("/reads/substitute/", hour | {"day": DAY, "kwh": "2 3.5"}).url
    assert kwh() == D("51.5")
    again = send(nem12(1), reference="again")
    assert f"/deliveries/{again.pk}/outranked/" in analyst.get(again.get_absolute_url()).text
    assert csv_rows(analyst.get(f"/deliveries/{again.pk}/outranked/?export=csv"))[1][:3] == [
        DAY,
        METER,
        "2",
    ]

    analyst.post(f"{entered}withdraw/", {"reason": "Mistyped"})
    assert (kwh(), "Mistyped" in analyst.get(entered).text) == (48, True)
    withdrawal = analyst.post("/reads/withdraw/", hour | {"first_day": DAY, "last_day": DAY}).url
    assert (kwh(), "Withdrawal of 2 half-hours" in analyst.get(withdrawal).text) == (46, True)


def test_the_api_substitutes_and_withdraws():
    first, analyst = send(nem12(1)), calling("analyst")
    about, read = (
        {"meter_point": METER, "reason": "Why"},
        {"interval_start": f"{DAY}T08:00+10:00", "kwh": "3"},
    )
    twice = analyst.post("/api/v1/substitutes/", about | {"reads": [read, read]})
    assert twice.json()["code"] == "bad_substitute"

    assert analyst.post("/api/v1/substitutes/", about | {"reads": [read]}).status_code == 202
    assert kwh() == 50
    analyst.post(f"/api/v1/deliveries/{first.pk}/withdraw/", {"reason": "Wrong file"})
    assert (kwh(), analyst.get(f"/api/v1/deliveries/{first.pk}/").json()["state"]) == (
        3,
        "withdrawn",
    )
    days = about | {"first_day": DAY, "last_day": DAY}
    analyst.post("/api/v1/withdrawals/", days)
    assert kwh() == 0
    assert analyst.post("/api/v1/withdrawals/", days).json()["code"] == "nothing_to_withdraw"
