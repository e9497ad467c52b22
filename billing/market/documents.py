"""The file to send. It is made from rows that never change, so it is the same every time."""

import io
from collections.abc import Iterable, Iterator
from datetime import date

from defusedcsv import csv
from django.http import FileResponse

from billing.market import queries
from billing.market.models import Submission
from larkspur.core.engine.units import kwh
from larkspur.core.models import Installation
from larkspur.core.web.downloads import download

CSV = "text/csv"
COLUMNS = ("market", "node", "day", "revision", "snapshot", "record", "item", "net_kwh")


def of_submission(submission: Submission) -> FileResponse:
    name = f"position-{submission.day}-{submission.node}-r{submission.revision}.csv"
    return download(_content([submission]), name, CSV)


def of_day(day: date) -> FileResponse:
    """Return the file with the last revision of every node."""
    submissions = queries.last_submissions().filter(day=day).order_by("node__code")
    return download(_content(submissions), f"positions-{day}.csv", CSV)


def _content(submissions: Iterable[Submission]) -> bytes:
    market, text = Installation.objects.get().market, io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for each in submissions:
        heading = [market, each.node.code, each.day, each.revision, each.snapshot_id]
        writer.writerows([*heading, *record] for record in _records(each))
    return text.getvalue().encode()


def _records(submission: Submission) -> Iterator[tuple[str, str, str]]:
    for start, energy in zip(submission.half_hour_starts(), submission.half_hours, strict=True):
        yield "half_hour", start.isoformat(), f"{kwh(energy):f}"
    for rate_class, total in submission.kwh_by_class.items():
        yield "class", rate_class, f"{total:f}"
    yield "total", "", f"{kwh(submission.net_micro_kwh):f}"
    for code in queries.omitted_from(submission).values_list("site__code", flat=True):
        yield "omitted_site", code, ""
