"""Starting a submission run, and recording that its files were sent."""

from collections.abc import Iterable, Sequence

from django.db import transaction

from billing.market import queries, refusals
from billing.market.models import Receipt, Sending, Submission
from larkspur.core import activity, clock, jobs
from larkspur.core.engine.halfhours import Days
from larkspur.core.engine.wording import listed
from larkspur.core.models import Job, User
from larkspur.core.roles import Role, require_role


def require_over(days: Days) -> None:
    if days.last >= clock.today():
        raise refusals.DayNotOver(day=max(days.first, clock.today()))


@transaction.atomic
def start_submission_run(*, days: Days, by: User | None) -> Job:
    """Submit those of these days that have a closed site-day and were not submitted before."""
    require_role(by, Role.ANALYST)
    require_over(days)
    job = jobs.start("market.submit", by=by, days=str(days))
    activity.log("market.run_started", f"started the submission of {days}", by=by, subject=job)
    return job


@transaction.atomic
def mark_sent(*, submission_ids: Iterable[int], by: User | None) -> list[Submission]:
    """Record that these files went to the market operator. Saying so again changes nothing."""
    require_role(by, Role.ANALYST)
    if not (wanted := set(submission_ids)):
        raise refusals.NothingSelected
    chosen = queries.SUBMISSIONS.filter(pk__in=wanted).order_by("id")
    if unknown := wanted - set(chosen.values_list("pk", flat=True)):
        raise refusals.UnknownSubmissions(which=listed(sorted(unknown)))
    details = {"recorded_at": clock.now(), "recorded_by": by}
    for submission in chosen.exclude(queries.SENT):
        if Sending.objects.get_or_create(submission=submission, defaults=details)[1]:
            activity.log("market.sent", f"marked {submission} as sent", by=by, subject=submission)
    return list(chosen)


@transaction.atomic
def record_receipt(*, submissions: Sequence[Submission], reference: str, by: User | None) -> None:
    """Record one receipt for one or more files. Recording the same one again changes nothing."""
    require_role(by, Role.ANALYST)
    if not submissions:
        raise refusals.NothingSelected
    if not (reference := reference.strip()):
        raise refusals.ReferenceRequired
    details = {"reference": reference, "recorded_at": clock.now(), "recorded_by": by}
    for submission in sorted(submissions, key=lambda each: each.pk):
        receipt, is_new = Receipt.objects.get_or_create(submission=submission, defaults=details)
        if receipt.reference != reference:
            raise refusals.ReceiptAlreadyRecorded(
                submission=submission, reference=receipt.reference
            )
        if is_new:
            text = f"recorded the receipt {reference} for {submission}"
            activity.log("market.receipt_recorded", text, by=by, subject=submission)
