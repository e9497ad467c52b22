from larkspur.core.jobs import JobKind
from replays.audits import running

AUDIT = JobKind(
    "audits.audit",
    "Run audit {audit}",
    running.begin,
    running.run,
    running.finish,
    refusal_is_final=True,
)
