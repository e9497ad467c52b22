"""What went to the market, and what is still to go."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Any

from django.conf import settings
from django.db.models import (
    BigIntegerField,
    Count,
    DecimalField,
    Exists,
    F,
    Func,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
)
from django.db.models.functions import Abs, Cast, Coalesce

from billing.market import store
from billing.market.engine import positions
from billing.market.models import (
    Omission,
    SiteDifference,
    Submission,
    SubmittedDay,
    UnreconciledLine,
)
from billing.rating.models import Revision
from billing.rating.store import stored_days
from larkspur.core import clock
from larkspur.core.engine.halfhours import ALL_DAYS, Days, Ints, day_number, day_of
from larkspur.core.models import Installation

DAYS = SubmittedDay.objects.select_related("submitted_by").order_by("-day")
SUBMISSIONS = Submission.objects.select_related("node", "receipt", "sending")
LINES = UnreconciledLine.objects.select_related("node", "snapshot__change_set")
DIFFERING_SITES = SiteDifference.objects.select_related("site", "node").order_by(
    "-gross_micro_kwh", "-reclassed_micro_kwh"
)
SENT = Q(sending__isnull=False) | Q(receipt__isnull=False)
_SAME_POSITION = {"day": OuterRef("day"), "node": OuterRef("node")}


def submitted(days: Ints) -> dict[int, SubmittedDay]:
    """Return the submitted days among these, by day number."""
    found = SubmittedDay.objects.filter(day__in=[day_of(day) for day in days])
    return {day_number(each.day): each for each in found}


def unsubmitted_days(days: Days = ALL_DAYS) -> list[date]:
    """Return the days that have a closed site-day and were never submitted."""
    sent = SubmittedDay.objects.filter(day__range=(days.first, days.last))
    unsent = set(stored_days(days)) - set(sent.values_list("day", flat=True))
    return store.with_closed_site_day(unsent)


def days_to_submit() -> list[date]:
    """Return the unsubmitted days from go-live on. The old system sent the earlier ones."""
    go_live = Installation.objects.get().go_live
    return unsubmitted_days(Days(go_live or ALL_DAYS.first, ALL_DAYS.last))


def last_submissions() -> QuerySet[Submission]:
    """Return the last revision that was made of each node and day."""
    later = Submission.objects.filter(**_SAME_POSITION, revision__gt=OuterRef("revision"))
    return SUBMISSIONS.filter(~Exists(later))


def awaiting_receipt() -> QuerySet[Submission]:
    return last_submissions().filter(receipt=None)


def to_send() -> QuerySet[Any]:
    """Return the unsent positions that the market still takes, with their `window_closes`.

    A first submission is owed however late it is. A revision is taken only inside the window.
    """
    return _unsent().filter(Q(revision=1) | Q(window_closes__gt=clock.now()))


def next_cut_off() -> tuple[str, datetime] | None:
    """Return the name and the cut-off of the first run that an unsent position would miss."""
    now = clock.now()
    days = SubmittedDay.objects.filter(window_closes__gt=now, day__in=to_send().values("day"))
    runs = [run for day in days if (run := day.next_run_at(now))]
    return min(runs, key=lambda run: run[1], default=None)


def never_sent() -> QuerySet[Any]:
    """Return the last revisions that missed their window, beside the last that was sent."""
    sent = Submission.objects.filter(SENT, **_SAME_POSITION).order_by("-revision")
    return (
        _unsent()
        .filter(revision__gt=1, window_closes__lte=clock.now())
        .annotate(
            sent_revision=Subquery(sent.values("revision")[:1]),
            sent_micro_kwh=Subquery(sent.values("net_micro_kwh")[:1]),
            unsent_micro_kwh=F("net_micro_kwh") - Coalesce("sent_micro_kwh", 0),
        )
        .order_by("-day", "node__code")
    )


def _unsent() -> QuerySet[Any]:
    window = SubmittedDay.objects.filter(day=OuterRef("day")).values("window_closes")
    return last_submissions().exclude(SENT).annotate(window_closes=Subquery(window))


def omissions(snapshot: int) -> QuerySet[Omission]:
    """Return the omitted sites whose day was still not closed at a snapshot."""
    closed = Revision.objects.filter(
        day=OuterRef("day"),
        site=OuterRef("site"),
        closed=True,
        void=False,
        change_set__snapshot__number__lte=snapshot,
    )
    found = Omission.objects.filter(~Exists(closed)).select_related("site", "node")
    return found.order_by("-day", "node_id", "site_id")


def omitted_from(submission: Submission) -> QuerySet[Omission]:
    return omissions(submission.snapshot_id).filter(day=submission.day, node=submission.node_id)


def add_states(days: list[SubmittedDay]) -> None:
    """Give each day its `state` and `next_run`, reading the clock only once."""
    now = clock.now()
    for day in days:
        day.state, day.next_run = day.state_at(now), day.next_run_at(now)


def add_counts(days: Iterable[SubmittedDay]) -> None:
    """Give each day its `nodes`, `revisions`, `unsent`, `without_receipt` and `lines`."""
    by_day = {each.day: each for each in days}
    counted: dict[str, QuerySet[Any]] = {
        "nodes": Submission.objects.filter(revision=1),
        "revisions": Submission.objects.filter(revision__gt=1),
        "unsent": last_submissions().exclude(SENT),
        "without_receipt": awaiting_receipt(),
        "lines": UnreconciledLine.objects.all(),
    }
    for name, rows in counted.items():
        counts = dict(rows.filter(day__in=by_day).values_list("day").annotate(Count("id")))
        for day, each in by_day.items():
            setattr(each, name, counts.get(day, 0))


def reconciliation() -> QuerySet[Any]:
    """Return each position that changed after it was settled, as its last line with totals."""
    lines = UnreconciledLine.objects.filter(**_SAME_POSITION)
    summed = lines.values(total=Func("net_micro_kwh", function="SUM"))
    last = Submission.objects.filter(**_SAME_POSITION).order_by("-revision")
    settled = Cast(Abs("settled_micro_kwh"), DecimalField(max_digits=19, decimal_places=0))
    return (
        LINES.filter(~Exists(lines.filter(snapshot__gt=OuterRef("snapshot"))))
        .annotate(
            settled_micro_kwh=Coalesce(Subquery(last.values("net_micro_kwh")[:1]), 0),
            unreconciled_micro_kwh=Cast(Subquery(summed), BigIntegerField()),
            current_micro_kwh=F("settled_micro_kwh") + F("unreconciled_micro_kwh"),
            never_sent=Exists(never_sent().filter(**_SAME_POSITION)),
        )
        .alias(gap=Abs("unreconciled_micro_kwh"))
        .annotate(flagged=Q(gap__gt=settled * settings.TERMS.variance_alarm))
        .order_by("-day", "node__code")
    )


def add_variance(rows: Iterable[Any]) -> None:
    """Give rows of `reconciliation` their `variance_percent` and `differing_sites`."""
    rows = list(rows)
    differing = SiteDifference.objects.filter(
        day__in={row.day for row in rows}, node__in={row.node_id for row in rows}
    )
    counts = differing.values_list("day", "node").annotate(Count("site"))
    sites = {(day, node): count for day, node, count in counts}
    for row in rows:
        row.variance_percent = positions.percent(row.unreconciled_micro_kwh, row.settled_micro_kwh)
        row.differing_sites = sites.get((row.day, row.node_id), 0)
