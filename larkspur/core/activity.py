"""The activity log, written in the same transaction as what it tells of."""

from django.db.models import Model, QuerySet

from larkspur.core import clock
from larkspur.core.models import Activity, User
from larkspur.core.models.records import subject_key


def log(action: str, text: str, *, by: User | None, subject: Model | None = None) -> Activity:
    """Add to the log.

    `action` is a stable code such as "manifest.signed"; `text` follows the author's name.
    """
    return Activity.objects.create(
        at=clock.now(),
        actor=by,
        action=action,
        text=text,
        subject=subject_key(subject) if subject else "",
        url=getattr(subject, "get_absolute_url", str)(),
    )


def about(subject: Model) -> QuerySet[Activity]:
    entries = Activity.objects.filter(subject=subject_key(subject))
    return entries.select_related("actor").order_by("-id")
