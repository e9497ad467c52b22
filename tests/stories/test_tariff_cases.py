"""Small NEM12 files in Sydney, from upload to invoice, under plans that need charges.

The expected amounts are plain decimal sums of the files.
"""

from decimal import Decimal
from pathlib import Path

import pytest

from tests.factories import in_zone
from tests.stories.office import Office

pytestmark = pytest.mark.full(after=2)

INPUTS = Path(__file__).parents[1] / "inputs"
NMI = "6305550011"
WHY = {"reason": "Setting up"}
AFTERNOON = {"start": "14:00", "end": "20:00"}
CLASSES = ("OFF_PEAK", "SHOULDER", "PEAK", "CRITICAL_PEAK")


@pytest.fixture
def office(db):
    in_zone("Australia/Sydney")
    office = Office()
    office.set_clock("2026-09-01")
    office.send("analyst", "sources/", code="agent")
    return office


def charge(key, kind, price, tax_rate="0.1", **options):
    return {"key": key, "name": key, "kind": kind, "price": price, "tax_rate": tax_rate, **options}


def set_charges(office, *more, first_day="2026-01-01", peak="0.40", peak_times=None):
    peak_window, clock = peak_times or (AFTERNOON, {})
    other_window = {"start": peak_window["end"], "end": peak_window["start"]}
    charges = [
        charge("peak", "energy", peak, when={"windows": [peak_window], **clock}),
        charge("other", "energy", "0.20", when={"windows": [other_window], **clock}),
        charge("supply", "fixed", "1.00", per="day"),
        charge("solar", "export", "0.05", tax_rate="0"),
        *more,
    ]
    office.send("tariff", "plans/", code="P", first_day=first_day, charges=charges, **WHY)


def set_old_form(office, first_day="2026-01-01", peak="0.40", demand="0", **more):
    bands = [{"weekdays": [1, 2, 3, 4, 5, 6, 7], "rate_class": "PEAK", **AFTERNOON}]
    year = {"first_day": "2026-01-01", "last_day": "2026-12-31", "default_class": "OFF_PEAK"}
    office.send("tariff", "calendars/C/patterns/", bands=bands, **year, **WHY)
    figures = {
        "multipliers": dict.fromkeys(CLASSES, "1"),
        "energy_prices": dict.fromkeys(CLASSES, "0.20") | {"PEAK": peak},
        "demand_price": demand,
        "daily_charge": "1.00",
        "export_price": "0.05",
        "tax_rate": "0.1",
    }
    plan = {"code": "P", "calendar": "C", "first_day": first_day}
    office.send("tariff", "plans/", **plan, **figures, **more, **WHY)


def bill(office, name, first_day, last_day, **other_channels):
    """Supply a household for these days, deliver the file, and return its last invoice."""
    channels = {"E1": {}} | other_channels
    meters = [{"code": f"{NMI}-{c}", "direction": "import", **how} for c, how in channels.items()]
    site = {"code": NMI, "node": "N", "plan": "P", "first_day": first_day, "meter_points": meters}
    site["customer"] = {"code": "C1", "name": "A household"}
    office.send("billing_ops", "sites/bulk/", sites=[site], **WHY)
    office.send("billing_ops", f"sites/{NMI}/end-supply/", last_day=last_day, **WHY)
    office.upload("analyst", "deliveries/", (INPUTS / name).read_bytes(), source="agent")
    office.send("analyst", "closes/", first_day=first_day, last_day=last_day)
    for month in sorted({first_day[:7], last_day[:7]}):
        office.send("billing_ops", "bill-runs/", month=month)
    return office.all("invoices/")[-1]


def summed(invoice, figure, by="kind"):
    totals = {}
    for line in invoice["lines"]:
        totals[line[by]] = totals.get(line[by], 0) + Decimal(line[figure])
    return totals


@pytest.mark.parametrize("form", ["charges", "old"])
def test_a_households_export_credit_does_not_lower_its_tax(office, form):
    if form == "charges":
        set_charges(office)
    else:
        set_old_form(office, export_tax_rate="0")

    invoice = bill(
        office,
        "17-tax-on-export-credit.csv",
        "2026-06-15",
        "2026-06-15",
        B1={"direction": "export"},
    )

    amounts = summed(invoice, "amount")
    assert amounts.pop("export") == Decimal("-3.99")
    assert sum(amounts.values()) == Decimal("3.64")
    assert (invoice["tax"], invoice["total"]) == ("0.36", "0.01")


def test_a_controlled_load_has_its_own_price_and_is_outside_demand(office):
    hot_water = charge("hot_water", "energy", "0.12", register="controlled_1")
    set_charges(office, hot_water, charge("demand", "demand", "15", when={"windows": [AFTERNOON]}))

    invoice = bill(
        office,
        "18-controlled-load.csv",
        "2026-06-15",
        "2026-06-15",
        E2={"register": "controlled_1"},
    )

    amounts = summed(invoice, "amount", by="key")
    assert amounts["peak"] + amounts["other"] == Decimal("2.64")
    assert amounts["hot_water"] == Decimal("0.86")
    assert summed(invoice, "quantity")["demand"] == Decimal("0.66")


def test_a_ratchet_bills_june_on_three_quarters_of_mays_peak(office):
    set_charges(office, charge("demand", "demand", "15", ratchet={"share": "0.75", "months": 12}))

    june = bill(office, "19-demand-ratchet.csv", "2026-05-31", "2026-06-01")

    assert (june["month"], summed(june, "quantity")["demand"]) == ("2026-06", 30)
    assert summed(june, "amount")["demand"] == 15  # 30 kW at 15, for one day in 30.


@pytest.mark.parametrize(("form", "demand"), [("charges", 40), ("old", 22)])
def test_a_price_rise_restarts_the_months_peak_only_in_the_old_form(office, form, demand):
    for first_day, peak in (("2026-01-01", "0.40"), ("2026-06-16", "0.44")):
        if form == "charges":
            set_charges(office, charge("demand", "demand", "15"), first_day=first_day, peak=peak)
        else:
            set_old_form(office, first_day, peak, demand="15")

    invoice = bill(office, "20-price-change-resets-peak.csv", "2026-06-15", "2026-06-16")

    assert summed(invoice, "amount")["demand"] == demand


def test_a_window_in_standard_time_does_not_move_with_the_clocks(office):
    set_charges(office, peak_times=({"start": "07:00", "end": "22:00"}, {"utc_offset": "+10:00"}))

    invoice = bill(office, "26-band-in-standard-time.csv", "2026-01-20", "2026-01-21")

    kwh = summed(invoice, "quantity", by="key")
    assert (kwh["peak"], kwh["other"]) == (Decimal("3.0"), Decimal("5.7"))  # The 4 kWh is off-peak.


def test_a_revised_wholesale_price_changes_an_issued_bill_only_once_it_is_signed(office):
    def load_prices(times, price):
        lines = [f"2026-06-15T{time}+10:00,{price}" for time in times]
        sheet = "\n".join(["interval_start,price", *lines]).encode()
        office.upload("tariff", "price-series/NSW1/sheets/", sheet, **WHY)

    def totals():
        return sorted(Decimal(each["total"]) for each in office.all("invoices/"))

    load_prices([f"{slot // 2:02}:{slot % 2 * 30:02}" for slot in range(48)], "0.10")
    spot = {"key": "spot", "name": "Spot", "kind": "energy", "series": "NSW1", "tax_rate": "0"}
    office.send("tariff", "plans/", code="P", first_day="2026-01-01", charges=[spot], **WHY)
    bill(office, "01b-substitute.csv", "2026-06-15", "2026-06-15")  # 10.41 kWh

    load_prices(["00:00"], "10.10")  # That half-hour has 0.11 kWh, so it costs 1.10 more.

    [draft] = office.all("manifests/")
    assert (draft["mode"], totals()) == ("RESTATE", [Decimal("1.04")])
    path = f"manifests/{draft['id']}/"
    office.send("analyst", f"{path}preview/")
    quoted = {name: office.get(path)[name] for name in ("digest", "boundaries")}
    office.send("analyst", f"{path}signatures/", role="analyst", **quoted)
    assert totals() == [Decimal("1.04")]
    office.send("billing_lead", f"{path}signatures/", role="billing_lead", **quoted)
    assert totals() == [Decimal("-1.04"), Decimal("1.04"), Decimal("2.14")]
