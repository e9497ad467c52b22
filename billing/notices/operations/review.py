"""Reviewing live notices after each publication and each change of contract or plan."""

from collections.abc import Collection

from django.db.models import Q

from billing.notices import queries, store
from billing.notices.models import Notice, Retraction
from billing.notices.operations import drafting, emailing, locking, rechecks, voiding
from billing.notices.queries import peak_evidence
from larkspur.core.models import Job
from tariffs.models import Contract, PlanTerms


def follow(snapshot: int) -> None:
    """Draft one retraction of the notices whose peak this snapshot took below the threshold."""
    if not (sent := _review(store.noticed_sites_revised_by(snapshot).tolist())):
        return
    lost = set(peak_evidence.no_longer_above(sent))
    standing = [notice for notice in sent if notice not in lost]
    why = "Its sites are above their thresholds again."
    drafting.leave_out(standing, why, among=drafting.FOR_LOWER_PEAK)
    if lost and not Retraction.objects.filter(snapshot=snapshot, notices__in=lost).exists():
        earlier = peak_evidence.no_longer_above(list(lost), snapshot=snapshot - 1)
        later = lost - set(peak_evidence.no_longer_above(list(lost), snapshot=snapshot))
        drafting.draft_for_lower_peak(list(lost - set(earlier) - later), snapshot)


def after_publication(job: Job) -> None:
    follow(job.args["snapshot"])


def after_assertion(job: Job) -> None:
    """Review the notices that an assertion affects, and draft a retraction if it undid a move."""
    number = job.args["assertion"]
    changed = Contract.history.filter(assertion_id=number)
    plans = PlanTerms.history.filter(assertion_id=number).values("plan_id")
    live = Notice.objects.filter(
        Q(state__in=Notice.LIVE, site__in=changed.values("site_id"))
        | Q(state=Notice.State.PENDING, plan__in=plans)
    )
    if not (sent := _review(set(live.exclude(assertion=number).values_list("site", flat=True)))):
        return
    starts = set(changed.values_list("site_id", "first_day"))
    touched = [notice for notice in sent if (notice.site_id, notice.effective_on) in starts]
    undone = rechecks.not_moving(touched)
    moving = list(set(touched) - set(undone))
    drafting.leave_out(moving, "Its sites move after all.", among=drafting.FOR_UNDONE_MOVE)
    drafting.draft_for_undone_move(undone, number)


def on_request(job: Job) -> None:
    """Check these sites' unsent notices again, and email the letters that can now be emailed."""
    _review(job.args["site_ids"])
    letters = queries.unsent_retractions().filter(notice__site__in=job.args["site_ids"])
    locked = letters.select_for_update(no_key=True, of=["self"])
    emailing.queue_retractions([error for error in locked if error.channel == "letter"])


def _review(site_ids: Collection[int]) -> list[Notice]:
    """Void these sites' notices that no longer apply, and return the sent ones that are left."""
    if not site_ids:
        return []
    live = locking.live_notices(site_ids)
    unsent = [n for n in live if n.state == Notice.State.PENDING and not n.mail_accepted_at]
    emailing.queue_notices([notice for notice in voiding.void_unfit(unsent) if not notice.mail])
    sent = [notice for notice in live if notice.state == Notice.State.SENT]
    left = dict.fromkeys(rechecks.left_first(sent), rechecks.CUSTOMER_LEFT)
    voiding.void(sent, left)
    return [notice for notice in sent if notice.pk not in left]
