"""`verify` names each kind of corruption. Planting one takes switching the triggers off."""

import pytest
from django.db import connection, transaction

from billing.invoices.queries import checks
from larkspur.core.engine.columns import ints
from tests.invoices.factories import bill, end_of_june, rebilled_june, reread
from tests.replays.factories import differences, publish, sign

pytestmark = pytest.mark.django_db
NET = "E was billed {} net for June 2026 (customer C-E), but its figures give 16.39."
CORRUPTIONS = {
    "DELETE FROM invoices_invoice WHERE number = 1": ["Invoice number 1 is missing."],
    "DELETE FROM invoices_invoice WHERE number = 3": [
        "Invoice number 3 is missing.",
        NET.format("28.05"),
    ],
    "DELETE FROM invoices_invoice WHERE number = 4": [
        "Invoice number 4 is missing.",
        NET.format("0.00"),
    ],
    "UPDATE invoices_invoice SET tax = tax + 1, total = total + 1 WHERE number = 4": [
        "Invoice 4, of E for June 2026, is not what snapshot {} gives.",
        NET.format("17.39"),
    ],
    "UPDATE invoices_invoice SET subtotal = 0, total = tax WHERE number = 4": [
        "Invoice 4, of E for June 2026, does not add up to its total.",
        NET.format("1.49"),
    ],
    """UPDATE invoices_invoice SET lines = jsonb_set(lines, '{0,quantity}', '"1"')
       WHERE number = 3""": [
        "Credit note 3, of E for June 2026, does not credit invoice 2 in full."
    ],
    "DELETE FROM rating_boundary WHERE reference = '4'": [
        "Invoice 4, of E for June 2026, has no boundary on some of its days."
    ],
}


def test_each_planted_corruption_is_named():
    snapshot = rebilled_june().snapshot_id
    assert differences() == []

    for statement, named in CORRUPTIONS.items():
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL session_replication_role = replica")
            cursor.execute(statement)
            found = differences()
            of_invoices = [each for each in found if not each.startswith("The journal")]
            assert of_invoices == [words.format(snapshot) for words in named]
            # The journal keeps its own totals of the documents, so it notices too.
            assert (found != of_invoices) == ("invoices_invoice" in statement)
            transaction.set_rollback(True)


def test_an_invoice_that_was_never_corrected_is_named(settings):
    end_of_june("A")
    bill()
    settings.SUBSCRIBERS = settings.SUBSCRIBERS | {"snapshot_published": []}

    publish(reread("2026-06-29", "10.5"))

    assert differences() == [
        "A was billed 11.66 net for June 2026 (customer C-A), but its figures give 14.96."
    ]


def test_a_correction_whose_job_has_yet_to_run_is_no_difference():
    (home,) = end_of_june("A")
    bill()
    draft = reread("2026-06-29", "10.5")
    for role in ("analyst", "billing_lead"):
        sign(draft, role)

    assert list(checks.billed_as_figures_give(ints([home.pk]))) == []
