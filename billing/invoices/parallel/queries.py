"""Reads of parallel runs, and what each comes to."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from decimal import ROUND_DOWN, Decimal
from itertools import pairwise
from typing import Any

from django.db.models import Count, Max, Q, QuerySet, Sum

from billing.invoices.engine.bills import ZERO
from billing.invoices.parallel.engine import CAUSE_LABELS, CENT, SIZE_LIMITS
from billing.invoices.parallel.models import ComparedBill, ParallelRun
from larkspur.core.engine.halfhours import ONE_DAY

Result = ComparedBill.Result


@dataclass(frozen=True)
class Summary:
    """The totals are over the periods that both sides billed."""

    counts: dict[str, int]
    old_total: Decimal
    new_total: Decimal
    gross_difference: Decimal
    by_size: list[dict[str, Any]]
    by_cause: list[dict[str, Any]]
    by_plan: list[dict[str, Any]]

    @property
    def compared(self) -> int:
        return self.counts[Result.AGREES] + self.counts[Result.DIFFERS]

    @property
    def net_difference(self) -> Decimal:
        return self.new_total - self.old_total

    @property
    def percent_agreeing(self) -> Decimal | None:
        return percent(self.counts[Result.AGREES], self.compared)


def percent(part: int, whole: int) -> Decimal | None:
    """Return a share, rounded down so that 100 means every one."""
    return (Decimal(100 * part) / whole).quantize(Decimal("0.1"), ROUND_DOWN) if whole else None


def runs() -> QuerySet[ParallelRun]:
    return ParallelRun.objects.select_related("job", "started_by").order_by("-id")


def runs_with_counts() -> QuerySet[Any]:
    counts = {r: Count("bills", filter=Q(bills__result=r)) for r in ("agrees", "differs")}
    return runs().annotate(**counts)


def bills() -> QuerySet[ComparedBill]:
    """Return compared bills, the largest difference first."""
    return ComparedBill.objects.select_related("site").order_by("-size", "id")


def band_labels() -> list[str]:
    between = (f"{low + CENT:.2f} to {high:.2f}" for low, high in pairwise((ZERO, *SIZE_LIMITS)))
    return [*between, f"Over {SIZE_LIMITS[-1]:.2f}"]


def summary(run: ParallelRun) -> Summary:
    counts = Counter(dict(run.bills.values_list("result").annotate(Count("id"))))
    both = run.bills.filter(result__in=[Result.AGREES, Result.DIFFERS])
    totals = both.aggregate(
        old=Sum("old_total", default=ZERO),
        new=Sum("new_total", default=ZERO),
        gross=Sum("size", default=ZERO),
    )
    differing = run.bills.filter(result=Result.DIFFERS)
    sides = {
        "higher": Count("id", filter=Q(difference__gt=0)),
        "lower": Count("id", filter=Q(difference__lt=0)),
    }
    bands = {row["size_band"]: row for row in differing.values("size_band").annotate(**sides)}
    causes = differing.values("cause").annotate(
        count=Count("id"), net=Sum("difference"), gross=Sum("size")
    )
    plans = both.values("plan").annotate(
        count=Count("id"),
        differing=Count("id", filter=Q(result=Result.DIFFERS)),
        net=Sum("difference"),
    )
    return Summary(
        counts={result: counts[result] for result in Result.values},
        old_total=totals["old"],
        new_total=totals["new"],
        gross_difference=totals["gross"],
        by_size=[
            {"size_band": band, "label": label, "higher": 0, "lower": 0, **bands.get(band, {})}
            for band, label in enumerate(band_labels())
        ],
        by_cause=[
            {**row, "label": CAUSE_LABELS[row["cause"]]}
            for row in causes.order_by("-gross", "cause")
        ],
        by_plan=[
            {**row, "percent_agreeing": percent(row["count"] - row["differing"], row["count"])}
            for row in plans.order_by("-differing", "plan")
        ],
    )


@dataclass(frozen=True)
class Handover:
    """The codes of sites whose old invoices run past Larkspur's first day, or stop short of it."""

    overlapping: list[str]
    short: list[str]


def handover(first_days: Mapping[int, date]) -> Handover:
    """Set each site's first day to bill against its last invoice in any parallel run."""
    billed = ComparedBill.objects.exclude(old_total=None).exclude(site=None).order_by("site_code")
    lasts = billed.values_list("site", "site_code").annotate(Max("last_day"))
    ends = [(code, last, first_days[site]) for site, code, last in lasts if site in first_days]
    return Handover(
        overlapping=[code for code, last, first in ends if last >= first],
        short=[code for code, last, first in ends if last + ONE_DAY < first],
    )
