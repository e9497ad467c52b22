"""A finding holds its reads back until a person accepts it or a correction resolves it."""

import io
from decimal import Decimal as D
from pathlib import Path

import pytest

from billing.metering import operations as metering
from billing.metering.models import Delivery
from billing.metering.validation.models import ReadFinding
from larkspur.core import jobs
from replays.operations import manifests
from tariffs import operations as tariffs
from tests.clients import browsing, calling, every_result
from tests.factories import at
from tests.invoices.factories import bill, documents
from tests.notices.factories import outcomes, run, sites_with_peaks
from tests.rating.factories import close, deliver, one_read, rows, signed_off, site_day, source
from tests.replays.factories import drafts, manifest, publish
from tests.tariffs.factories import SETUP, by_class, day, flex, site

pytestmark = [pytest.mark.usefixtures("db"), pytest.mark.full(after=3)]
SPIKE = {"15:00": "8590.063"}


def home(first_day="2026-06-29", **details):
    """Every kWh costs 0.10, and nothing else is charged."""
    at("2026-06-01T00:00")
    free = {"demand_price": D(0), "daily_charge": D(0), "tax_rate": D(0)}
    flex(energy_prices=by_class("0.10 0.10 0.10 0.10"), **free)
    site("A", first_day=first_day, **details)
    at("2026-07-01T01:00")


def spiked():
    """29 June has 24 kWh, and 30 June 23.5 and the spike."""
    home()
    deliver(rows("A-M", "2026-06-29"), rows("A-M", "2026-06-30", at=SPIKE))
    return ReadFinding.objects.get()


def findings():
    found = every_result(calling("auditor"), "/api/v1/read-findings/?site=A")[::-1]
    return [(f["rule"], f["first_day"][5:], f["last_day"][5:], f["state"]) for f in found]


def act(action, finding, **details):
    body = {"findings": [finding.pk], "reason": "Checked", **details}
    answer = calling("analyst").post(f"/api/v1/read-findings/{action}/", body)
    jobs.drain()
    return answer.json()


def billed():
    close("2026-06-29", "2026-06-30")
    at("2026-07-04T06:00")
    bill()
    return totals()


def totals():
    jobs.drain()
    return [document.total for document in documents()]


def nem12(value, flag):
    day_row = f"300,20260630,{','.join([value] * 48)},{flag},,,20260701000000,"
    text = f"100,NEM12,202607010000,M,R\n200,NMI0000001,E1,E1,E1,N1,M0,kWh,30,\n{day_row}\n900\n"
    return io.BytesIO(text.encode())


def test_a_gross_spike_holds_the_invoice_until_it_is_accepted():
    finding = spiked()
    assert billed() == []
    assert "Reads are on hold under 1 finding" in browsing("analyst").get("/").text
    assert (
        f"Finding {finding.pk} holds the reads of 30 Jun 2026"
        in browsing("auditor").get("/invoices/waiting/").text
    )

    url = f"/api/v1/read-findings/{finding.pk}/accept/"
    assert calling("billing_ops").post(url, {"reason": "Real"}).status_code == 403
    assert calling("analyst").post(url, {"reason": "Real"}).json()["state"] == "accepted"

    assert totals() == [D("863.76")]
    assert calling("analyst").post(url, {"reason": "Real"}).json()["code"] == "finding_closed"


def test_the_providers_correction_resolves_it_and_another_change_to_the_day_does_not():
    spiked()
    deliver(one_read("A-M", "2026-06-30", "01:00", "1.5"))
    assert findings() == [("gross_spike", "06-30", "06-30", "open")]

    deliver(one_read("A-M", "2026-06-30", "15:00", "0.5"))

    assert (findings()[0][3], billed()) == ("resolved", [D("4.90")])


@pytest.mark.parametrize(
    ("action", "details", "total"),
    [("substitute", {}, "4.80"), ("substitute", {"kwh": "2.5"}, "5.00"), ("withdraw", {}, "4.80")],
)
def test_an_analyst_substitutes_or_withdraws_the_flagged_half_hour(action, details, total):
    act(action, spiked(), **details)

    assert (findings()[0][3], billed()) == ("resolved", [D(total)])


def test_on_a_closed_day_the_hold_lasts_until_the_manifest_is_published():
    finding = spiked()
    assert billed() == []
    [entered] = act("substitute", finding)["results"]
    assert (findings()[0][3], totals()) == ("open", [])

    correction = Delivery.objects.get(pk=entered["correction"])
    publish(manifest("RESTATE", "as_rated", "2026-06-30", deliveries=[correction]))

    assert (totals(), findings()[0][3]) == ([D("4.80")], "resolved")


def test_a_spike_that_a_manifest_releases_is_not_rebilled():
    home()
    deliver(rows("A-M", "2026-06-29", "2026-06-30"))
    billed()
    late = signed_off(deliver(one_read("A-M", "2026-06-30", "15:00", "8590.063")))

    publish(manifest("RESTATE", "as_rated", "2026-06-30", deliveries=[late]))

    assert (totals(), findings()[0][::3]) == ([D("4.80")], ("gross_spike", "open"))


def test_a_read_on_hold_feeds_no_estimate():
    home("2026-06-28")
    deliver(rows("A-M", "2026-06-28"), rows("A-M", "2026-06-29", at=SPIKE))

    close("2026-06-28", "2026-06-30")

    assert site_day("A", "2026-06-30").import_kwh == 24


def test_a_read_on_hold_supports_no_notice():
    sites_with_peaks(A="640")
    assert outcomes(run()) == {"A": ("held", "finding")}

    act("accept", ReadFinding.objects.get())

    assert outcomes(run()) == {"A": ("notice",)}


def test_after_an_acceptance_only_a_larger_spike_is_raised():
    home("2026-06-20")
    deliver(rows("A-M", "2026-06-20", at={"15:00": "200"}))
    act("accept", ReadFinding.objects.get())

    deliver(rows("A-M", "2026-06-22", at={"15:00": "200"}), rows("A-M", "2026-06-24", at=SPIKE))

    assert [found[2:] for found in findings()] == [("06-20", "accepted"), ("06-24", "open")]


def test_a_spike_that_is_accepted_and_then_corrected_excuses_no_later_one():
    home("2026-06-20")
    deliver(rows("A-M", "2026-06-20", at=SPIKE))
    act("accept", ReadFinding.objects.get())
    deliver(one_read("A-M", "2026-06-20", "15:00", "0.5"))

    deliver(rows("A-M", "2026-06-22", at={"15:00": "5000"}))

    assert [found[2:] for found in findings()] == [("06-20", "accepted"), ("06-22", "open")]


def test_a_run_is_one_finding_that_grows_and_a_read_in_its_middle_ends_it():
    home("2026-06-01", exports=["A-X"])
    for on in range(1, 10):
        deliver(*(rows(meter, f"2026-06-{on:02}", kwh="0") for meter in ("A-M", "A-X")))
    assert findings() == [("zeros", "06-01", "06-09", "open")]

    deliver(one_read("A-M", "2026-06-05", "12:00", "1"))

    assert findings()[0][3] == "resolved"


def test_a_rule_that_only_warns_frees_the_invoice_and_one_that_is_off_finds_nothing():
    spiked()
    assert billed() == []
    analyst, url = calling("analyst"), "/api/v1/validation-rules/gross_spike/"
    assert analyst.put(url, {"mode": "holds", "limits": {"kwh": 0}}).json()["code"] == "bad_limit"

    analyst.put(url, {"mode": "warns"})
    assert totals() == [D("863.76")]

    for rule in ("gross_spike", "spike"):
        form = {"mode": "off", "kwh": 100, "times": 50}
        browsing("analyst").post(f"/validation-rules/{rule}/", form)
    deliver(rows("A-M", "2026-07-02", at=SPIKE))
    assert len(findings()) == 1
    analyst.put(url, {"mode": "holds"})
    analyst.post("/api/v1/read-checks/", {"first_day": "2026-06-01", "last_day": "2026-07-03"})
    jobs.drain()
    assert [found[1] for found in findings()] == ["06-30", "07-02"]


def test_meter_points_that_are_never_read_or_go_silent_are_found_after_the_close():
    home("2026-06-01", meters=["A-M", "A-NEVER"])
    deliver(rows("A-M", "2026-06-01"))
    close("2026-06-30")
    assert findings() == [("never_read", "06-01", "06-30", "open")]
    at("2026-07-02T01:00")
    close("2026-07-01")
    assert findings()[1] == ("silent", "06-02", "07-01", "open")

    deliver(rows("A-M", "2026-07-01"))

    assert [found[2:] for found in findings()] == [("07-01", "open"), ("07-01", "resolved")]


def test_a_meter_change_is_found_and_ends_when_the_old_meter_is_taken_out_of_use():
    home("2026-06-20", meters=["A-OLD", "A-NEW", "A-STEADY"])
    deliver(
        rows("A-OLD", "2026-06-20", "2026-06-24", at={"01:00": "1"}),
        rows("A-NEW", "2026-06-25", "2026-06-27", at={"01:00": "1"}),
        rows("A-STEADY", "2026-06-20", "2026-06-27", at={"01:00": "1"}),
    )
    close("2026-06-26")
    assert findings() == [("meter_change", "06-25", "06-26", "open")]
    page = browsing("billing_ops").get(ReadFinding.objects.get().get_absolute_url()).text
    assert "A-NEW" in page and "/relink/?meter_point=A-OLD&amp;first_day=2026-06-25" in page

    tariffs.relink(meter_point="A-OLD", site=None, first_day=day("2026-06-25"), **SETUP)
    close("2026-06-27")

    assert findings()[0][3] == "resolved"


def test_no_data_after_a_value_raises_a_finding_from_which_the_read_is_withdrawn():
    home()
    at("2026-07-02T01:00")
    for value, flag in (("0.5", "A"), ("0", "N")):
        metering.deliver(source=source(), file=nem12(value, flag), register_plan="FLEX", by=None)
        jobs.drain()
    finding = ReadFinding.objects.get()
    assert (finding.rule, finding.holds) == ("taken_back", False)

    act("withdraw", finding)

    assert not ReadFinding.objects.filter(state="open")


@pytest.mark.parametrize(
    ("name", "rule"),
    [("16-meter-error-value.csv", "gross_spike"), ("24-running-register.csv", "running_total")],
)
def test_the_sample_faults_are_put_on_hold(name, rule):
    home()
    with (Path(__file__).parents[2] / "inputs" / name).open("rb") as file:
        metering.deliver(source=source(), file=file, register_plan="FLEX", by=None)
    jobs.drain()

    finding = ReadFinding.objects.get()

    assert (finding.rule, finding.holds) == (rule, True)
    assert browsing("auditor").get(finding.get_absolute_url()).status_code == 200


def test_a_spike_holds_the_site_that_still_counts_its_meter_point_after_a_declined_relink():
    home()
    deliver(rows("A-M", "2026-06-29", "2026-06-30"))
    close("2026-06-29", "2026-06-30")
    tariffs.relink(meter_point="A-M", site=None, first_day=day("2026-06-30"), **SETUP)
    jobs.drain()
    manifests.cancel_manifest(manifest=drafts()[0], reason="It stays", by=None)
    at("2026-07-04T06:00")
    late = signed_off(deliver(one_read("A-M", "2026-06-30", "15:00", "8590.063")))
    publish(manifest("RESTATE", "as_rated", "2026-06-30", deliveries=[late]))

    bill()
    assert totals() == []

    act("accept", ReadFinding.objects.get())
    assert totals() == [D("863.76")]
