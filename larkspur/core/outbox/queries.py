from django.db.models import QuerySet

from larkspur.core.outbox.models import Mail, Outage


def refused_mail() -> QuerySet[Mail]:
    return Mail.objects.filter(state=Mail.State.REFUSED).order_by("id")


def waiting_mail() -> QuerySet[Mail]:
    """Return the mail that was written while no mail server was set."""
    return Mail.objects.filter(state=Mail.State.WAITING).order_by("id")


def outage() -> Outage | None:
    """Return why the mail server can't be reached, if email is waiting for it."""
    waiting = Mail.objects.filter(state=Mail.State.QUEUED)
    return Outage.objects.first() if waiting.exists() else None
