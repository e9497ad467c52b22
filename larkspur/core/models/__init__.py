from larkspur.core.models.installation import Counter, Installation
from larkspur.core.models.jobs import Job, Step
from larkspur.core.models.records import Activity, Signature
from larkspur.core.models.users import User

__all__ = ["Activity", "Counter", "Installation", "Job", "Signature", "Step", "User"]
