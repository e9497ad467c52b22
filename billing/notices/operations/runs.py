"""An eligibility run: find the sites above their threshold, then judge them in batches."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from django.db import transaction
from django.db.models import Count

from billing.notices import queries
from billing.notices import store as notices_store
from billing.notices.engine import peaks
from billing.notices.engine.peaks import SiteThresholds
from billing.notices.models import EligibilityRun, Finding, Notice, NoticeError
from billing.notices.operations import earlier, emailing, locking, voiding
from billing.notices.queries import peak_evidence
from billing.rating import store
from billing.rating.models import Boundary
from billing.rating.queries import latest_snapshot
from billing.rating.queries.holds import site_days_on_hold
from billing.rating.store import undecided
from billing.rating.store.sites import all_sites
from larkspur.core import activity, clock, jobs
from larkspur.core.engine.columns import ints, split_keys
from larkspur.core.engine.halfhours import Ints, day_of
from larkspur.core.models import Job, User
from larkspur.core.roles import Role, require_role

SITES_PER_BATCH = 250
Outcome = Finding.Outcome


@transaction.atomic
def start_eligibility_run(*, by: User | None, dry_run: bool = False) -> EligibilityRun:
    """Start a run, and return it. Its `job` does the work."""
    require_role(by, Role.BILLING_OPS)
    run = EligibilityRun.objects.create(run_day=clock.today(), dry_run=dry_run, started_by=by)
    run.job = jobs.start("notices.eligibility", by=by, run=run.pk, name=str(run))
    run.save()
    activity.log("eligibility.started", f"started {str(run).lower()}", by=by, subject=run)
    return run


def begin(job: Job) -> Iterator[jobs.Batch]:
    run = EligibilityRun.objects.get(pk=job.args["run"])
    sites = notices_store.site_thresholds(run.run_day, all_sites()).movable()
    run.sites_checked = len(sites)
    run.save()
    keys = notices_store.ever_high(sites)
    starts = np.unique(split_keys(keys)[0], return_index=True)[1]
    for some in np.split(keys, starts[SITES_PER_BATCH::SITES_PER_BATCH]) if len(keys) else ():
        yield jobs.Batch({"keys": some.tolist()}, len(np.unique(split_keys(some)[0])))


def judge_batch(job: Job, keys: list[int]) -> None:
    """Record these sites' findings and give their notices, from figures read under their locks."""
    run = EligibilityRun.objects.get(pk=job.args["run"])
    site_ids = np.unique(split_keys(ints(keys))[0])
    live = locking.live_notices(site_ids.tolist())
    sites = notices_store.site_thresholds(run.run_day, site_ids).movable()
    findings = list(_findings(run, sites, ints(keys), live))
    if not run.dry_run:
        _give_notice([(f, notice) for f, notice in findings if f.outcome == Outcome.NOTICE])
    Finding.objects.bulk_create(finding for finding, _ in findings)


def finish(job: Job) -> dict[str, Any]:
    run = EligibilityRun.objects.get(pk=job.args["run"])
    counts = dict(run.findings.values_list("outcome").annotate(Count("id")))
    notices, held = counts.get(Outcome.NOTICE, 0), counts.get(Outcome.HELD, 0)
    return {"sites_checked": run.sites_checked, "notices": notices, "held": held}


def _findings(
    run: EligibilityRun, sites: SiteThresholds, keys: Ints, live: Sequence[Notice]
) -> Iterator[tuple[Finding, Notice]]:
    """Yield a finding for each site above its threshold, with the notice that it would get."""
    snapshot, covered = latest_snapshot(), undecided.of_sites(sites.site)
    days = store.current(keys, snapshot=snapshot)
    verdicts = peaks.judge(
        sites, days, covered, _retracted_revisions(sites.site), site_days_on_hold(sites.site).key
    )
    deciding = covered.covering(peaks.above(sites, days)[1].keys)[1]
    latest_notice, is_clear = {notice.site_id: notice for notice in live}, verdicts.ground.exists
    told = earlier.last_told(sites.site.tolist())
    for row in np.flatnonzero(verdicts.peak.exists).tolist():
        site, firm = int(sites.site[row]), bool(is_clear[row])
        cited = peak_evidence.citation(
            verdicts.ground if firm else verdicts.peak, row, firm=firm
        ) | {
            "run": run,
            "site_id": site,
            "snapshot": snapshot,
            "threshold_pico_kw": int(sites.threshold_pico_kw[row]),
        }
        finding, notice = Finding(**cited, outcome=Outcome.NOTICE), _notice(sites, row, cited)
        if not notice.customer_id:
            finding.outcome = Outcome.NO_CUSTOMER
        elif site in latest_notice and _stands_for(latest_notice[site], notice):
            finding.outcome, finding.notice = Outcome.HAS_NOTICE, latest_notice[site]
        elif earlier.repeats_one(notice, told):
            finding.outcome = Outcome.TOLD_BEFORE
        elif not firm:
            finding.outcome = Outcome.HELD
            finding.holds = [hold for hold, held in verdicts.holds.items() if held[row]]
            finding.manifests = np.setdiff1d(deciding.manifest[deciding.site == site], 0).tolist()
        yield finding, notice


def _retracted_revisions(site_ids: Ints) -> Ints:
    errors = NoticeError.objects.filter(notice__site__in=site_ids.tolist())
    return ints(pk for some in errors.values_list("rested_on", flat=True) for pk in some)


def _notice(sites: SiteThresholds, row: int, cited: dict[str, Any]) -> Notice:
    return Notice(
        **cited,
        customer_id=int(sites.customer[row]),
        plan_id=int(sites.plan[row]),
        moves_to_id=int(sites.moves_to[row]),
        first_day=day_of(sites.first[row]),
        last_day=day_of(sites.last[row]),
    )


def _stands_for(live: Notice, new: Notice) -> bool:
    """Return whether a live notice makes a new one needless.

    It doesn't once the site has another customer or plan, or its move is a year old.
    """
    if live.effective_on is None:
        return True
    same = (live.customer_id, live.plan_id) == (new.customer_id, new.plan_id)
    return same and live.effective_on >= new.first_day


def _give_notice(due: Sequence[tuple[Finding, Notice]]) -> None:
    now = clock.now()
    for finding, notice in due:
        finding.notice, notice.created_at = notice, now
    made = Notice.objects.bulk_create(notice for _, notice in due)
    Boundary.objects.bulk_create(
        Boundary(
            kind=Boundary.Kind.NOTICE,
            site_id=notice.site_id,
            first_day=notice.first_day,
            last_day=notice.last_day,
            reference=str(notice.pk),
        )
        for notice in made
    )
    saved = queries.notices().filter(pk__in=[notice.pk for notice in made]).order_by("id")
    emailing.queue_notices(voiding.void_unfit(list(saved)))
