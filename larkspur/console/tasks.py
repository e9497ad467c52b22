from larkspur.console.operations import reminders
from larkspur.core.jobs import JobKind, Queue

SIGNATURES = JobKind(
    "reminders.signatures",
    "Ask for signatures on {what}",
    reminders.ask_for_signatures,
    queue=Queue.LIVE,
)
DEADLINES = JobKind(
    "reminders.deadlines",
    "Warn of deadlines that are near",
    reminders.warn_of_deadlines,
    queue=Queue.LIVE,
)
