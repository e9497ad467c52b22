"""Email to staff when a signature is wanted, or a deadline is near that some work would miss."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.apps import apps
from django.conf import settings

from larkspur.console.queries import deadlines
from larkspur.console.queries.deadlines import Deadline
from larkspur.core import jobs
from larkspur.core.models import Job, User
from larkspur.core.outbox.documents import MailKind
from larkspur.core.outbox.models import Mail
from larkspur.core.outbox.operations import queue
from larkspur.core.roles import Role, name_roles
from larkspur.core.web import formats


def _addresses(mails: Sequence[Mail]) -> dict[int, str]:
    """Return each recipient's present email address. A deactivated user has none."""
    active = User.objects.filter(is_active=True, username__in=[mail.to_name for mail in mails])
    addresses = dict(active.values_list("username", "email"))
    return {mail.pk: addresses.get(mail.to_name, "") for mail in mails}


def _kind(name: str) -> MailKind:
    return MailKind(name, addresses=_addresses, can_wait=False)


SIGNATURE = _kind("signature")
# The outbox is the record of who has been told: `about_id` is the deadline's day, as an ordinal.
KINDS = {kind: _kind(f"deadline.{kind}") for kind in deadlines.KINDS}
WARNED = (Role.ANALYST, Role.BILLING_LEAD)


def ask_for_signatures(job: Job) -> None:
    """Email whoever could sign it now, which is nobody if it was decided or previewed again
    meanwhile.
    """
    label, pk = job.args["subject"].split(":")
    subject = apps.get_model(label).objects.get(pk=pk)
    signable = subject.signable
    if subject.state == subject.State.AWAITING_SIGNATURES and signable.digest == job.args["digest"]:
        places = ((user, signable.roles_open_to(user)) for user in _reachable(signable.roles))
        queue(_request(subject, user, roles) for user, roles in places if roles)


def start_warnings() -> Job | None:
    """Start the day's job of warnings, or return None if there is nothing new to tell."""
    return jobs.start("reminders.deadlines", by=None) if any(_warnings()) else None


def warn_of_deadlines(job: Job) -> None:
    queue(_warnings())


def _warnings() -> Iterator[Mail]:
    people = _reachable(WARNED)
    for deadline in deadlines.coming(deadlines.undecided_work()) if people else ():
        if deadline.is_pressing:
            about = {"kind": KINDS[deadline.kind].name, "about_id": deadline.on.toordinal()}
            told = set(Mail.objects.filter(**about).values_list("to_name", flat=True))
            yield from (_warning(deadline, u, about) for u in people if u.username not in told)


def _reachable(roles: Sequence[Role]) -> list[User]:
    active = User.objects.filter(is_active=True, roles__overlap=list(roles))
    return list(active.exclude(email="").order_by("id"))


def _request(subject: Any, user: User, roles: Sequence[Role]) -> Mail:
    name, url = str(subject).lower(), subject.get_absolute_url()
    paragraphs = [
        f"{name.capitalize()} waits for a signature as {name_roles(roles)}.",
        f"Its reason: {subject.reason}",
        f"See what it would change, and sign or cancel it:\n{_address(url)}",
    ]
    return _mail(
        user, f"Your signature is wanted on {name}", paragraphs, url=url, kind=SIGNATURE.name
    )


def _warning(deadline: Deadline, user: User, about: dict[str, Any]) -> Mail:
    headline = f"{deadline.title} {deadline.when}, on {formats.day(deadline.on)}"
    paragraphs = [
        f"{headline}. {deadline.cost}",
        "Unless it is decided first, this will miss it:",
        *(f"{work.title}\n{_address(work.url)}" for work in deadline.work),
    ]
    return _mail(user, headline, paragraphs, url="/", **about)


def _mail(user: User, subject: str, paragraphs: Sequence[str], **about: Any) -> Mail:
    body = "\n\n".join(paragraphs) + "\n"
    return Mail(to_name=user.username, to_address=user.email, subject=subject, body=body, **about)


def _address(path: str) -> str:
    return f"{settings.LARKSPUR_URL}{path}"
