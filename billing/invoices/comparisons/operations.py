"""Starting a comparison, pricing its batches of sites on the workers, and summing them up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, F, Model, Q, Sum

from billing.invoices.comparisons import engine, queries, refusals
from billing.invoices.comparisons.models import UNSAVED, ComparedSite, Comparison
from billing.rating.queries import pin
from larkspur.core import activity, clock, jobs
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import Days
from larkspur.core.engine.wording import listed
from larkspur.core.models import Job, User
from larkspur.core.roles import Role, require_role
from larkspur.core.store import rows
from tariffs.models import Plan, Site
from tariffs.queries import horizons

MAY_COMPARE = (Role.TARIFF, Role.ANALYST, Role.BILLING_OPS)
MOST_PLANS, MOST_DAYS, MOST_NAMED_SITES = 50, 1100, 100_000
SITE_DAYS_AT_ONCE = 15_000


@transaction.atomic
def start_comparison(
    *,
    plans: Sequence[str],
    days: Days,
    sites: Sequence[str] = (),
    on_plan: str | None = None,
    unsaved: dict[str, Any] | None = None,
    by: User | None,
) -> Comparison:
    """Price the closed days of these sites, or of all, under each plan and any unsaved terms.

    With `on_plan`, only the days that were rated under that plan count.
    """
    require_role(by, *MAY_COMPARE)
    plans = list(dict.fromkeys(plans))
    for count, most, what, field in (
        (len(plans), MOST_PLANS, "plans", "plans"),
        (len(days), MOST_DAYS, "days", "last_day"),
        (len(sites), MOST_NAMED_SITES, "named sites", "sites"),
    ):
        if count > most:
            raise refusals.TooMuchToCompare(most=most, what=what, field=field)
    if unsaved:
        queries.unsaved_terms(unsaved)
    elif not plans:
        raise refusals.NothingToCompare
    _ids(Plan, plans, "plans")
    comparison = Comparison.objects.create(
        plans=[UNSAVED] * bool(unsaved) + plans,
        unsaved=unsaved,
        first_day=days.first,
        last_day=days.last,
        site_ids=_ids(Site, sites, "sites") or None,
        on_plan_id=_ids(Plan, [on_plan], "on_plan")[0] if on_plan else None,
        snapshot=pin(None),
        horizon=horizons.latest(),
        started_by=by,
        started_at=clock.now(),
    )
    comparison.job = jobs.start("comparisons.compare", by=by, comparison=comparison.pk)
    comparison.save(update_fields=["job"])
    text = f"started {comparison} of {listed(comparison.plans)}"
    activity.log("comparison.started", text, by=by, subject=comparison)
    return comparison


def _ids(model: type[Model], codes: Sequence[str], field: str) -> list[int]:
    found = dict(model._default_manager.filter(code__in=codes).values_list("code", "id"))
    if unknown := [code for code in codes if code not in found]:
        what = model._meta.verbose_name
        raise refusals.UnknownInComparison(what=what, codes=listed(unknown), field=field)
    return sorted(found.values())


def begin(job: Job) -> Iterator[jobs.Batch]:
    comparison = Comparison.objects.get(pk=job.args["comparison"])
    site_ids = comparison.site_ids or list(Site.objects.order_by("id").values_list("id", flat=True))
    return jobs.batches_of(site_ids, SITE_DAYS_AT_ONCE // len(comparison.days))


def run(job: Job, site_ids: list[int]) -> None:
    comparison = Comparison.objects.get(pk=job.args["comparison"])
    usage = queries.Usage(
        ints(site_ids),
        comparison.days,
        snapshot=comparison.snapshot,
        horizon=comparison.horizon,
        unsaved=comparison.unsaved and queries.unsaved_terms(comparison.unsaved),
        on_plan=comparison.on_plan_id,
    )
    if len(usage.compared):
        rows.insert(ComparedSite, _compared(comparison, usage))


class _Sums(NamedTuple):
    subtotal: Decimal | None
    total: Decimal | None
    unpriced_days: int


def _summed(costs: dict[int, engine.Cost]) -> dict[int, _Sums]:
    """Keep only the sums, so that one plan's determinants are freed before the next is priced."""
    return {site: _Sums(c.subtotal, c.total, c.unpriced_days) for site, c in costs.items()}


def _compared(comparison: Comparison, usage: queries.Usage) -> Iterator[ComparedSite]:
    current, current_plans = _summed(usage.as_rated()), usage.current_plans()
    others = {plan: _summed(usage.under(plan)) for plan in comparison.plans}
    for site, days in Counter(usage.compared.site.tolist()).items():
        now: Any = current[site]
        totals = [(current_plans[site], now.total)]  # On a tie, the site's own plan is cheapest.
        totals += [(plan, costs[site].total) for plan, costs in others.items()]
        cheapest, _ = min((each for each in totals if each[1] is not None), key=lambda it: it[1])
        for plan, costs in others.items():
            total = costs[site].total
            yield ComparedSite(
                comparison=comparison,
                site_id=site,
                plan=plan,
                current_plan=current_plans[site],
                cheapest_plan=cheapest,
                days=days,
                unpriced_days=costs[site].unpriced_days,
                current_subtotal=now.subtotal,
                current_total=now.total,
                subtotal=costs[site].subtotal,
                total=total,
                change=None if total is None else total - now.total,
                band=None if total is None else engine.band_of(total, now.total),
            )


def finish(job: Job) -> dict[str, Any]:
    comparison = Comparison.objects.get(pk=job.args["comparison"])
    comparison.summary = [_sum_up(comparison, plan) for plan in comparison.plans]
    comparison.save(update_fields=["summary"])
    return {"sites": comparison.summary[0]["sites"] + comparison.summary[0]["unpriced_sites"]}


def _sum_up(comparison: Comparison, plan: str) -> dict[str, Any]:
    """Return one plan's totals. Revenue is before tax, and of the sites that could be priced."""
    priced, nothing = Q(total__isnull=False), Decimal("0.00")
    found = ComparedSite.objects.filter(comparison=comparison, plan=plan).aggregate(
        sites=Count("id", filter=priced),
        unpriced_sites=Count("id", filter=~priced),
        paying_more=Count("id", filter=Q(change__gt=0)),
        paying_less=Count("id", filter=Q(change__lt=0)),
        cheapest_for=Count("id", filter=Q(cheapest_plan=F("plan"))),
        revenue=Sum("subtotal", default=nothing),
        current_revenue=Sum("current_subtotal", filter=priced, default=nothing),
    )
    return {"plan": plan, **found, "revenue_change": found["revenue"] - found["current_revenue"]}
