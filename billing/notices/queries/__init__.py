"""Notices, runs and retractions as model instances, and what waits on people."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery

from billing.notices.models import (
    EarlierNotice,
    EligibilityRun,
    Finding,
    Notice,
    NoticeError,
    Printing,
    Retraction,
)
from billing.rating.models import Undecided
from larkspur.core import clock, signatures
from larkspur.core.engine.duedates import twelve_months_before
from larkspur.core.models import Signature
from larkspur.core.outbox.models import Mail
from tariffs.models import Contract

_NOT_BY_MAIL = Q(mail=None) | Q(mail__state__in=[*Mail.STOPPED, Mail.State.WITHDRAWN])


def notices() -> QuerySet[Notice]:
    return Notice.objects.select_related("site", "customer", "plan", "moves_to", "mail").order_by(
        "-id"
    )


def runs() -> QuerySet[Any]:
    counts = {
        f"{outcome}_count": Count("findings", filter=Q(findings__outcome=outcome))
        for outcome in Finding.Outcome.values
    }
    return (
        EligibilityRun.objects.select_related("job", "started_by")
        .annotate(**counts)
        .order_by("-id")
    )


def findings() -> QuerySet[Finding]:
    return Finding.objects.select_related("site", "notice").order_by("-peak_pico_kw", "id")


def retractions() -> QuerySet[Any]:
    found = Retraction.objects.select_related("requested_by", "assertion")
    return found.annotate(notice_count=Count("notices")).order_by("-id")


def errors() -> QuerySet[NoticeError]:
    of_notice = [f"notice__{name}" for name in ("site", "customer", "plan", "moves_to", "mail")]
    return NoticeError.objects.select_related("retraction", "mail", *of_notice).order_by("-id")


def signatures_of(retractions: Collection[Retraction]) -> dict[int, list[Signature]]:
    return signatures.signatures_of([retraction.signable for retraction in retractions])


def restatement_of(retraction: Retraction) -> int | None:
    """Return the undecided manifest for which a completed retraction's invoices wait, if any."""
    if not retraction.assertion_id:
        return None
    waiting = Undecided.objects.filter(
        holds_invoices=True, site__in=retraction.notices.values("site")
    )
    return waiting.exclude(manifest=None).values_list("manifest", flat=True).first()


def being_retracted() -> Exists:
    """Return the condition that a notice is in a retraction that awaits signatures."""
    links = Retraction.notices.through.objects.filter(notice=OuterRef("pk"))
    return Exists(links.filter(retraction__state=Retraction.State.AWAITING_SIGNATURES))


def retractable(among: QuerySet[Notice]) -> QuerySet[Notice]:
    return among.filter(~being_retracted(), state=Notice.State.SENT)


def retractions_to_sign() -> QuerySet[Any]:
    return retractions().filter(state=Retraction.State.AWAITING_SIGNATURES)


def unsent_notices() -> QuerySet[Notice]:
    """Return the letters to post, and the notices whose email was refused or has no server."""
    return notices().filter(_NOT_BY_MAIL, state=Notice.State.PENDING)


def unsent_retractions() -> QuerySet[NoticeError]:
    return errors().filter(_NOT_BY_MAIL, posted_at=None)


def last_printings(of: Iterable[Notice], kind: str, **narrower: Any) -> dict[int, Printing]:
    """Return the last printing of each of these notices' letters, by the notice's id."""
    found = Printing.objects.filter(notice__in=of, kind=kind, **narrower).order_by("id")
    return {printing.notice_id: printing for printing in found}


def never_emailed() -> QuerySet[Notice]:
    """Return the last year's live notices that release 1.0.0 called sent with no mail server."""
    if clock.is_sandbox():
        return notices().none()
    return notices().filter(
        state=Notice.State.SENT,
        mail__via=Mail.Via.MAILBOX,
        effective_on__gte=twelve_months_before(clock.today()).first,
    )


def sites_on_hold() -> QuerySet[Finding]:
    """Return the findings that the latest real run put on hold."""
    latest = EligibilityRun.objects.filter(dry_run=False).order_by("-id").values("pk")[:1]
    return findings().filter(run__in=latest, outcome=Finding.Outcome.HELD)


def event_facts(notices: Sequence[Notice], **more: Any) -> list[dict[str, Any]]:
    """Return what the feed of events says of each of these notices."""
    found = Notice.objects.filter(pk__in=[notice.pk for notice in notices]).order_by("id")
    rows = found.values_list("id", "site__code", "customer__code")
    return [{"id": pk, "site": site, "customer": customer, **more} for pk, site, customer in rows]


def earlier_notices() -> QuerySet[Any]:
    """Return an old system's notices. Each says whether its customer is `still_to_move`."""
    begun = Contract.objects.filter(
        site=OuterRef(OuterRef("site")), first_day__lte=OuterRef(OuterRef("effective_on"))
    )
    unmoved = Contract.objects.filter(
        pk=Subquery(begun.order_by("-first_day").values("pk")[:1]),
        plan=OuterRef("plan"),
        customer=OuterRef("customer"),
    )
    found = EarlierNotice.objects.select_related("site", "customer", "plan")
    return found.annotate(still_to_move=Exists(unmoved)).order_by("-sent_on", "id")
