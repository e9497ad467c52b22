import hashlib
from decimal import Decimal as D
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction

from billing.invoices.documents import pages, pdf
from billing.invoices.queries import explanation
from larkspur.core import jobs
from larkspur.core.documents import archive
from tariffs import operations as tariffs
from tests.clients import pdf_text
from tests.invoices.factories import bill, documents, end_of_june, rebilled_june, reread, restate
from tests.rating.factories import deliver, one_read, signed_off
from tests.releases.test_kept_backups import empty_database  # noqa: F401
from tests.replays.factories import publish
from tests.tariffs.factories import SETUP, by_class, day, plan

pytestmark = pytest.mark.full(after=2)

# The SHA-256 of the PDFs that release 1.0.0 itself drew from its backup.
FIRST_RELEASE = {
    1: "83cb15cca4120afd16f0909f9e08d3bbdd0c347d0f8d8122b234276dd90c687f",
    5: "dbb6bc19f369f9a4101e6672e8d143eaa73057c18cecaf4e205dd7afc492febd",
    6: "203331b079afb591324ec2d00860ea75b1b1185dad019c4f225e9a203646c25a",
    12: "b2f28557291058a81ce45fdbef83d2ef953048d760d991fdc7086a5cb622483d",
}
REWEIGHTED = "Your plan's demand multipliers have been corrected."
REREAD = "Readings have been corrected."


def rename_the_retailer(settings):
    settings.LARKSPUR_RETAILER_NAME, settings.LARKSPUR_RETAILER_DETAILS = "Renamed", ["ABN 2"]


def test_nothing_that_changes_later_changes_an_issued_pdf(db, settings, monkeypatch):
    rebilled_june()
    as_issued = list(map(pdf.render, documents()))

    rename_the_retailer(settings)
    monkeypatch.setattr(pages, "notes", lambda *_: ["New wording."])
    tariffs.update_customer(customer="C-E", name="Married Name", **SETUP)
    publish(reread("2026-06-29", "10.5"))

    *earlier, _, latest = map(pdf.render, documents())
    assert earlier == as_issued
    assert all(words in pdf_text(latest) for words in ("Renamed", "ABN 2", "New wording."))
    with pytest.raises(DatabaseError, match="Cannot"), transaction.atomic():
        connection.cursor().execute("UPDATE documents_frozendocument SET content = '{}'")


def test_the_upgrade_freezes_old_invoices_to_the_byte(empty_database, settings):  # noqa: F811
    call_command("restore", Path(__file__).parents[1] / "releases" / "1.0.0.backup")
    rename_the_retailer(settings)
    meanwhile = {d.number: pdf.render(d) for d in documents() if d.number in FIRST_RELEASE}

    jobs.drain()

    assert {number: archive.pdf(pdf.KIND, number) for number in FIRST_RELEASE} == meanwhile
    assert {n: hashlib.sha256(file).hexdigest() for n, file in meanwhile.items()} == FIRST_RELEASE


def test_a_replacement_blames_the_multiplier_when_only_that_changed(db):
    end_of_june("A", plan="DEMAND")
    bill()
    plan("DEMAND", "2026-06-01", multipliers=by_class("1 1 2 2"))

    publish(restate())

    first, _, second = documents()
    # 1 kW, weighted by 1.06 and then by 2, at 12.00 a month for 2 days of 30.
    assert [d.bill.lines[-1].amount for d in (first, second)] == [D("0.85"), D("1.60")]
    assert explanation.reasons(first, second) == [REWEIGHTED]
    printed = pdf_text(pdf.render(second))
    assert REWEIGHTED in printed and REREAD not in printed


def test_a_corrected_read_is_named_beside_a_corrected_multiplier(db):
    end_of_june("A", "B", plan="DEMAND")
    bill()
    plan("DEMAND", "2026-06-01", multipliers=by_class("1 1 2 2"))
    late = signed_off(deliver(one_read("B-M", "2026-06-29", "08:00", "3")))

    publish(restate(deliveries=[late], sites=["A", "B"]))

    one, other = (pdf_text(pdf.render(documents(code)[-1])) for code in "AB")
    assert REWEIGHTED in one and REREAD not in one
    assert f"{REWEIGHTED} {REREAD}" in other


def test_a_replacement_says_when_a_meter_was_not_the_sites(db):
    end_of_june("A", "B")
    bill()
    tariffs.relink(meter_point="B-M", site="A", first_day=day("2026-06-30"), **SETUP)

    publish(restate())

    first, _, second = documents("A")
    assert explanation.reasons(first, second) == [
        "The meters that count towards your site have been corrected."
    ]
