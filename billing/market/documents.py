"""The file to send. It is made from rows that never change, so it is the same every time."""

import io
from collections.abc import Iterable, Iterator
from datetime import date, timezone

from defusedcsv import csv
from django.http import FileResponse

from billing.market import queries
from billing.market.models import Submission, SubmittedDay
from larkspur.core.engine.units import kwh
from larkspur.core.models import Installation
from larkspur.core.web.downloads import download

CSV = "text/csv"
COLUMNS = ("market", "node", "day", "revision", "snapshot", "record", "item", "net_kwh")
MARKET_TIME_COLUMNS = ("market_day", "period")


def of_submission(submission: Submission) -> FileResponse:
    name = f"position-{submission.day}-{submission.node}-r{submission.revision}.csv"
    return download(_content(submission.day, [submission]), name, CSV)


def of_day(day: date) -> FileResponse:
    """Return the file with the last revision of every node."""
    submissions = queries.last_submissions().filter(day=day).order_by("node__code")
    return download(_content(day, submissions), f"positions-{day}.csv", CSV)


def _content(day: date, submissions: Iterable[Submission]) -> bytes:
    market, text = Installation.objects.get().market, io.StringIO()
    writer = csv.writer(text)
    market_time = SubmittedDay.objects.get(day=day).market_time
    columns = COLUMNS + MARKET_TIME_COLUMNS if market_time else COLUMNS
    writer.writerow(columns)
    for each in submissions:
        heading = [market, each.node.code, each.day, each.revision, each.snapshot_id]
        for record in _records(each, market_time):
            row = [*heading, *record]
            writer.writerow(row + [""] * (len(columns) - len(row)))
    return text.getvalue().encode()


def _records(submission: Submission, market_time: timezone | None) -> Iterator[tuple[str, ...]]:
    for start, energy in zip(submission.half_hour_starts(), submission.half_hours, strict=True):
        if market_time:
            at = start.astimezone(market_time)
            period = at.hour * 2 + at.minute // 30 + 1
            yield "half_hour", at.isoformat(), f"{kwh(energy):f}", str(at.date()), str(period)
        else:
            yield "half_hour", start.isoformat(), f"{kwh(energy):f}"
    for rate_class, total in submission.kwh_by_class.items():
        yield "class", rate_class, f"{total:f}"
    yield "total", "", f"{kwh(submission.net_micro_kwh):f}"
    for code in queries.omitted_from(submission).values_list("site__code", flat=True):
        yield "omitted_site", code, ""
