from billing.notices.operations import printing, review, runs, sending
from larkspur.core.jobs import JobKind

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
