from datetime import date

from billing.metering.validation.operations import absences
from larkspur.core.jobs import JobKind
from larkspur.core.models import Job


def _survey(job: Job) -> None:
    absences.survey(date.fromisoformat(job.args["day"]))


SURVEY = JobKind("validation.survey", "Look for meter points that are not being read", _survey)
