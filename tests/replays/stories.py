"""The bakery's June, invoiced and settled, with its late reads still parked."""

from tests.factories import at
from tests.invoices.factories import bill
from tests.market.factories import submit
from tests.rating.factories import (
    BAKERY,
    BAKERY_READS,
    bakery_rows,
    close,
    deliver,
    rows,
    signed_off,
)
from tests.tariffs.factories import exception, flex, site


def bakery_past_finality():
    """Supplied from 8 June. It is 20 July. Gives the parked delivery.

    9 to 30 June come to 271.60 before tax. 8 June adds 6.53 as invoiced (two meter points estimated
    as zero), 20.24 reproduced and 29.30 restated: with tax 305.94, 321.02 and 330.99.
    """
    at("2026-06-01T00:00")
    flex("2026-06-01", "2026-08-31")
    site(BAKERY, list(BAKERY_READS), first_day="2026-06-08")
    at("2026-06-09T01:00")
    deliver(bakery_rows("MP-88122"))
    close("2026-06-08")
    submit("2026-06-08")
    at("2026-06-19T09:00")
    exception()
    at("2026-07-01T01:00")
    late = deliver(bakery_rows("MP-88120", "MP-88121"))
    deliver(*(rows(meter, "2026-06-09", "2026-06-30") for meter in BAKERY_READS))
    close("2026-06-09", "2026-06-30")
    at("2026-07-04T06:00")
    bill()
    at("2026-07-20T09:00")
    return signed_off(late)
