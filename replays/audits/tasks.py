from larkspur.core.jobs import JobKind
from replays.audits import operations

AUDIT = JobKind(
    "audits.audit",
    "Run audit {audit}",
    operations.begin,
    operations.run,
    operations.finish,
    refusal_is_final=True,
)
