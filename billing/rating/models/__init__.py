from billing.rating.models.figures import ChangeSet, Decision, Revision, Snapshot
from billing.rating.models.registers import Boundary, Undecided, UnratedDay

__all__ = ["Boundary", "ChangeSet", "Decision", "Revision", "Snapshot", "Undecided", "UnratedDay"]
