"""What waits on people. Each finder makes a fixed number of queries."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Count, Q
from django.urls import reverse

from billing.invoices.adjustments import queries as adjustments
from billing.invoices.cutover import queries as cutover
from billing.invoices.models import WaitingInvoice
from billing.invoices.operations import posting
from billing.invoices.queries import lists
from billing.market import queries as market
from billing.metering.queries import outdated_deliveries
from billing.metering.validation import queries as validation
from billing.notices import queries as notices
from billing.notices.models import Retraction
from billing.rating.queries import unrated_days
from larkspur.core import clock
from larkspur.core.engine.halfhours import Days
from larkspur.core.engine.wording import counted
from larkspur.core.models import Signature, User
from larkspur.core.roles import Role, name_roles
from larkspur.core.signatures import signatures_of
from larkspur.core.web import formats
from replays import queries as replays
from replays.models import Manifest, StandingAuthorisation
from replays.queries import authorisations
from tariffs.queries import calendars_running_out

MOST_OF_A_KIND = 10
# A missed market window can't be made good, so only a recent one is news.
MISSED_WINDOW_DAYS = 31


@dataclass(frozen=True)
class Need:
    """`signed_by` have done their part. `deadlines` are those of a delivery's parked reads."""

    kind: str
    title: str
    detail: str
    url: str
    roles: Sequence[Role]
    icon: str
    tone: str = "warning"
    signed_by: Sequence[User] = ()
    deadlines: Sequence[Any] = ()

    def is_for(self, user: User) -> bool:
        return user.has_role(*self.roles) and user not in self.signed_by

    @property
    def who(self) -> str:
        return name_roles(self.roles)


def of_the_business(parked: Sequence[Any]) -> list[Need]:
    """Find the business's work that waits on people. `parked` is `parked_waiting()`."""
    return [
        *_signatures(),
        *map(_parked_reads, parked),
        *_outdated_deliveries(),
        *_manifests_to_decide(),
        *_calendars(),
        *_unrated(),
        *_findings(),
        *_market(),
        *_notices(),
        *_invoices(),
        *_adjustments(),
        *_cut_over(),
    ]


def _signatures() -> Iterator[Need]:
    manifests = list(replays.manifests().filter(state=Manifest.State.AWAITING_SIGNATURES))
    signed = replays.signatures_of(manifests)
    for manifest in reversed(manifests):
        what = f"{manifest}, a {manifest.mode} of {formats.days(manifest.days)}"
        yield _signature(manifest, what, signed[manifest.pk])
    retractions = list(notices.retractions_to_sign())
    signed = notices.signatures_of(retractions)
    for retraction in reversed(retractions):
        what = f"retraction {retraction.pk}, of {counted(retraction.notice_count, 'notice')}"
        yield _signature(retraction, what, signed[retraction.pk])
    proposed = list(authorisations.to_sign())
    signed = signatures_of([each.signable for each in proposed])
    for each in proposed:
        yield _signature(each, f"{each}, for {each.covers}", signed[each.pk])


def _signature(
    subject: Manifest | Retraction | StandingAuthorisation, what: str, given: Sequence[Signature]
) -> Need:
    missing = [role for role in subject.signable.roles if role not in {s.role for s in given}]
    detail = "".join(f"Signed by {signature}. " for signature in given) + subject.reason
    url, signers = subject.get_absolute_url(), [signature.signer for signature in given]
    return Need("signature", f"Sign {what}", detail, url, missing, "signature", "info", signers)


def _parked_reads(delivery: Any) -> Need:
    days = delivery.parked_days or [clock.today()]
    half_hours, sites = delivery.parked_half_hours, delivery.parked_sites
    next_step = (
        "Signed off, and ready for a manifest."
        if hasattr(delivery, "sign_off")
        else "Get the metering agent's sign-off, then release them through a manifest."
    )
    return Need(
        "parked_reads",
        f"Parked reads from {delivery.source}: {counted(half_hours, 'half-hour')}",
        f"{counted(sites, 'site')}, {formats.days(Days(days[0], days[-1]))}. {next_step}",
        delivery.get_absolute_url(),
        [Role.ANALYST],
        "hourglass",
        deadlines=delivery.deadlines,
    )


def _outdated_deliveries() -> Iterator[Need]:
    if count := outdated_deliveries().count():
        yield Need(
            "outdated_deliveries",
            f"{counted(count, 'stored file')} would now count differently",
            "An earlier release read them. Read them again, or keep them with a reason.",
            reverse("outdated-deliveries"),
            [Role.ANALYST],
            "upload",
        )


def _manifests_to_decide() -> Iterator[Need]:
    """`_signatures` has already looked for those that have gone stale."""
    State = Manifest.State
    undecided = replays.MANIFESTS.filter(state__in=[State.DRAFT, State.STALE, State.REFUSED])
    found = list(undecided.reverse()[: MOST_OF_A_KIND + 1])
    for manifest in found[:MOST_OF_A_KIND]:
        if manifest.state == State.DRAFT:
            title = f"Decide on the draft RESTATE of {formats.days(manifest.days)}"
            detail = f"{manifest.description.rstrip('.')}. Preview it, or decline it with a reason."
        else:
            title = f"Manifest {manifest.pk} is {manifest.state}"
            ending = "decline" if manifest.drafted_for_id else "cancel"
            detail = f"{manifest.state_detail} Preview it again, or {ending} it."
        url = manifest.get_absolute_url()
        yield Need(f"{manifest.state}_manifest", title, detail, url, [Role.ANALYST], "edit")
    if len(found) > MOST_OF_A_KIND:
        title = f"{counted(undecided.count() - MOST_OF_A_KIND, 'more manifest')} to decide on"
        yield Need("more_manifests", title, "", reverse("manifests"), [Role.ANALYST], "edit")


def _calendars() -> Iterator[Need]:
    for each in calendars_running_out(clock.today()):
        yield Need(
            "calendar",
            f"Calendar {each.calendar} runs out after {formats.day(each.last_day)}",
            "A day without a calendar can't be rated. Enter a weekly pattern, or upload a sheet.",
            each.calendar.get_absolute_url(),
            [Role.TARIFF],
            "calendar",
        )


def _unrated() -> Iterator[Need]:
    if count := unrated_days().count():
        title = f"{counted(count, 'site-day')} can't be computed"
        detail = "Each is listed with its cause, and is tried again once that is fixed."
        roles = [Role.ANALYST, Role.TARIFF]
        yield Need("unrated", title, detail, reverse("unrated"), roles, "alert-triangle", "bad")


def _findings() -> Iterator[Need]:
    counts, url = validation.open_counts(), f"{reverse('read-findings')}?state=open"
    analyst = [Role.ANALYST]
    if count := counts["holding"]:
        title = f"Reads are on hold under {counted(count, 'finding')}"
        detail = "They look wrong, and their invoices wait. Accept, substitute or withdraw them."
        yield Need(
            "reads_on_hold", title, detail, f"{url}&holds=true", analyst, "player-pause", "bad"
        )
    if count := counts["warning"]:
        title = f"{counted(count, 'finding')} to look at"
        detail = "These reads are unusual or missing. Nothing waits for them."
        yield Need("findings", title, detail, f"{url}&holds=false", analyst, "alert-triangle")


def _market() -> Iterator[Need]:
    now = clock.now()
    unsent = market.to_send().aggregate(
        count=Count("pk"), revisions=Count("pk", filter=Q(revision__gt=1))
    )
    if unsent["count"]:
        title = f"{counted(unsent['count'], 'market position')} to send"
        if unsent["revisions"]:
            title += f", including {counted(unsent['revisions'], 'revision')}"
        detail = "Send each file to the market operator, and mark it as sent."
        if run := market.next_cut_off():
            name, cut_off = run
            detail += f" The {name} run cuts off at {formats.instant(cut_off)}."
        url = f"{reverse('submissions')}?to_send=true"
        yield Need("unsent_positions", title, detail, url, [Role.ANALYST], "send")
    recent = market.never_sent().filter(window_closes__gt=now - timedelta(days=MISSED_WINDOW_DAYS))
    if count := recent.count():
        title = f"{counted(count, 'market revision')} not sent before the window closed"
        detail = "The market settled on earlier figures. Take it up with the market operator."
        url = reverse("never-sent")
        yield Need("never_sent", title, detail, url, [Role.ANALYST], "alert-triangle", "bad")


def _notices() -> Iterator[Need]:
    ops = [Role.BILLING_OPS]
    if count := notices.unsent_notices().count():
        detail = "Post each letter and mark it as posted. The notice period runs from that day."
        url = f"{reverse('notices')}?to_post=true"
        yield Need(
            "unsent_notices", f"{counted(count, 'notice')} to post", detail, url, ops, "bell"
        )
    if count := notices.unsent_retractions().count():
        title, url = f"{counted(count, 'retraction')} to post", reverse("notice-errors")
        detail = "These customers have not yet been told that their notice was wrong."
        yield Need("unsent_retractions", title, detail, f"{url}?to_post=true", ops, "arrow-back-up")
    if count := notices.never_emailed().count():
        title = f"{counted(count, 'notice')} counted as sent without a mail server"
        detail = "Unless someone passed them on, these customers were not told. Retract them."
        url = f"{reverse('notices')}?never_emailed=true"
        yield Need("never_emailed", title, detail, url, ops, "bell", "bad")
    if held := notices.sites_on_hold().first():
        count = notices.sites_on_hold().count()
        title = f"{counted(count, 'site')} on hold since the last eligibility run"
        detail = "Above the threshold, but on figures that may yet change. Each says why."
        url = f"{held.run.get_absolute_url()}?outcome=held"
        yield Need("held_sites", title, detail, url, [Role.ANALYST, *ops], "player-pause")


def _invoices() -> Iterator[Need]:
    if left := lists.unbilled_totals(lists.unbilled()):
        yield Need(
            "unbilled_days",
            f"{counted(left.site_days, 'site-day')} left unbilled",
            f"{counted(left.sites, 'site')}, {formats.days(left.days)}. They were supplied, and "
            "their month's bills have been run. Close and bill them.",
            reverse("unbilled-days"),
            [Role.BILLING_OPS, Role.ANALYST],
            "file-invoice",
        )
    for reason, count in sorted(lists.waiting_by_reason().items()):
        why = WaitingInvoice.Reason(reason)
        roles = [Role.BILLING_OPS] + [Role.ANALYST] * (why not in (why.HELD, why.REVIEW))
        title, url = f"{counted(count, 'invoice')} waiting", reverse("waiting-invoices")
        queue = f"{reverse('invoice-reviews')}?state=on_hold"
        url = queue if why == why.REVIEW else f"{url}?reason={why}"
        yield Need("waiting_invoices", title, f"{why.label}.", url, roles, "file-invoice")
    if count := posting.to_post().count():
        title = f"{counted(count, 'invoice')} to post"
        detail = "No email is on its way to these customers. Print their letters, and post them."
        yield Need(
            "unposted_invoices", title, detail, reverse("letters"), [Role.BILLING_OPS], "mail"
        )
    if count := lists.active_holds().count():
        title = f"Invoices are on hold at {counted(count, 'site')}"
        detail = "Nothing is issued there until the hold is released."
        url = f"{reverse('invoice-holds')}?released=false"
        yield Need("holds", title, detail, url, [Role.BILLING_OPS], "player-pause", "neutral")


def _adjustments() -> Iterator[Need]:
    url, ops = reverse("adjustments"), [Role.BILLING_OPS]
    if count := adjustments.awaiting_approval().count():
        title = f"{counted(count, 'adjustment')} to approve"
        detail = "Each is above the limit, and goes on no invoice until a second person approves."
        url_of_these = f"{url}?state=awaiting_approval"
        yield Need("adjustments_to_approve", title, detail, url_of_these, ops, "signature")
    if count := len(adjustments.of_leavers()):
        title = f"{counted(count, 'adjustment')} that no invoice will carry"
        detail = "Their customers have left. Issue each on an invoice of its own."
        yield Need("adjustments_of_leavers", title, detail, f"{url}?left=true", ops, "file-invoice")


def _cut_over() -> Iterator[Need]:
    ops = [Role.BILLING_OPS]
    if first := cutover.billed_by_both().last():
        title = f"{counted(cutover.billed_by_both().count(), 'invoice')} for days billed elsewhere"
        detail = (
            f"The first day to bill is now later than the start of invoice {first.number}, which "
            "stands. If the customer was billed twice, credit those days with an adjustment."
        )
        url = first.get_absolute_url()
        yield Need("billed_by_both", title, detail, url, ops, "alert-triangle", "bad")
    if count := notices.earlier_notices().filter(still_to_move=True).count():
        title = f"{counted(count, 'site')} still to move, as the old system gave notice"
        detail = "Enter each change of plan, or remove the notice if it no longer holds."
        url = f"{reverse('earlier-notices')}?still_to_move=true"
        yield Need("still_to_move", title, detail, url, ops, "bell")
    if count := cutover.undecided().count():
        title = f"{counted(count, 'correction')} to days that the old system billed"
        detail = "Turn each into an adjustment, or dismiss it with a reason."
        url = f"{reverse('earlier-corrections')}?state=open"
        yield Need("earlier_corrections", title, detail, url, ops, "history")
