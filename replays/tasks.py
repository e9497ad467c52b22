from larkspur.core.jobs import JobKind, Queue
from replays.operations import drafts, previewing, routine_manifests, upgrading, verification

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
REDRAFT = JobKind(
    "replays.redraft",
    "Draft what manifest {published} left outstanding",
    drafts.begin_redraft,
    drafts.redraft,
    drafts.finish_redraft,
)
UPGRADE_DRAFTS = JobKind(
    "replays.upgrade_drafts",
    "Draft the corrections that were outstanding at the upgrade",
    upgrading.begin,
    upgrading.run,
    upgrading.finish,
)
PREVIEW = JobKind(
    "replays.preview",
    "Preview manifest {manifest}",
    previewing.begin,
    previewing.run,
    previewing.finish,
)
APPLY_AUTHORISATIONS = JobKind(
    "replays.apply_authorisations",
    "Look for what standing authorisations cover",
    routine_manifests.begin,
    routine_manifests.run,
)
PUBLISH_AUTHORISED = JobKind(
    "replays.publish_authorised",
    "Publish manifest {manifest} if it is covered",
    routine_manifests.decide,
    queue=Queue.LIVE,
)
DISCARD = JobKind("replays.discard", "Discard a preview of manifest {manifest}", previewing.discard)
VERIFY = JobKind(
    "replays.verify",
    "Verify what is stored",
    verification.begin,
    verification.run,
    verification.finish,
)
