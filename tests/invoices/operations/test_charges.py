"""Plans that list their charges, through real closes and bill runs."""

from decimal import Decimal as D

import pytest

from billing.invoices.documents import pdf
from billing.invoices.queries import explanation
from tariffs import operations as tariffs
from tariffs.engine.charges import ChargeList
from tariffs.queries import horizons
from tests.clients import browsing, calling, every_result, pdf_text
from tests.factories import at
from tests.invoices.factories import bill, documents, lines, totals
from tests.rating.factories import close, deliver, one_read, rows, signed_off
from tests.replays.factories import differences, manifest, publish, settled, sign
from tests.tariffs.factories import SETUP, day, site

pytestmark = [pytest.mark.django_db, pytest.mark.full(after=2)]


def charge(key, kind, tax_rate="0.1", **options):
    return {"key": key, "name": key.capitalize(), "kind": kind, "tax_rate": tax_rate, **options}


STEPS = [{"up_to": "10", "price": "0.30"}, {"price": "0.20"}]
SOLAR = [
    charge("usage", "energy", steps=STEPS, steps_per="each_day"),
    charge("supply", "fixed", per="month", price="30"),
    charge("solar", "export", price="0.05", tax_rate="0"),
    charge("discount", "percentage", percent="-10", of=["usage"]),
]
RATCHET = [charge("demand", "demand", price="10", ratchet={"share": "0.8", "months": 11})]


def on_plan(charges, first_day, **details):
    at("2026-05-01T00:00")
    listed = ChargeList.parse(charges)
    tariffs.set_plan(code="P", first_day=day("2026-05-01"), charges=listed, **SETUP)
    return site("A", plan="P", first_day=first_day, **details)


def solar_june():
    """Two days, each with 24 kWh imported and 48 exported."""
    on_plan(SOLAR, "2026-06-29", exports=["A-X"])
    at("2026-07-04T06:00")
    deliver(
        *(rows(m, "2026-06-29", "2026-06-30", kwh=k) for m, k in [("A-M", "0.5"), ("A-X", "1")])
    )
    close("2026-06-29", "2026-06-30")
    bill()


def ratcheted():
    """June peaks at 20 kW and July at 1 kW, so July is billed on 16 kW. Only June is billed."""
    on_plan(RATCHET, "2026-06-01")
    at("2026-08-04T06:00")
    deliver(rows("A-M", "2026-06-01", "2026-06-30", at={"18:00": "5"})[:-48])
    deliver(rows("A-M", "2026-06-30", at={"18:00": "10"}), rows("A-M", "2026-07-01", "2026-07-31"))
    close("2026-06-01", "2026-07-31")
    bill()


def halve_junes_peak():
    late = signed_off(deliver(one_read("A-M", "2026-06-30", "18:00", "5")))
    return manifest("RESTATE", horizons.latest(), "2026-06-30", deliveries=[late])


def test_each_charge_has_its_lines_its_key_and_its_own_tax():
    solar_june()

    (invoice,) = documents()
    assert lines(invoice) == [
        ("Usage, step 1", "20", "6.00"),
        ("Usage, step 2", "28", "5.60"),
        ("Supply", "0.066667", "2.00"),
        ("Solar", "96", "-4.80"),
        ("Discount", "11.6", "-1.16"),
    ]
    # A tenth of 12.44. The feed-in carries no tax.
    assert (invoice.tax, invoice.total) == (D("1.24"), D("8.88"))
    listed = calling("auditor").get("/api/v1/invoices/1/").json()["lines"]
    assert [line["key"] for line in listed] == ["usage", "usage", "supply", "solar", "discount"]
    assert "Discount 11.60 AUD -10% -1.16 AUD" in pdf_text(pdf.render(invoice))
    assert bill().invoices == 0 and differences() == []


def test_a_lines_days_and_half_hours_add_up_to_it():
    solar_june()
    api, pages = calling("auditor"), browsing("auditor")

    days = every_result(api, "/api/v1/invoices/1/lines/2/days/")
    half_hours = every_result(api, "/api/v1/invoices/1/lines/4/days/2026-06-30/")

    assert [(D(each["quantity"]), D(each["amount"])) for each in days] == [(14, D("2.8"))] * 2
    assert [(D(h["price"]), D(h["amount"])) for h in half_hours] == [(D("0.05"), D("-0.05"))] * 48
    assert all(pages.get(f"/invoices/1/lines/{n}/").status_code == 200 for n in range(1, 6))
    assert "Usage, step 2" in pages.get("/invoices/1/lines/5/").text
    assert "2.8000" in pages.get("/invoices/1/lines/2/days/2026-06-30/").text
    assert pages.get("/invoices/1/lines/2/days/2026-07-01/").status_code == 404


def test_days_on_which_no_charge_applies_are_still_billed_once():
    on_plan([charge("usage", "energy", price="0.3")], "2026-06-29")
    at("2026-07-04T06:00")
    deliver(rows("A-M", "2026-06-29", "2026-06-30", kwh="0"))
    close("2026-06-29", "2026-06-30")

    assert (bill().invoices, bill().invoices, totals()) == (1, 0, ["0.00"])
    assert pdf.render(documents()[0]) and differences() == []


def test_restating_the_month_that_set_a_ratchet_previews_and_rebills_the_later_one():
    ratcheted()
    bill("2026-07")
    assert totals() == ["220.00", "176.00"]
    assert "80% of the 20 kW of June 2026" in browsing("auditor").get("/invoices/2/lines/1/").text

    draft = halve_junes_peak()
    assert draft.preview.invoice_difference == D("-198.00")
    publish(draft)

    assert sorted(totals()[2:]) == ["-176.00", "-220.00", "110.00", "88.00"]
    july = [each for each in documents() if each.month.month == 7]
    assert explanation.reasons(july[0], july[-1])[0].startswith("An earlier month's demand")
    assert differences() == []


def test_a_later_month_that_is_billed_after_the_preview_makes_it_stale():
    ratcheted()
    draft = halve_junes_peak()
    sign(draft)

    bill("2026-07")

    assert calling("auditor").get(f"/api/v1/manifests/{draft.pk}/").json()["state"] == "stale"
    assert settled(draft).snapshot is None
