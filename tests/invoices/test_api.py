import pytest

from larkspur.core import jobs
from larkspur.core.outbox.models import Mail
from tariffs import operations as tariffs
from tests.clients import calling, every_result
from tests.invoices.factories import bill, end_of_june, rebilled_june, totals
from tests.tariffs.factories import SETUP, day

pytestmark = pytest.mark.django_db
API = "/api/v1/"


def test_a_dry_run_and_then_a_run():
    end_of_june("A")
    ops = calling("billing_ops")

    dry = ops.post(f"{API}bill-runs/", {"month": "2026-06", "dry_run": True}).json()
    jobs.drain()
    entries = every_result(ops, f"{API}bill-runs/{dry['id']}/entries/")
    started = ops.post(f"{API}bill-runs/", {"month": "2026-06"})
    jobs.drain()

    assert [(entry["site"], entry["total"]) for entry in entries] == [("A", "11.66")]
    assert started.status_code == 202
    assert ops.get(f"{API}jobs/{started.json()['job']}/").json()["state"] == "done"
    assert ops.get(f"{API}bill-runs/{started.json()['id']}/").json()["total"] == "11.66"
    (invoice,) = every_result(ops, f"{API}invoices/?site=A&month=2026-06")
    assert [
        (x["rate_class"], x["quantity"], x["price"], x["amount"]) for x in invoice["lines"]
    ] == [
        ("OFF_PEAK", "18", "0.1", "1.80"),
        ("SHOULDER", "22", "0.2", "4.40"),
        ("PEAK", "8", "0.3", "2.40"),
        (None, "2", "1", "2.00"),
        (None, "1.06", "0", "0.00"),
    ]
    assert invoice["lines"][-1]["peak_at"] == "2026-06-29T07:00:00+00:00"
    assert (invoice["month"], invoice["tax"], invoice["total"]) == ("2026-06", "1.06", "11.66")


def test_a_replacement_says_what_it_replaces_and_why():
    published = rebilled_june()
    auditor = calling("auditor")

    found = every_result(auditor, f"{API}invoices/?site=E&page_size=2")
    correction = auditor.get(f"{API}invoices/4/correction/").json()
    then, now = (every_result(auditor, f"{API}invoices/{n}/lines/3/days/") for n in (3, 4))

    fields = ("number", "kind", "estimated", "total", "replaces", "credited")
    assert [tuple(each[name] for name in fields) for each in found] == [
        (2, "invoice", True, "11.66", None, True),
        (3, "credit_note", True, "-11.66", 2, False),
        (4, "invoice", False, "16.39", 2, False),
    ]
    assert correction["reasons"] == ["Actual readings have replaced estimates."]
    assert [(c["cause"], c["cause_id"]) for c in correction["causes"]] == [
        ("manifest", published.pk)
    ]
    assert [x["difference"] for x in correction["lines"]] == ["0.90", "2.20", "1.20", "0.00"]
    assert [(d["quantity"], d["estimated_intervals"]) for d in then] == [("4", 0), ("4", 48)]
    assert [(d["quantity"], d["estimated_intervals"]) for d in now] == [("4", 0), ("8", 0)]
    for query, numbers in {"standing=true": [1, 4], "estimated=false": [1, 4], "run=0": []}.items():
        assert [d["number"] for d in every_result(auditor, f"{API}invoices/?{query}")] == numbers


def test_a_final_bill_waits_for_a_hold_and_can_be_sent_again():
    end_of_june("A")
    tariffs.end_supply(site="A", last_day=day("2026-06-30"), **SETUP)
    ops = calling("billing_lead")

    hold = ops.post(f"{API}invoice-holds/", {"site": "A", "reason": "In dispute"}).json()
    final = ops.post(f"{API}final-bills/", {"site": "A"}).json()
    assert (final["invoices"], final["waiting"][0]["reason"]) == ([], "held")
    assert ops.post(f"{API}waiting-invoices/retry/").status_code == 202
    jobs.drain()
    assert every_result(ops, f"{API}waiting-invoices/") == final["waiting"]

    ops.post(f"{API}invoice-holds/{hold['id']}/release/")
    jobs.drain()
    tariffs.update_customer(customer="C-A", email="moved@example.com", **SETUP)
    sent = ops.post(f"{API}invoices/1/send/").json()

    assert totals() == ["11.66"]
    assert Mail.objects.get(pk=sent["mail"]).to_address == "moved@example.com"
    assert ops.get(f"{API}invoices/1/").json()["recipient_email"] == "ca@example.com"


def test_what_cannot_be_done_is_refused_by_name():
    end_of_june("A")
    bill()
    ops = calling("billing_ops")
    answers = [
        ops.post(f"{API}bill-runs/", {"month": "2026-07"}),
        ops.post(f"{API}final-bills/", {"site": "A", "customer": "C-A"}),
        ops.post(f"{API}invoice-holds/", {"site": "NOWHERE", "reason": "Why not"}),
        ops.get(f"{API}invoices/1/lines/0/days/"),
        ops.get(f"{API}invoices/1/correction/"),
        ops.get(f"{API}invoices/{10**30}/pdf/"),
        calling("analyst").post(f"{API}bill-runs/", {"month": "2026-06"}),
    ]

    assert [(answer.status_code, answer.json()["code"]) for answer in answers] == [
        (400, "month_not_over"),
        (409, "has_not_left"),
        (400, "unknown_code"),
        *[(404, "not_found")] * 3,
        (403, "wrong_role"),
    ]
    assert ops.post(f"{API}bill-runs/", {"month": "June"}).json()["errors"].keys() == {"month"}
