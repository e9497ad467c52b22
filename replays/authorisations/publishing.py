"""Publishing a previewed manifest that its authorisation covers, or leaving it to people."""

from datetime import date

from larkspur.core import activity, clock, jobs
from larkspur.core.models import Job
from larkspur.core.wording import counted, listed
from replays.authorisations.operations import locked
from replays.manifests import operations, signing, staleness
from replays.manifests.outcomes import Outcome
from replays.models import Manifest, StandingAuthorisation
from tariffs.reach import reach
from tariffs.timelines import Subject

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
        operations.preview_manifest(manifest=manifest, by=None)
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
    outcome = Outcome.of(manifest)
    assert outcome
    return _beyond_routine(outcome)


def _beyond_routine(outcome: Outcome) -> str:
    preview = outcome.preview
    if preview.boundaries:
        return f"It crosses {listed(preview.boundaries)}."
    if outcome.declined:
        return f"It brings in {outcome.declined[0].assertion}, which was once declined."
    for number in preview.brought_in:
        if reach(number).subjects != [Subject.CONTRACTS]:
            return f"It brings in assertion {number}, which changes a plan or a calendar."
    return ""


def _leave_to_people(manifest: Manifest, why: str) -> None:
    """A draft goes on to its signers. Late reads stay parked, for an analyst to choose a mode."""
    manifest.not_covered = why
    manifest.save()
    text = f"found that {manifest.authorisation} doesn't cover {manifest}. {why}"
    activity.log("manifest.not_covered", text, by=None, subject=manifest)
    if not manifest.drafted_for_id:
        operations.cancel_unless_decided(manifest, "It is not covered, so its reads stay parked.")
        jobs.start("replays.apply_authorisations", by=None, delivery=manifest.deliveries[0])
    elif manifest.state == State.AWAITING_SIGNATURES:
        manifest.signable.request()
