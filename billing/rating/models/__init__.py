from billing.rating.models.figures import ChangeSet, Decision, Revision, Snapshot
from billing.rating.models.registers import Boundary, Declined, Undecided, UnratedDay

__all__ = [
    "Boundary",
    "ChangeSet",
    "Decision",
    "Declined",
    "Revision",
    "Snapshot",
    "Undecided",
    "UnratedDay",
]
