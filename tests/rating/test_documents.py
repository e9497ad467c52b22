"""A site's reads go out as CSV or NEM12, and Larkspur reads both back to the same figures."""

import io
from decimal import Decimal as D

import pytest

from billing.metering import operations as metering
from larkspur.core import jobs
from tariffs import operations
from tests.clients import browsing, calling
from tests.factories import at, in_zone
from tests.rating.factories import close, deliver, rows, site_day, source
from tests.tariffs.factories import SETUP, day, flex, site

DAYS = ["2026-04-04", "2026-04-05", "2026-04-06"]
PERIOD = {"first_day": DAYS[0], "last_day": DAYS[-1]}


@pytest.fixture(autouse=True)
def adelaide(db):
    """The clocks go back on 5 April, which has 50 half-hours. One read of the 6th is estimated."""
    in_zone("Australia/Adelaide")
    at("2026-05-01T00:00")
    flex("2026-04-01", "2026-04-30")
    site("HOME", ["NMI1-E1"], exports=["SOLAR"], first_day="2026-04-01")
    deliver(
        rows("NMI1-E1", *DAYS[:2], at={"08:00": "1.234567"}),
        rows("NMI1-E1", DAYS[2], at={"12:00": None}),
        rows("SOLAR", DAYS[0], DAYS[-1], kwh="0.25"),
    )
    close(DAYS[0], DAYS[-1])


def exported(file_format, code="HOME", **period):
    query = PERIOD | period | {"file_format": file_format}
    response = calling("auditor").get(f"/api/v1/sites/{code}/reads/", query)
    return b"".join(response.streaming_content).decode()


@pytest.mark.parametrize(("file_format", "solar"), [("csv", "SOLAR"), ("nem12", "HOME-B1")])
def test_an_export_reads_back_to_the_same_figures(file_format, solar):
    text = exported(file_format).replace("NMI1", "NMI2").replace("SOLAR", "PANEL")
    site("COPY", ["NMI2-E1"], exports=[solar.replace("SOLAR", "PANEL")], first_day="2026-04-01")

    metering.deliver(source=source("again"), file=io.BytesIO(text.encode()), by=None)
    jobs.drain()

    copies = [site_day("COPY", on) for on in DAYS]
    assert [(c.import_kwh, c.export_kwh, c.estimated_intervals) for c in copies] == [
        (D("24.734567"), 12, 0),
        (D("25.734567"), D("12.5"), 0),
        (24, 12, 1),
    ]
    assert [c.kwh_by_class for c in copies] == [site_day("HOME", on).kwh_by_class for on in DAYS]


def test_nem12_goes_by_market_days_and_marks_what_lies_outside_the_period():
    lines = exported("nem12", first_day=DAYS[2]).splitlines()

    # Local midnight is 00:30 in the market's time, so noon is its 26th half-hour.
    assert lines[0].startswith("100,NEM12,")
    assert lines[1] == "200,NMI1,E1,E1,E1,,,kWh,30,"
    assert lines[2].startswith("300,20260406,0,0.5,0.5,")
    assert lines[3:7] == ["400,1,1,N,,", "400,2,25,A,,", "400,26,26,E52,,", "400,27,48,A,,"]
    assert lines[7].startswith("300,20260407,0.5,0,0,")
    assert ("200,HOME,B1,B1,B1,,SOLAR,kWh,30," in lines, lines[-1]) == (True, "900")


def test_a_meter_point_goes_out_only_for_the_days_on_which_it_is_the_sites():
    site("NEXT-DOOR", first_day="2026-04-01")
    operations.relink(meter_point="SOLAR", site="NEXT-DOOR", first_day=day(DAYS[2]), **SETUP)

    assert exported("csv").count(",SOLAR,export,") == 48 + 50
    assert exported("csv", "NEXT-DOOR").count(",SOLAR,export,") == 48


def test_the_page_gives_the_file_or_says_why_not():
    client, url = browsing("billing_ops"), "/sites/HOME/reads/"
    assert url in client.get("/sites/HOME/").text

    file = client.get(url, PERIOD | {"file_format": "csv"})
    empty = client.get(
        url, {"first_day": "2026-03-01", "last_day": "2026-03-02", "file_format": "csv"}
    )

    assert "HOME-2026-04-04-to-2026-04-06.csv" in file["Content-Disposition"]
    assert "HOME has no reads from" in empty.text
