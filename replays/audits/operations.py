"""Starting an audit, comparing its batches on the workers, and recording the results."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from tempfile import TemporaryFile
from typing import IO, Any

import numpy as np
from django.db import transaction
from django.db.models import Count, Max, Min, Q, Sum

from billing.metering.formats.intervals import per_run, run_starts
from larkspur.core import activity, clock, jobs
from larkspur.core.engine import units
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import Days, Flags, Ints, day_of
from larkspur.core.jobs import Batch
from larkspur.core.models import Job, User
from larkspur.core.roles import Role, require_role
from larkspur.core.tables import TableOptions, read_table
from replays.audits import engine, formats, refusals, store
from replays.audits.engine import UNSTATED, WAYS, Compared, Rows, Tariff, compare
from replays.audits.formats import COLUMNS, Export
from replays.audits.models import SIDES, Audit, AuditedDay, AuditedNode, AuditedSite, Side, Verdict
from tariffs.formats.uploads import with_options, without_a_source
from tariffs.models import MeterPoint, Node, Plan, PlanTerms, Site
from tariffs.queries import horizons
from tariffs.store import reference


@without_a_source()
def start_audit(
    *,
    file: IO[bytes],
    plan: str,
    original_horizon: int | datetime,
    current_horizon: int | datetime,
    by: User | None,
    **reading: str,
) -> Audit:
    """Store an export and start its audit.

    `reading` may give `time_zone`, `date_order`, `decimal_mark` and `encoding`.
    """
    require_role(by, Role.ANALYST)
    # Resolving an instant locks out assertions, which must not wait for the file to be stored.
    original = horizons.resolve(original_horizon, "original_horizon")
    current = horizons.resolve(current_horizon, "current_horizon")
    if current < original:
        raise refusals.HorizonsOutOfOrder(current=current, original=original)
    audit = Audit(
        plan=_known_plan(plan, original),
        original_id=original,
        current_id=current,
        file_name=str(getattr(file, "name", ""))[-255:],
        reading=reading,
        started_by=by,
        started_at=clock.now(),
    )
    with read_table(file, formats.COLUMNS, options(audit)), transaction.atomic():
        audit.save()
        store.keep_file(audit, file)
        audit.job = jobs.start("audits.audit", by=by, audit=audit.pk)
        audit.save()
        text = f"started {audit} of {audit.file_name or 'an export'} under {plan}"
        activity.log("audit.started", text, by=by, subject=audit)
    return audit


def _known_plan(code: str, horizon: int) -> Plan:
    plan = Plan.objects.filter(code=code).first()
    if plan is None:
        raise refusals.UnknownPlan(plan=code)
    if not PlanTerms.history.filter(plan=plan, assertion_id__lte=horizon).exists():
        raise refusals.PlanNotYetKnown(plan=code, horizon=horizon, field="original_horizon")
    return plan


def options(audit: Audit) -> TableOptions:
    usual: TableOptions = with_options(audit.reading)["options"]
    return replace(usual, decimal_mark=audit.reading.get("decimal_mark", ""))


def begin(job: Job) -> Iterator[Batch]:
    audit = Audit.objects.get(pk=job.args["audit"])
    with store.opened(audit) as file, TemporaryFile() as scratch:
        with without_a_source(), read_table(file, COLUMNS, options(audit)) as table:
            export = Export(table, scratch, clock.zone())
        sites, meters = list(export.sites), list(export.meters)
        for rows in export.groups():
            _require_covered(audit, rows)
            piece = store.stage(audit, _with_directions(rows, meters))
            named = [(n, sites[n], export.nodes.get(n, "")) for n in np.unique(rows.site).tolist()]
            yield Batch({"piece": piece, "sites": named}, weight=len(rows))


def run(job: Job, piece: int, sites: list[tuple[int, str, str]]) -> None:
    audit, rows = Audit.objects.get(pk=job.args["audit"]), store.unstage(piece)
    compared = compare(rows, _tariff(audit, rows.day), audit.original_id, audit.current_id)
    known = _registered_nodes(audit, [code for _, code, node in sites if not node], rows.day)
    names = {number: (code, node or known.get(code, "")) for number, code, node in sites}
    record(audit, compared, names)


def finish(job: Job) -> dict[str, Any]:
    audit = Audit.objects.get(pk=job.args["audit"])
    audit.summary = sum_up(audit)
    audit.save()
    return {name: audit.summary[name] for name in ("sites", "site_days")}


def _tariff(audit: Audit, days: Ints) -> Tariff:
    calendar_days = reference.load_calendar_days(Days.spanning(days))
    return Tariff(audit.plan_id, reference.load_plans(), calendar_days)


def _require_covered(audit: Audit, rows: Rows) -> None:
    one_a_day = rows[np.unique(rows.day, return_index=True)[1]]
    tariff = _tariff(audit, one_a_day.day)
    for horizon in (audit.original_id, audit.current_id):
        tariff.meaning(one_a_day, horizon)


def _with_directions(rows: Rows, codes: list[str]) -> Rows:
    """Fill in each direction that the file leaves out: import, unless registered as export."""
    numbers = {codes[number]: number for number in np.unique(rows.meter).tolist()}
    registered = MeterPoint.objects.filter(code__in=numbers, direction=MeterPoint.Direction.EXPORT)
    exporting = [numbers[code] for code in registered.values_list("code", flat=True)]
    unstated = rows.exports == UNSTATED
    return replace(rows, exports=np.where(unstated, np.isin(rows.meter, exporting), rows.exports))


def _registered_nodes(audit: Audit, codes: list[str], days: Ints) -> dict[str, str]:
    """Return each registered site's node on the export's last day, at the current horizon."""
    sites = dict(Site.objects.filter(code__in=codes).values_list("id", "code"))
    ids = ints(sites)
    placements = reference.load(ids, Days.spanning(ints())).placements
    placed = placements.resolve(
        ids, np.full_like(ids, days.max()), np.full_like(ids, audit.current_id)
    )
    nodes = dict(Node.objects.values_list("id", "code"))
    return {
        code: nodes.get(node, "")
        for code, node in zip(sites.values(), placed.node.tolist(), strict=True)
    }


Names = Mapping[int, tuple[str, str]]
DEPENDS_ON_THE_CHOICE = ~Q(side__in=[Side.REGARDLESS, Side.BELOW])


def record(audit: Audit, compared: Compared, names: Names) -> None:
    """Store a batch's site-days and sites. `names` gives each site's code and node."""
    AuditedDay.objects.bulk_create(_days(audit, compared, names), 2000)
    AuditedSite.objects.bulk_create(_sites(audit, compared, names), 2000)


def _days(audit: Audit, compared: Compared, names: Names) -> Iterable[AuditedDay]:
    for row, site in enumerate(compared.site.tolist()):
        yield AuditedDay(
            audit=audit,
            site=names[site][0],
            node=names[site][1],
            day=day_of(compared.day[row]),
            finding=Verdict[engine.RatedUnder(compared.finding[row]).name],
            meter_points=compared.meter_points[row],
            **_each_way("pico_kw", compared.peak_pico_kw[row]),
            **_each_way("index", compared.peak_index[row]),
        )


def _sites(audit: Audit, compared: Compared, names: Names) -> Iterable[AuditedSite]:
    firsts = run_starts(compared.site)
    peaks = per_run(np.maximum, compared.peak_pico_kw, firsts)
    above = per_run(np.logical_or, _above_threshold(compared), firsts)
    weighted = per_run(np.add, compared.weighted_pico_kwh, firsts)
    mixed = per_run(np.add, compared.finding == engine.RatedUnder.MIXED, firsts)
    rerated = per_run(np.add, compared.finding == engine.RatedUnder.RERATED, firsts)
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
    """Flag the peaks strictly above the plan's threshold for the day, at the current horizon."""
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
        "findings": {finding: findings.get(finding, 0) for finding in Verdict.values},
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
