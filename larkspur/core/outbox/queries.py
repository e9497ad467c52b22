from django.db.models import Q, QuerySet

from larkspur.core.outbox.models import Mail, Outage

_DEFERRALS_IN_AN_HOUR = 12


def refused_mail() -> QuerySet[Mail]:
    return Mail.objects.filter(state=Mail.State.REFUSED).order_by("id")


def delayed_mail() -> QuerySet[Mail]:
    """Return the mail that the server has put off for about an hour or more, or left unanswered."""
    delayed = Q(deferrals__gt=_DEFERRALS_IN_AN_HOUR) | Q(unanswered__gt=0)
    return Mail.objects.filter(delayed, state=Mail.State.QUEUED).order_by("id")


def waiting_mail() -> QuerySet[Mail]:
    """Return the mail that was written while no mail server was set."""
    return Mail.objects.filter(state=Mail.State.WAITING).order_by("id")


def outage() -> Outage | None:
    """Return why the mail server can't be reached, if email is waiting for it."""
    waiting = Mail.objects.filter(state=Mail.State.QUEUED)
    return Outage.objects.first() if waiting.exists() else None
