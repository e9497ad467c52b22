"""A notice becomes sent in the transaction that asserts its future contract."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from itertools import groupby

from django.db import transaction

from billing.notices import queries, refusals
from billing.notices.documents import letters
from billing.notices.documents.wording import Wording
from billing.notices.models import Notice, Printing
from billing.notices.operations import drafting, locking, printing, rechecks, voiding
from billing.notices.queries import event_facts, peak_evidence
from billing.rating.queries import latest_snapshot
from larkspur.core import activity, clock, jobs
from larkspur.core.engine.wording import listed
from larkspur.core.events import store as events
from larkspur.core.events.models import Event
from larkspur.core.models import Job, User
from larkspur.core.outbox import operations as outbox
from larkspur.core.refusals import require_reason
from larkspur.core.roles import Role, require_role
from tariffs.operations.contracts import set_contracts
from tariffs.queries import horizons


@transaction.atomic
def mark_posted(
    *, notice_ids: Iterable[int], by: User | None, posted_on: date | None = None
) -> list[Notice]:
    """Record letters as posted, by default on the day when each was last printed, or else today.

    Returns the notices as they now stand: one that fails its last check is void, not sent.
    """
    require_role(by, Role.BILLING_OPS)
    pending = _unsent(notice_ids)
    letters.require_postal_addresses(notice.customer for notice in pending)
    printed, by_day = printing.posted_notices(pending, posted_on), defaultdict(list)
    for notice in pending:
        dated = printed[notice.pk].printed_on if notice.pk in printed else posted_on
        by_day[dated or clock.today()].append(notice)
    horizons.lock()
    for day, some in sorted(by_day.items()):
        _post(some, day, printed, by=by)
    return list(queries.notices().filter(pk__in=[notice.pk for notice in pending]).order_by("id"))


def _post(
    pending: Sequence[Notice], day: date, printed: Mapping[int, Printing], *, by: User | None
) -> None:
    sent_at = printing.moment_of_posting(day, written_at=max(n.created_at for n in pending))
    going = voiding.void_unfit(pending, sent_at)
    outbox.withdraw([n.mail_id for n in going if n.mail_id], "It was posted as a letter.")
    wording = Wording()
    fresh = {notice.pk: letters.notice_content(notice, sent_at, wording) for notice in going}
    printing.freeze_posted(letters.NOTICE_MAIL, printed, fresh)
    for notice in going:
        notice.addressee = printed[notice.pk].addressee if notice.pk in printed else ""
        text = f"marked notice {notice.pk} as posted on {day}"
        activity.log("notice.posted", text, by=by, subject=notice)
    _record_as_sent(going, sent_at, by=by)


@transaction.atomic
def withdraw_notice(*, notice: Notice, reason: str, by: User | None) -> Notice:
    """Void a notice that has not gone. The next run looks at its site again."""
    require_role(by, Role.BILLING_OPS)
    voiding.void(_unsent([notice.pk]), {notice.pk: require_reason(reason)}, by=by)
    notice.refresh_from_db()
    return notice


def send_pending(*, by: User | None) -> Job | None:
    """Check unsent notices again, and email the letters whose customers can now be emailed."""
    require_role(by, Role.BILLING_OPS)
    pending = Notice.objects.filter(state=Notice.State.PENDING)
    retractions = queries.unsent_retractions().values_list("notice__site", flat=True)
    site_ids = sorted({*pending.values_list("site", flat=True), *retractions})
    return jobs.start("notices.review", by=by, site_ids=site_ids) if site_ids else None


def after_acceptance(job: Job) -> None:
    """Record emailed notices as sent, and draft a retraction of any whose peak fell meanwhile."""
    if job.args["kind"] != letters.NOTICE_MAIL:
        return
    sites = Notice.objects.filter(mail__in=job.args["mail_ids"]).values_list("site", flat=True)
    live, mail_ids = locking.live_notices(sites), set(job.args["mail_ids"])
    gone = [n for n in live if n.state == Notice.State.PENDING and n.mail_id in mail_ids]
    if not gone:
        return
    horizons.lock()
    left = dict.fromkeys(rechecks.left_first(gone), rechecks.CUSTOMER_LEFT)
    voiding.void(gone, left)
    gone = [notice for notice in gone if notice.pk not in left]
    for accepted_at, some in groupby(gone, lambda notice: notice.mail_accepted_at):
        assert accepted_at
        _record_as_sent(list(some), accepted_at, by=None)
    drafting.draft_for_lower_peak(peak_evidence.no_longer_above(gone), latest_snapshot())


def _unsent(notice_ids: Iterable[int]) -> list[Notice]:
    pending, others = locking.chosen(notice_ids, Notice.State.PENDING)
    if gone := others + [notice.pk for notice in pending if notice.mail_accepted_at]:
        raise refusals.NoticeNotPending(which=listed(gone))
    return pending


def _record_as_sent(notices: Sequence[Notice], sent_at: datetime, *, by: User | None) -> None:
    effective_on = letters.effective_day(sent_at)
    moves = [(notice.site_id, notice.moves_to_id, effective_on) for notice in notices]
    reason = f"Above the threshold, as told in notice {listed([n.pk for n in notices])}."
    assertion = set_contracts(moves, by=by, reason=reason)
    for notice in notices:
        notice.addressee = notice.addressee or letters.addressee(notice.customer)
    Notice.objects.bulk_update(notices, ["addressee"], 500)
    Notice.objects.filter(pk__in=[notice.pk for notice in notices]).update(
        state=Notice.State.SENT, sent_at=sent_at, effective_on=effective_on, assertion=assertion
    )
    facts = event_facts(notices, effective_on=effective_on)
    events.record(Event.Type.NOTICE_SENT, facts)
