"""What a customer reads on an invoice."""

from dataclasses import replace
from decimal import Decimal as D
from io import BytesIO

import pytest
from pypdf import PdfReader

from billing.invoices.adjustments.operations.entering import add_adjustment, issue_alone
from billing.invoices.documents import pdf
from larkspur.core.documents.operations import set_retailer
from tariffs import operations as tariffs
from tariffs.operations import NewCustomer, NewMeterPoint, NewSite
from tests.clients import calling
from tests.factories import at
from tests.invoices.factories import NEWCOMER, bill, documents, end_of_june, rebilled_june, restate
from tests.rating.factories import close, deliver, rows
from tests.replays.factories import publish
from tests.tariffs.factories import (
    SETUP,
    by_class,
    charge,
    charge_plan,
    day,
    flex,
    new_site,
    plan,
    site,
)

pytestmark = [pytest.mark.django_db, pytest.mark.full(after=3)]
USAGE = charge("usage", "energy", price="0.30")


def pages(document):
    read = PdfReader(BytesIO(pdf.render(document))).pages
    return [" ".join(page.extract_text().split()) for page in read]


def billed_from(first_day, *meters):
    """Bills June, with 24 kWh a day on each meter."""
    at("2026-07-04T06:00")
    deliver(*(rows(meter, first_day, "2026-06-30") for meter in meters))
    close(first_day, "2026-06-30")
    bill()
    return documents()


def test_page_one_has_all_that_is_needed_to_pay_and_page_two_the_charges_with_their_times():
    at("2026-06-01T00:00")
    flex("2026-06-01", "2026-06-30", name="Flexible Home")
    home = NewCustomer("C7", "王小明", "wang@example.com", "PO Box 9")
    meters = [NewMeterPoint("NMI-41")]
    new = NewSite("A", "N1", "FLEX", day("2026-06-24"), meters, home, address="2 Hill Rd")
    tariffs.add_sites(sites=[new], **SETUP)
    contacts = {"faults": "13 20 80", "complaints": "13 11 11", "hardship": "13 22 22"}
    set_retailer(payment_days=14, how_to_pay="BPAY 1234", message="Hello", **contacts, by=None)

    (invoice,) = billed_from("2026-06-24", "NMI-41")

    first, second = pages(invoice)
    # Five weekdays at 4.30, a weekend of 48 kWh at 0.10 and seven days at 1.00 are 33.30.
    for words in (
        "王小明 PO Box 9",
        "Tax invoice 1 Amount due 36.63 AUD by 18 Jul 2026 GST included",
        "Supply address 2 Hill Rd Meter NMI-41",
        "How to pay BPAY 1234",
        "C7-1",
        "Faults and emergencies 13 20 80 Complaints 13 11 11 Trouble paying 13 22 22",
    ):
        assert words in first
    for words in (
        "Flexible Home, 24 to 30 Jun 2026",
        "Peak energy 07:00–11:00 Mon–Fri 20 kWh 0.30 AUD per kWh 6.00 AUD",
        "Off-peak energy 22:00–07:00 Mon–Fri and all day Sat–Sun 93 kWh",
        "GST at 10% 3.33 AUD",
        "Average use a day 24.0 kWh Average cost a day 5.23 AUD",
        "Hello",
    ):
        assert words in second
    assert not any(words in first + second for words in ("Demand", "Export", "another plan"))
    assert calling("auditor").get("/api/v1/invoices/1/").json()["due_on"] == "2026-07-18"


def test_a_flat_plan_has_one_line_of_energy():
    at("2026-06-01T00:00")
    flex("2026-06-01", "2026-06-30")
    plan("FLAT", "2026-06-01", energy_prices=by_class("0.25 0.25 0.25 0.25"), demand_price=D(0))
    site("A", plan="FLAT", first_day="2026-06-29")

    _, charges = pages(billed_from("2026-06-29", "A-M")[0])

    assert "Electricity used 48 kWh 0.25 AUD per kWh 12.00 AUD" in charges
    assert "peak" not in charges.lower() and "Demand" not in charges


def test_a_large_businesss_figures_are_not_broken_across_lines():
    at("2026-06-01T00:00")
    charge_plan("BIG", USAGE | {"price": "2"})
    site("A", plan="BIG", first_day="2026-06-30")
    at("2026-07-04T06:00")
    deliver(rows("A-M", "2026-06-30", kwh="2572.001"))
    close("2026-06-30")

    bill()

    first, second = pages(documents()[0])
    assert "Amount due 271,603.31 AUD" in first
    assert "123,456.048 kWh 2.00 AUD per kWh 246,912.10 AUD" in second


def test_a_solar_home_is_in_credit_and_is_not_asked_to_pay():
    at("2026-06-01T00:00")
    charge_plan("SUN", USAGE, charge("solar", "export", price="0.50", tax_rate="0"))
    site("A", plan="SUN", first_day="2026-06-30", exports=["A-X"])

    first, second = pages(billed_from("2026-06-30", "A-M", "A-X")[0])

    # 7.20 and its tax of 0.72, less 12.00.
    assert "In credit 4.08 AUD There is nothing to pay." in first and "How to pay" not in first
    assert "Total, in credit 4.08 AUD" in second and "Average credit a day 4.08 AUD" in second


def test_only_a_plan_on_offer_that_the_site_could_stay_on_is_said_to_be_cheaper():
    at("2026-06-01T00:00")
    charge_plan("DEAR", USAGE)
    charge_plan("FAIR", USAGE | {"price": "0.25"}, name="Fair Deal", on_offer=True)
    charge_plan("CLOSED", USAGE | {"price": "0.10"})
    flex("2026-06-01", "2026-06-30", threshold_kw=D("0.5"), on_offer=True)
    site("A", plan="DEAR", first_day="2026-06-29")
    site("B", plan="FAIR", first_day="2026-06-29")

    dear, fair = (pages(each)[0] for each in billed_from("2026-06-29", "A-M", "B-M"))

    # 48 kWh at five cents less, and its tax.
    assert "On our Fair Deal plan, this period would have cost you 2.64 AUD less" in dear
    assert "None of the plans that we offer would have cost less" in fair


def test_a_cheaper_plan_is_one_whose_prices_of_today_cover_every_hour():
    at("2026-06-01T00:00")
    charge_plan("DEAR", USAGE)
    charge_plan("FAIR", USAGE | {"price": "0.25"}, name="Fair Deal", on_offer=True)
    charge_plan("RISEN", USAGE | {"price": "0.10"}, on_offer=True)
    charge_plan("RISEN", USAGE | {"price": "0.35"}, on_offer=True, first_day="2026-07-01")
    evenings = {"windows": [{"weekdays": [1, 2, 3, 4, 5], "start": "15:00", "end": "21:00"}]}
    charge_plan("GAPS", USAGE | {"when": evenings}, on_offer=True)
    site("A", plan="DEAR", first_day="2026-06-29")

    (invoice,) = billed_from("2026-06-29", "A-M")

    assert "Fair Deal plan, this period would have cost you 2.64 AUD less" in pages(invoice)[0]


def test_last_years_use_is_shown_only_to_the_customer_who_used_it():
    at("2025-06-01T00:00")
    charge_plan("P", USAGE, first_day="2025-06-01")
    begun = (new_site(code, plan="P", first_day="2025-06-30") for code in "ABC")
    tariffs.add_sites(sites=[replace(new, bills_from=day("2026-06-30")) for new in begun], **SETUP)
    moved_in = {"first_day": day("2026-06-30"), "customer": NEWCOMER}
    tariffs.set_contract(site="B", plan="P", **moved_in, **SETUP)
    at("2026-07-04T06:00")
    deliver(*(rows(f"{code}-M", "2025-06-30", kwh="1") for code in "AB"))
    close("2025-06-30")

    invoices = billed_from("2026-06-30", "A-M", "B-M", "C-M")
    stayed, newcomer, never_read = (pages(each)[1] for each in invoices)

    assert "Same time last year 48.0 kWh" in stayed and "last year" not in newcomer
    assert "last year" not in never_read


def test_adjustments_are_printed_and_are_no_part_of_the_daily_cost():
    end_of_june("A")
    fee = {"amount": D(20), "tax_rate": D(0), "description": "Meter test"}
    add_adjustment(site="A", day=day("2026-06-30"), **fee, **SETUP)

    bill()

    _, charges = pages(documents()[0])
    assert "Meter test 30 Jun 2026 No GST 20.00 AUD Before GST 30.60 AUD" in charges
    assert "Total 31.66 AUD" in charges and "Average cost a day 5.83 AUD" in charges


def test_a_fee_after_leaving_is_one_page_without_a_period_or_usage():
    end_of_june("A")
    tariffs.end_supply(site="A", last_day=day("2026-06-30"), **SETUP)
    bill()
    fee = {"amount": D(20), "tax_rate": D("0.1"), "description": "Disconnection"}
    entered = add_adjustment(site="A", day=day("2026-07-02"), **fee, **SETUP)

    (page,) = pages(issue_alone(adjustment=entered, by=None))

    assert "Amount due 22.00 AUD by 25 Jul 2026" in page and "Disconnection 2 Jul 2026" in page
    assert "Period" not in page and "usage" not in page


def test_a_correction_leads_with_the_net_amount_and_its_differences_add_up():
    rebilled_june()

    estimated, (credit,), (first, second) = map(pages, documents("E"))

    assert "We estimated some of your readings, for 30 Jun 2026." in estimated[0]
    assert "Credited 11.66 AUD" in credit and "This cancels invoice 2 in full." in credit
    assert "didn't supply you" not in credit
    assert "is 4.73 AUD more than invoice 2. Actual readings have replaced estimates." in first
    differences = second.partition("FLEX, 29 to 30 Jun")[0]
    # The 30th used twice as much: 0.90, 2.20 and 1.20 more, and a tenth of that in tax.
    signed = [word for word in differences.split() if word.startswith("+")]
    assert signed == ["+0.90", "+2.20", "+1.20", "+0.43", "+4.73"]
    assert "Peak energy 29 to 30 Jun 2026 2.40 AUD 8 kWh at 0.30 AUD 3.60 AUD" in differences


def test_a_credit_note_with_no_replacement_says_why():
    end_of_june("A")
    bill()
    tariffs.move_in(site="A", customer=NEWCOMER, first_day=day("2026-06-29"), **SETUP)

    publish(restate())

    _, credit_note, _ = documents()
    assert "we didn't supply you here on those days" in pages(credit_note)[0]
