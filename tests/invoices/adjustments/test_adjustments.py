"""Two days of June come to 10.60 before tax and 11.66 with it, and a day of July to 5.30."""

import io
from collections import Counter
from decimal import Decimal as D

import pytest
from django.db import DatabaseError

from billing.invoices.adjustments import queries
from billing.invoices.adjustments.models import Adjustment
from billing.invoices.operations import actions
from larkspur.core import jobs
from larkspur.core.outbox.models import Mail
from tariffs import operations as tariffs
from tests.clients import browsing, calling, every_result
from tests.factories import at
from tests.invoices.factories import (
    NEWCOMER,
    bill,
    documents,
    end_of_june,
    reread,
    restate,
    totals,
)
from tests.rating.factories import close, deliver, rows
from tests.replays.factories import corrupt, differences, publish
from tests.tariffs.factories import SETUP, by_class, day, plan

pytestmark = [pytest.mark.django_db, pytest.mark.full(after=3)]
URL = "/api/v1/adjustments/"
WHY = {"reason": "Agreed on the phone"}


def post(path="", sent=None, name="olive"):
    return calling("billing_ops", name=name).post(f"{URL}{path}", sent or {})


def entry(amount, on="2026-06-30", **details):
    usual = {"site": "A", "day": on, "tax_rate": "0.1", "description": "Meter test", **WHY}
    return usual | {"amount": amount} | details


def add(*args, **details):
    answer = post(sent=entry(*args, **details))
    assert answer.status_code == 201, answer.json()
    return answer.json()["id"]


def shown(pk):
    return calling("auditor").get(f"{URL}{pk}/").json()


def bill_july(days=1):
    """Site A's customer leaves after so many days of July, which are then billed."""
    last_day = f"2026-07-{days:02}"
    tariffs.end_supply(site="A", last_day=day(last_day), **SETUP)
    at("2026-08-04T06:00")
    deliver(rows("A-M", "2026-07-01", last_day))
    close("2026-07-01", last_day)
    bill("2026-07")


def left_in_june():
    (home,) = end_of_june("A")
    tariffs.end_supply(site="A", last_day=day("2026-06-30"), **SETUP)
    jobs.drain()
    return home


def test_each_goes_on_the_next_invoice_once_with_its_own_tax():
    end_of_june("A")
    fee, credit = add("20.05"), add("-5", tax_rate="0", description="Goodwill")

    assert bill(dry_run=True).total == D("28.72")
    bill(), bill(), bill_july()

    # Tax is a tenth of 10.60 + 20.05, rounded once.
    june = calling("auditor").get("/api/v1/invoices/1/").json()
    assert (june["subtotal"], june["tax"], totals()) == ("25.65", "3.07", ["28.72", "5.83"])
    assert [(line["adjustment"], line["description"]) for line in june["lines"][-2:]] == [
        (fee, "Meter test"),
        (credit, "Goodwill"),
    ]
    assert (shown(fee)["invoices"], shown(fee)["author"], differences()) == ([1], "olive", [])


def test_the_journal_keeps_adjustments_apart_from_revenue():
    end_of_june("A")
    add("20")
    bill()

    credits = Counter()
    days = "first_day=2026-06-01&last_day=2026-07-31"
    for line in every_result(calling("auditor"), f"/api/v1/journal/?{days}"):
        credits[line["account"]] += D(line["credit"]) - D(line["debit"])

    assert credits == {
        "revenue": D("10.60"),
        "adjustments": D("20.00"),
        "tax": D("3.06"),
        "receivables": D("-33.66"),
    }


def test_adding_one_reopens_no_invoice_and_a_later_day_waits_for_its_period():
    end_of_june("A")
    add("1", on="2026-07-01")
    bill()
    add("10")

    bill()
    assert totals() == ["11.66"]
    bill_july()

    assert totals() == ["11.66", "17.93"]


def test_a_replacement_keeps_its_adjustments_gains_none_and_is_the_amount_signed():
    end_of_june("A")
    fee = add("10")
    bill()
    add("100")

    signed = reread("2026-06-30", "10.5")
    publish(signed)

    assert signed.preview.invoice_difference == D("3.30")
    assert totals() == ["22.66", "-22.66", "25.96"]
    assert (shown(fee)["invoices"], differences()) == ([3], [])


def test_one_whose_invoice_passes_to_another_customer_stays_with_its_own():
    end_of_june("A")
    fee = add("10")
    bill()

    tariffs.move_in(site="A", customer=NEWCOMER, first_day=day("2026-06-29"), **SETUP)
    publish(restate())

    assert (totals(), queries.of_leavers()) == (["22.66", "-22.66", "11.66"], [fee])
    assert post(f"{fee}/issue/").json() == {"number": 4, "total": "11.00"}
    assert documents()[3].customer == documents()[0].customer
    assert differences() == []


def test_above_the_limit_a_second_person_approves_before_it_is_billed():
    end_of_june("A")
    at_limit, above, rejected = add("-500"), add("500.01"), add("-900")
    add("42", monthly=True)

    assert post(f"{above}/approve/").json()["code"] == "own_adjustment"
    assert post(f"{above}/approve/", name="pat").json()["decided_by"] == "pat"
    assert post(f"{rejected}/reject/", WHY, name="pat").json()["state"] == "rejected"
    assert post(f"{rejected}/approve/", name="pat").json()["code"] == "not_awaiting_approval"
    bill()

    assert [line.adjustment for line in documents()[0].bill.adjustments] == [at_limit, above]
    assert totals() == ["11.67"]


def test_only_a_billing_lead_sets_the_limit():
    end_of_june("A")

    assert calling("billing_ops").put(f"{URL}limit/", {"amount": "5"}).status_code == 403
    calling("billing_lead").put(f"{URL}limit/", {"amount": "5"})

    assert shown(add("6"))["state"] == "awaiting_approval"


def test_one_is_undone_only_by_its_opposite_and_only_once():
    end_of_june("A")
    fee = add("10")
    bill()

    assert "before tax, for " in browsing("billing_ops").get(f"/adjustments/{fee}/undo/").text
    opposite = post(f"{fee}/undo/", WHY).json()
    bill_july()

    assert (opposite["amount"], opposite["undoes"]) == ("-10.00", fee)
    assert totals() == ["22.66", "-5.17"]
    assert post(f"{fee}/undo/", WHY).json()["code"] == "cannot_be_undone"
    with pytest.raises(DatabaseError):
        Adjustment.objects.update(amount=0)


@pytest.mark.parametrize(("days", "july"), [(29, "168.07"), (28, "163.24")])
def test_a_concession_recurs_while_its_customer_has_the_site(days, july):
    end_of_june("A")
    concession = add("-1", on="2026-06-29", monthly=True, tax_rate="0")
    bill()
    plan("FLEX", "2026-07-01", energy_prices=by_class("0 0 0 0"), daily_charge=D("5.30"))

    bill_july(days)

    assert totals() == ["10.66", july]
    early = post(f"{concession}/end/", {"last_day": "2026-06-28", **WHY})
    assert (early.json()["code"], queries.of_leavers(), differences()) == (
        "cannot_be_ended",
        [],
        [],
    )


def test_an_ended_concession_stops_and_its_opposite_gives_back_what_was_billed():
    end_of_june("A")
    concession = add("-2", on="2026-06-29", monthly=True)
    bill()

    assert post(f"{concession}/undo/", WHY).json()["code"] == "cannot_be_undone"
    post(f"{concession}/end/", {"last_day": "2026-07-04", **WHY})
    post(f"{concession}/undo/", WHY)
    bill_july()

    assert totals() == ["9.46", "8.03"]


def test_a_final_bill_takes_what_was_entered_after_the_last_day():
    home = left_in_june()
    add("10", on="2026-07-03")

    assert queries.of_leavers() == []
    actions.issue_final_bill(site=home, by=None)

    assert totals() == ["22.66"]


def test_after_a_customer_has_left_they_are_issued_alone():
    left_in_june()
    bill()
    fee, refund = add("10", on="2026-07-02"), add("-30", on="2026-06-29", monthly=True)
    ops = browsing("billing_ops")

    assert queries.of_leavers() == [fee, refund]
    assert "-22.00" in ops.post(f"/adjustments/{fee}/issue/").text.replace("−", "-")
    assert totals() == ["11.66"]
    assert post(f"{fee}/issue/").json() == {"number": 2, "total": "-22.00"}
    assert post(f"{refund}/issue/").json()["code"] == "cannot_be_issued_alone"
    assert post(f"{add('1')}/issue/").json() == {"number": 3, "total": "1.10"}
    bill()

    assert (len(totals()), queries.of_leavers(), differences()) == (3, [], [])
    assert Mail.objects.filter(kind="invoice", about_id=2).exists()
    assert all(ops.get(f"/invoices/2/{more}").status_code == 200 for more in ("", "pdf/"))


@pytest.mark.parametrize("moves_in", ["2026-06-29", "2026-07-10"])
def test_nothing_is_issued_alone_to_a_customer_with_an_invoice_to_come(moves_in):
    end_of_june("A")
    tariffs.move_in(site="A", customer=NEWCOMER, first_day=day(moves_in), **SETUP)

    fee = add("10", customer="NEW")

    assert post(f"{fee}/issue/").json()["code"] == "cannot_be_issued_alone"


def test_bad_entries_name_their_field():
    end_of_june("A")
    wrong = {
        "amount": "0",
        "tax_rate": "10",
        "site": "Z",
        "day": "2026-06-01",
        "customer": "NOBODY",
        "last_day": "2026-07-31",
        "description": " ",
    }

    for name, value in wrong.items():
        assert list(post(sent=entry("1") | {name: value}).json()["errors"]) == [name]
    assert "years ahead" in post(sent=entry("1", on="2062-06-30")).json()["detail"]
    assert not Adjustment.objects.exists()


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("10%", ["0.1"]),
        ("0.1", ["0.1"]),
        ("10", []),
        ("-1%", []),
        ("0.1234567", []),
        ("1e9999999%", []),
    ],
)
def test_the_form_takes_tax_as_a_percentage_with_its_sign_or_as_a_fraction(typed, kept):
    end_of_june("A")

    page = browsing("billing_ops").post("/adjustments/add/", entry("20", tax_rate=typed))

    assert [one.tax_rate for one in Adjustment.objects.all()] == [D(rate) for rate in kept]
    assert ("id_tax_rate_error" in page.text) == (not kept)


def load(text, **more):
    file = io.BytesIO(text.encode())
    file.name = "fees.csv"
    return calling("billing_ops").post(
        f"{URL}sheets/", {"file": file, **WHY, **more}, format="multipart"
    )


def test_a_sheet_is_loaded_whole_or_not_at_all_and_never_twice():
    end_of_june("A", "B")
    sheet = "Site;Date;Amount;Tax rate;Description;Note\nA;30/06/2026;12,50;10%;Fee;x\n"

    bad = load(f"{sheet}Z;30/06/2026;-3,00;0;Credit;\n")
    sheet += "B;30/06/2026;-3,00;0;Crédit;\n"
    tried, good = load(sheet, dry_run=True), load(sheet)
    corrected = load(sheet.replace("12,50", "15,20").replace("é", "e\N{COMBINING ACUTE ACCENT}"))
    bill()

    assert bad.json()["errors"] == {"line 3": ["There is no site called Z."]}
    assert tried.json() == {"ids": [], "count": 2, "total": "9.50"}
    assert good.headers["Larkspur-Ignored"] == "Note"
    [(line, [cause])] = corrected.json()["errors"].items()
    assert line == "line 3" and f"repeats adjustment {good.json()['ids'][1]}" in cause
    assert totals() == ["25.41", "8.66"]


def test_the_pages_enter_and_approve_one():
    end_of_june("A")
    olive, pat = (browsing("billing_ops", name=name) for name in ("olive", "pat"))

    page = olive.post("/adjustments/add/", entry("600"), follow=True)
    pk = Adjustment.objects.get().pk
    assert "above the approval limit" in page.text
    assert "Meter test" in pat.get(f"/adjustments/approve/?selected={pk}").text
    pat.post(f"/adjustments/approve/?selected={pk}")
    bill()

    assert totals() == ["671.66"]
    assert "Invoice 1" in pat.get(f"/adjustments/{pk}/").text
    assert "Meter test" in pat.get("/adjustments/?billed=true&left=false").text


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        ("UPDATE adjustments_adjustment SET amount = 11", "is not what adjustment"),
        ("DELETE FROM adjustments_billedadjustment", "disagree on whether it was billed"),
    ],
)
def test_verify_names_an_adjustment_that_differs_from_its_invoice(damage, said):
    end_of_june("A")
    add("10")
    bill()

    corrupt(damage)

    assert any(said in str(difference) for difference in differences())
