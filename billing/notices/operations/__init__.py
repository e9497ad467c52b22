from billing.notices.operations.earlier import load_earlier_notices, remove_earlier_notice
from billing.notices.operations.printing import print_notice, print_retraction
from billing.notices.operations.retractions import (
    cancel_retraction,
    mark_retraction_posted,
    request_retraction,
    sign_retraction,
)
from billing.notices.operations.runs import start_eligibility_run
from billing.notices.operations.sending import mark_posted, send_pending, withdraw_notice

__all__ = [
    "cancel_retraction",
    "load_earlier_notices",
    "mark_posted",
    "mark_retraction_posted",
    "print_notice",
    "print_retraction",
    "remove_earlier_notice",
    "request_retraction",
    "send_pending",
    "sign_retraction",
    "start_eligibility_run",
    "withdraw_notice",
]
