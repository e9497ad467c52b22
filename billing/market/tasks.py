from billing.market import following, submitting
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
    following.begin,
    following.run,
    following.finish,
)
