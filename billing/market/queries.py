"""What went to the market, and what is still to go."""

from datetime import date

from django.db.models import Exists, OuterRef, QuerySet

from billing.market.models import Submission, SubmittedDay
from billing.rating.models import Revision
from billing.rating.queries import held_days
from larkspur.core.halfhours import ALL_DAYS, Days, Ints, day_number, day_of


def submitted(days: Ints) -> dict[int, SubmittedDay]:
    """Those of these day numbers that went to the market."""
    found = SubmittedDay.objects.filter(day__in=[day_of(day) for day in days])
    return {day_number(each.day): each for each in found}


def unsubmitted_days(days: Days = ALL_DAYS) -> list[date]:
    """Days that have a closed site-day and never went to the market."""
    sent = SubmittedDay.objects.filter(day__range=(days.first, days.last))
    unsent = set(held_days(days)) - set(sent.values_list("day", flat=True))
    closed = Revision.objects.filter(closed=True, void=False)
    return [day for day in sorted(unsent) if closed.filter(day=day).exists()]


def last_submissions() -> QuerySet[Submission]:
    """What the market holds: the last revision of each node and day."""
    later = Submission.objects.filter(
        day=OuterRef("day"), node=OuterRef("node"), revision__gt=OuterRef("revision")
    )
    return Submission.objects.filter(~Exists(later))
