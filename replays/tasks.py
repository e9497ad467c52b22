from larkspur.core.jobs import JobKind, Queue
from replays import verification
from replays.manifests import drafts, previewing

FOLLOW_ASSERTION = JobKind(
    "replays.follow_assertion",
    "Follow assertion {assertion}",
    drafts.begin,
    drafts.run,
    drafts.finish,
)
REVIEW_DRAFTS = JobKind(
    "replays.review_drafts",
    "Review drafts after manifest {published}",
    drafts.after_publication,
    queue=Queue.LIVE,
)
PREVIEW = JobKind(
    "replays.preview",
    "Preview manifest {manifest}",
    previewing.begin,
    previewing.run,
    previewing.finish,
)
DISCARD = JobKind("replays.discard", "Discard a preview of manifest {manifest}", previewing.discard)
VERIFY = JobKind(
    "replays.verify",
    "Verify what is stored",
    verification.begin,
    verification.run,
    verification.finish,
)
