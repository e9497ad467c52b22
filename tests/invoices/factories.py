"""Months billed through the product's own operations. Jobs run in this process."""

from billing.invoices.models import Invoice, WaitingInvoice
from billing.invoices.operations import actions
from larkspur.core import jobs
from tariffs.operations import NewCustomer
from tariffs.queries import horizons
from tests.factories import at
from tests.rating.factories import close, deliver, one_read, rows, signed_off
from tests.replays.factories import manifest, publish
from tests.tariffs.factories import day, flex, site

NEWCOMER = NewCustomer("NEW", "Newcomer", "new@example.com")


def bill(month="2026-06", **details):
    run = actions.start_bill_run(month=day(f"{month}-01"), **{"by": None} | details)
    jobs.drain()
    run.refresh_from_db()
    return run


def retry():
    actions.retry_waiting(by=None)
    jobs.drain()


def documents(code=None):
    found = Invoice.objects.order_by("number")
    return list(found.filter(site__code=code) if code else found)


def totals(code=None):
    return [str(document.total) for document in documents(code)]


def lines(document):
    return [
        (line.description, str(line.quantity), str(line.amount)) for line in document.bill.lines
    ]


def waits():
    found = WaitingInvoice.objects.order_by("site", "customer")
    return [(row.site.code, row.reason, row.detail) for row in found]


def end_of_june(*codes, closed=True, **details):
    """Sites supplied on Monday 29 and Tuesday 30 June, at 0.5 kWh a half-hour. It is 4 July.

    A day has 9 kWh off-peak, 11 shoulder and 4 peak: on FLEX 4.30, and 1.00 daily charge.
    So the two days come to 10.60, and 11.66 with tax.
    """
    at("2026-06-01T00:00")
    flex("2026-06-01", "2026-07-31")
    sites = [site(code, first_day="2026-06-29", **details) for code in codes]
    at("2026-07-01T01:00")
    deliver(*(rows(f"{code}-M", "2026-06-29", "2026-06-30") for code in codes))
    if closed:
        close("2026-06-29", "2026-06-30")
    at("2026-07-04T06:00")
    return sites


def estimated_june(actual_kwh="1"):
    """As `end_of_june`, but billed, with 30 June estimated at site E. Gives its parked actuals."""
    end_of_june("A", closed=False)
    site("E", first_day="2026-06-29")
    deliver(rows("E-M", "2026-06-29"))
    close("2026-06-29", "2026-06-30")
    bill()
    return signed_off(deliver(rows("E-M", "2026-06-30", kwh=actual_kwh)))


def rebilled_june():
    """Invoice 2 (11.66, estimated), credit note 3 and invoice 4 (16.39)."""
    late = estimated_june()
    return publish(manifest("REPRODUCE", "as_rated", "2026-06-30", deliveries=[late]))


def restate(**details):
    jobs.drain()
    return manifest("RESTATE", horizons.latest(), "2026-06-29", "2026-06-30", **details)


def reread(on, kwh):
    """A RESTATE that changes the read of 08:00, a peak half-hour at 0.30."""
    return restate(deliveries=[signed_off(deliver(one_read("A-M", on, "08:00", kwh)))])
