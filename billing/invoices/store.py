"""The raw SQL of invoicing."""

from datetime import date

import numpy as np
from django.db import connection

from billing.invoices.models import Invoice, WaitingInvoice
from billing.rating.models import Revision
from larkspur.core.engine.halfhours import Ints
from larkspur.core.models import Counter
from larkspur.core.store import rows
from larkspur.core.store.arrays import fetch, number_sql

_GAPS = f"""
    SELECT number + 1, following - 1 FROM (
        SELECT number, lead(number) OVER (ORDER BY number) AS following FROM (
            SELECT 0 AS number
            UNION ALL SELECT number FROM invoices_invoice
            UNION ALL SELECT coalesce(max(value), 0) + 1 FROM {Counter._meta.db_table}
                      WHERE name = %s
        ) AS numbers) AS neighbours
    WHERE following > number + 1"""


insert = rows.insert


def missing_numbers(counter: str) -> list[tuple[int, int]]:
    """Return the first and last number of each gap in the series of documents."""
    with connection.cursor() as cursor:
        cursor.execute(_GAPS, [counter])
        return list(cursor.fetchall())


def sites_listed(model: type[Invoice | WaitingInvoice], site_ids: Ints, month: date) -> Ints:
    """Return those of these sites that have a row of this model for the month."""
    table = model._meta.db_table
    source = f"{table} WHERE site_id = ANY(%(sites)s::bigint[]) AND month = %(month)s"
    found = fetch(source, {"sites": site_ids, "month": month}, {"site": "site_id"})
    return np.unique(found["site"])


def closed_days_changed(change_set: int) -> tuple[Ints, Ints]:
    """Return the sites and days of a change set's first and last closed day in each site's month.

    A month has the end of at most one billing period, so these two reach every period changed.
    """
    source = f"""(
        SELECT DISTINCT site_id, unnest(ARRAY[min(day), max(day)]) AS day
        FROM {Revision._meta.db_table} WHERE change_set_id = %(change_set)s AND closed
        GROUP BY site_id, date_trunc('month', day::timestamp)
    ) AS changed"""
    columns = {"site": "site_id", "day": number_sql("day")}
    found = fetch(source, {"change_set": change_set}, columns)
    return found["site"], found["day"]
