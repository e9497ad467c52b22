"""What has gone wrong with the installation itself, or has yet to be set up."""

from collections.abc import Iterator
from datetime import timedelta

from django.urls import reverse

from billing.invoices.models import Invoice
from billing.metering.streams.models import BadMessage
from larkspur.console.queries.needs import Need
from larkspur.console.schedule import queries as schedule
from larkspur.core import clock
from larkspur.core.engine.wording import counted
from larkspur.core.events.queries import endpoints_in_trouble
from larkspur.core.jobs.operations import MAY_RETRY
from larkspur.core.models import Job
from larkspur.core.outbox import operations as outbox
from larkspur.core.outbox import queries as mail
from larkspur.core.outbox.operations.sending import can_send
from larkspur.core.roles import Role
from larkspur.core.web import formats

# A bad message is kept for ever and nobody can fix it, so only recent ones are news.
BAD_MESSAGE_DAYS = 7


def of_the_installation() -> list[Need]:
    return [*_jobs(), *_mail(), *_streams(), *_webhooks(), *_go_live()]


def has_no_mail_server() -> bool:
    return not can_send()


def _jobs() -> Iterator[Need]:
    failed = Job.objects.to_retry()
    if job := schedule.stopped_by():
        failed = failed.exclude(pk=job.pk)
        title = "The schedule has stopped"
        detail = f"Nothing is closed, submitted or billed. “{job}” failed: {job.error}"
        yield Need("schedule", title, detail, reverse("schedule"), MAY_RETRY, "clock", "bad")
    if pause := schedule.pause():
        title = f"The schedule has been paused since {formats.instant(pause.paused_at)}"
        detail = f"Nothing is closed, submitted or billed by itself. The reason: {pause.reason}"
        yield Need("paused", title, detail, reverse("schedule"), [Role.ADMIN], "player-pause")
    if job := failed.order_by("id").last():
        title, url = counted(failed.count(), "failed job"), f"{reverse('jobs')}?state=failed"
        yield Need("failed_jobs", title, f"“{job}”: {job.error}", url, MAY_RETRY, "circle-x", "bad")


def _mail() -> Iterator[Need]:
    if outage := mail.outage():
        title = f"The mail server has taken no email since {formats.instant(outage.since)}"
        detail = f"Larkspur keeps trying, and nothing is lost. {outage.cause}"
        yield Need("mail_outage", title, detail, reverse("outbox"), [Role.ADMIN], "mail", "bad")
    if count := mail.refused_mail().count():
        title = f"The mail server refused {counted(count, 'message')}"
        detail = "Each gives the cause. Fix it, and try again."
        url = f"{reverse('outbox')}?state=refused"
        yield Need("refused_mail", title, detail, url, outbox.MAY_RETRY, "mail", "bad")
    if count := mail.delayed_mail().count():
        title = f"The mail server keeps putting off {counted(count, 'message')}"
        detail = "Each gives the cause. Larkspur tries every half-hour, for up to five days."
        url = f"{reverse('outbox')}?state=queued"
        yield Need("delayed_mail", title, detail, url, outbox.MAY_RETRY, "mail")
    if count := mail.waiting_mail().count():
        title = f"{counted(count, 'message')} waiting to be sent"
        detail = "No mail server was set when they were written. Once one is, send them."
        url = f"{reverse('outbox')}?state=waiting"
        yield Need("waiting_mail", title, detail, url, outbox.MAY_RETRY, "mail")


def _webhooks() -> Iterator[Need]:
    for endpoint in endpoints_in_trouble():
        title, url = f"The webhook {endpoint} is not taking its events", endpoint.get_absolute_url()
        detail = "Nothing is lost: they stay in the feed, and can be sent again."
        yield Need("webhook", title, detail, url, [Role.ADMIN], "send")


def _streams() -> Iterator[Need]:
    since = clock.now() - timedelta(days=BAD_MESSAGE_DAYS)
    if count := BadMessage.objects.filter(arrived_at__gte=since, dismissal=None).count():
        title = f"{counted(count, 'bad Kafka message')} in the last {BAD_MESSAGE_DAYS} days"
        detail = "Their reads were not taken. Ask the sender to send them again, then dismiss them."
        yield Need("bad_messages", title, detail, reverse("bad-messages"), [Role.ANALYST], "inbox")


def _go_live() -> Iterator[Need]:
    """Until there is an invoice, the checklist leads the way."""
    if not schedule.go_live() and Invoice.objects.exists():
        detail = "The first invoice is out. Until you go live, nothing runs by itself."
        url = reverse("schedule")
        yield Need("go_live", "Set the go-live day", detail, url, [Role.ADMIN], "flag", "info")
