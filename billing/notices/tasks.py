from collections.abc import Sequence
from datetime import date

from billing.notices import operations, queries
from billing.notices.models import Notice, NoticeError
from billing.notices.operations import printing, review, runs, sending
from larkspur.core.jobs import JobKind
from larkspur.core.models import User
from larkspur.core.outbox.operations.letters import LetterKind

ELIGIBILITY = JobKind("notices.eligibility", "{name}", runs.begin, runs.judge_batch, runs.finish)
MARK_SENT = JobKind("notices.mark_sent", "Record emailed notices as sent", sending.after_acceptance)
FOLLOW = JobKind(
    "notices.follow", "Check notices after snapshot {snapshot}", review.after_publication
)
FOLLOW_ASSERTION = JobKind(
    "notices.follow_assertion",
    "Check notices after assertion {assertion}",
    review.after_assertion,
)
REVIEW = JobKind("notices.review", "Check unsent notices", review.on_request)
FREEZE_EARLIER = JobKind(
    "notices.freeze_earlier", "Freeze the notices sent before the upgrade", printing.freeze_earlier
)


def _post_notices(notices: Sequence[Notice], day: date, by: User | None) -> list[str]:
    posted = operations.mark_posted(notice_ids=[n.pk for n in notices], posted_on=day, by=by)
    return [f"{notice} is void. {notice.void_cause}" for notice in posted if notice.void_cause]


def _post_retractions(errors: Sequence[NoticeError], day: date, by: User | None) -> list[str]:
    for error in errors:
        operations.mark_retraction_posted(error=error, posted_on=day, by=by)
    return []


NOTICE_LETTER = LetterKind(
    "notice",
    "/notices/?to_post=true",
    "customer__address",
    queries.unsent_notices,
    lambda notice, by: [printing.print_notice(notice=notice, by=by).content],
    _post_notices,
)
RETRACTION_LETTER = LetterKind(
    "retraction",
    "/notice-errors/?to_post=true",
    "notice__customer__address",
    queries.unsent_retractions,
    lambda error, by: [printing.print_retraction(error=error, by=by).content],
    _post_retractions,
)
