"""Writing down what an audit found: by site-day, by site, by node and in all."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

import numpy as np
from django.db.models import Count, Max, Min, Q, Sum

from billing.metering.formats.intervals import per_run, run_starts
from larkspur.core import units
from larkspur.core.halfhours import Flags, day_of
from replays.audits import comparing
from replays.audits.comparing import WAYS, Compared
from replays.audits.models import SIDES, Audit, AuditedDay, AuditedNode, AuditedSite, Finding, Side
from tariffs.models import PlanTerms

Names = Mapping[int, tuple[str, str]]
DEPENDS_ON_THE_CHOICE = ~Q(side__in=[Side.REGARDLESS, Side.BELOW])


def record(audit: Audit, compared: Compared, names: Names) -> None:
    """`names` gives each site's code and node."""
    AuditedDay.objects.bulk_create(_days(audit, compared, names), 2000)
    AuditedSite.objects.bulk_create(_sites(audit, compared, names), 2000)


def _days(audit: Audit, compared: Compared, names: Names) -> Iterable[AuditedDay]:
    for row, site in enumerate(compared.site.tolist()):
        yield AuditedDay(
            audit=audit,
            site=names[site][0],
            node=names[site][1],
            day=day_of(compared.day[row]),
            finding=Finding[comparing.Finding(compared.finding[row]).name],
            meter_points=compared.meter_points[row],
            **_each_way("pico_kw", compared.peak_pico_kw[row]),
            **_each_way("index", compared.peak_index[row]),
        )


def _sites(audit: Audit, compared: Compared, names: Names) -> Iterable[AuditedSite]:
    firsts = run_starts(compared.site)
    peaks = per_run(np.maximum, compared.peak_pico_kw, firsts)
    above = per_run(np.logical_or, _above_threshold(compared), firsts)
    weighted = per_run(np.add, compared.weighted_pico_kwh, firsts)
    mixed = per_run(np.add, compared.finding == comparing.Finding.MIXED, firsts)
    rerated = per_run(np.add, compared.finding == comparing.Finding.RERATED, firsts)
    for row, site in enumerate(compared.site[firsts].tolist()):
        yield AuditedSite(
            audit=audit,
            site=names[site][0],
            node=names[site][1],
            side=SIDES[tuple(above[row].tolist())],
            mixed_days=mixed[row],
            rerated_days=rerated[row],
            **_each_way("pico_kw", peaks[row]),
            **_each_way("weighted_kwh", (Decimal(pico).scaleb(-12) for pico in weighted[row])),
        )


def _each_way(suffix: str, values: Iterable[Any]) -> dict[str, Any]:
    return {f"{way}_{suffix}": value for way, value in zip(WAYS, values, strict=True)}


def _above_threshold(compared: Compared) -> Flags:
    """Strictly above that of the plan's terms for the day, at the current horizon."""
    above = np.zeros(compared.peak_pico_kw.shape, bool)
    terms = PlanTerms.history.filter(history_id__in=np.unique(compared.plan_version).tolist())
    for version, threshold_kw in terms.values_list("history_id", "threshold_kw"):
        if threshold_kw is not None:
            rows = compared.plan_version == version
            above[rows] = compared.peak_pico_kw[rows] > units.pico_kw(threshold_kw)
    return above


def sum_up(audit: Audit) -> dict[str, Any]:
    days, sites = AuditedDay.objects.filter(audit=audit), AuditedSite.objects.filter(audit=audit)
    _record_nodes(audit)
    span = days.aggregate(first_day=Min("day"), last_day=Max("day"))
    findings = dict(days.values_list("finding").annotate(Count("id")))
    sides = dict(sites.values_list("side").annotate(Count("id")))
    return {
        **{name: day.isoformat() for name, day in span.items()},
        "site_days": sum(findings.values()),
        "sites": sum(sides.values()),
        "mixed_sites": sites.filter(mixed_days__gt=0).count(),
        "rerated_sites": sites.filter(mixed_days=0, rerated_days__gt=0).count(),
        "findings": {finding: findings.get(finding, 0) for finding in Finding.values},
        "sides": {side: sides.get(side, 0) for side in Side.values},
        "above": {
            way: sum(sides.get(side, 0) for above, side in SIDES.items() if above[place])
            for place, way in enumerate(WAYS)
        },
    }


def _record_nodes(audit: Audit) -> None:
    sums = {way: Sum(f"{way}_weighted_kwh") for way in WAYS}
    counts = {"sites": Count("id"), "dependent_sites": Count("id", filter=DEPENDS_ON_THE_CHOICE)}
    for node in AuditedSite.objects.filter(audit=audit).values("node").annotate(**counts, **sums):
        weighted = _each_way("weighted_kwh", [node.pop(way) for way in WAYS])
        AuditedNode.objects.create(audit=audit, **node, **weighted)
