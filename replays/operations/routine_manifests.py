"""Previewing and publishing the manifests that a standing authorisation covers."""

from collections.abc import Iterator
from datetime import date

import numpy as np
from django.db.models import Q

from billing.metering.models import Delivery, WaitingRead
from billing.rating import store
from billing.rating.store import boundaries
from billing.rating.store.sites import sites_per_batch
from larkspur.core import activity, clock, jobs
from larkspur.core.engine.columns import day_keys, every_key, find
from larkspur.core.engine.halfhours import Days, Ints, day_number, day_of
from larkspur.core.engine.wording import counted, listed
from larkspur.core.jobs import Batch
from larkspur.core.models import Job
from replays.models import AS_RATED, Manifest, StandingAuthorisation
from replays.operations import manifests, signing, staleness
from replays.operations.authorisations import locked
from replays.queries.authorisations import in_force
from replays.queries.summaries import PreviewSummary
from replays.store import parked_reads
from tariffs.engine.timelines import Subject
from tariffs.models import MeterPoint
from tariffs.store import reference
from tariffs.store.affected_sites import affected_by

Kind = StandingAuthorisation.Kind


def begin(job: Job) -> Iterator[Batch]:
    """Plan a batch for each draft and each delivery that an authorisation in force may cover."""
    today = clock.today()
    if "delivery" not in job.args and (contracts := in_force(Kind.CONTRACTS).first()):
        drafts = Manifest.objects.filter(
            state=Manifest.State.DRAFT,
            subjects__contains=[Subject.CONTRACTS],
            first_day__gte=contracts.oldest_day(today),
        )
        for pk in drafts.order_by("id").values_list("pk", flat=True):
            yield Batch({"draft": pk})
    deliveries = set[int]()
    for authorisation in in_force(Kind.LATE_READS):
        reads = WaitingRead.objects.filter(
            state=WaitingRead.State.PARKED,
            delivery__source=authorisation.source_id,
            day__gte=authorisation.oldest_day(today),
        )
        if "delivery" in job.args:
            reads = reads.filter(delivery=job.args["delivery"])
        deliveries.update(reads.values_list("delivery", flat=True).distinct())
    yield from (Batch({"delivery": pk}) for pk in sorted(deliveries))


def run(job: Job, draft: int = 0, delivery: int = 0) -> None:
    if draft:
        _take_up_draft(manifests.locked(Manifest(pk=draft)))
    else:
        _take_up_reads(Delivery.objects.select_for_update(no_key=True).get(pk=delivery))


def _take_up_draft(draft: Manifest) -> None:
    authorisation = in_force(Kind.CONTRACTS).first()
    if authorisation and draft.state == Manifest.State.DRAFT:
        draft.authorisation, draft.not_covered = authorisation, ""
        draft.save()
        manifests.preview_manifest(manifest=draft, by=None)


def _take_up_reads(delivery: Delivery) -> None:
    """Write manifests that release a delivery's routine reads, unless people have it in hand."""
    candidates = in_force(Kind.LATE_READS).filter(source=delivery.source_id)
    if not delivery.is_signed_off:
        candidates = candidates.filter(stands_in_for_sign_off=True)
    earlier = Manifest.objects.filter(deliveries__contains=[delivery.pk])
    stopped_by_a_person = Q(authorisation__isnull=False, cancelled_by__isnull=False)
    if (
        not (authorisation := candidates.first())
        or delivery.state != Delivery.State.PROCESSED
        or delivery.kind != Delivery.Kind.FILE
        or delivery.read_again_of_id
        or earlier.filter(~Q(state__in=Manifest.DECIDED) | stopped_by_a_person).exists()
    ):
        return
    tried = earlier.filter(authorisation=authorisation)
    for days, meters in _routine_scopes(delivery, authorisation):
        codes = sorted(MeterPoint.objects.filter(id__in=meters).values_list("code", flat=True))
        if not tried.filter(first_day=days.first, last_day=days.last, meter_points=codes).exists():
            manifests.write_manifest(
                mode=Manifest.Mode.REPRODUCE,
                knowledge_horizon=AS_RATED,
                first_day=days.first,
                last_day=days.last,
                deliveries=[delivery.pk],
                meter_points=codes,
                reason=f"Release the late reads of {delivery} from {delivery.source}.",
                authorisation=authorisation,
                by=None,
            )


def _routine_scopes(
    delivery: Delivery, authorisation: StandingAuthorisation
) -> Iterator[tuple[Days, list[int]]]:
    """Yield days and meter points whose parked reads are recent enough and clear of boundaries.

    Each site starts after its last parked day that has a boundary on it, so one invoiced site or
    month doesn't keep the rest of a file waiting. Sites that start alike share a manifest.
    """
    reads = parked_reads([delivery.pk])
    oldest = day_number(authorisation.oldest_day(clock.today()))
    recent = reads["day"] >= oldest
    meter, day = reads["meter"][recent], reads["day"][recent]
    if not len(meter):
        return
    site = _counting_sites(meter, day)
    meter, day, site = (column[site > 0] for column in (meter, day, site))
    if not len(meter):
        return
    sites, row = np.unique(site, return_inverse=True)
    bound = boundaries.stand_on(day_keys(site, day))
    start = np.full(len(sites), oldest)
    np.maximum.at(start, row[bound], day[bound] + 1)
    free = day >= start[row]
    for first in np.unique(start[row][free]):
        chosen = free & (start[row] == first)
        days = Days(day_of(day[chosen].min()), day_of(day[chosen].max()))
        yield days, np.unique(meter[chosen]).tolist()


def _counting_sites(meter: Ints, day: Ints) -> Ints:
    """Return the site whose closed day counts each meter point's day, or 0 where none does."""
    keys, days, found = day_keys(meter, day), np.unique(day), np.zeros(len(meter), np.int64)
    site_ids = np.unique(reference.sites_ever_linked(np.unique(meter)))
    size = sites_per_batch(len(days))
    for first in range(0, len(site_ids), size):
        revisions = store.current(every_key(site_ids[first : first + size], days))
        decisions = store.with_decisions(revisions[revisions.closed]).decisions
        found = np.maximum(found, decisions.at(find(keys, decisions.keys)).site)
    return found


State = Manifest.State
MOST_PREVIEWS = 10


def decide(job: Job) -> None:
    """Take the step that the last signature would, under the same locks and checks."""
    manifest = signing.lock_with_sites(Manifest(pk=job.args["manifest"]))
    if manifest.state not in (State.AWAITING_SIGNATURES, State.STALE, State.REFUSED):
        return
    assert manifest.authorisation_id
    authorisation, now = locked(manifest.authorisation_id), clock.now()
    staleness.mark_if_stale(manifest)
    if why := _why_not_covered(manifest, authorisation, clock.today()):
        _leave_to_people(manifest, why)
    elif manifest.state == State.STALE:
        manifests.preview_manifest(manifest=manifest, by=None)
    else:
        manifest.not_covered = ""
        signing.publish(manifest, None, now)


def _why_not_covered(manifest: Manifest, authorisation: StandingAuthorisation, today: date) -> str:
    """Return the reason, or nothing if it is covered or only a new preview can tell."""
    if authorisation.state != StandingAuthorisation.State.ACTIVE:
        return "The authorisation was revoked."
    if manifest.first_day < authorisation.oldest_day(today):
        return f"It reaches back more than {counted(authorisation.max_age_days, 'day')}."
    if manifest.state == State.REFUSED:
        return f"Its preview was refused. {manifest.state_detail}"
    if manifest.state == State.STALE:
        may_try_again = manifest.previews.count() < MOST_PREVIEWS
        return "" if may_try_again else "Its site-days kept changing while it was previewed."
    outcome = PreviewSummary.of(manifest)
    assert outcome
    return _beyond_routine(outcome)


def _beyond_routine(outcome: PreviewSummary) -> str:
    preview = outcome.preview
    if preview.boundaries:
        return f"It crosses {listed(preview.boundaries)}."
    if outcome.declined:
        return f"It brings in {outcome.declined[0].assertion}, which was once declined."
    for number in preview.brought_in:
        if affected_by(number).subjects != [Subject.CONTRACTS]:
            return f"It brings in assertion {number}, which changes a plan or a calendar."
    return ""


def _leave_to_people(manifest: Manifest, why: str) -> None:
    """Send a draft on to its signers, or leave late reads parked for an analyst."""
    manifest.not_covered = why
    manifest.save()
    text = f"found that {manifest.authorisation} doesn't cover {manifest}. {why}"
    activity.log("manifest.not_covered", text, by=None, subject=manifest)
    if not manifest.drafted_for_id:
        manifests.cancel_unless_decided(manifest, "It is not covered, so its reads stay parked.")
        jobs.start("replays.apply_authorisations", by=None, delivery=manifest.deliveries[0])
    elif manifest.state == State.AWAITING_SIGNATURES:
        manifest.signable.request()
