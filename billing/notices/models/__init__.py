from billing.notices.models.earlier import EarlierNotice
from billing.notices.models.notices import EligibilityRun, Finding, Notice, Printing
from billing.notices.models.retractions import NoticeError, Retraction

__all__ = [
    "EarlierNotice",
    "EligibilityRun",
    "Finding",
    "Notice",
    "NoticeError",
    "Printing",
    "Retraction",
]
