from billing.market.operations import revising, submitting
from larkspur.core.jobs import JobKind

SUBMIT = JobKind(
    "market.submit",
    "Submit {days} to the market",
    submitting.begin,
    submitting.run,
    submitting.finish,
)
FOLLOW = JobKind(
    "market.follow",
    "Follow snapshot {snapshot} in the market",
    revising.begin,
    revising.run,
    revising.finish,
)
