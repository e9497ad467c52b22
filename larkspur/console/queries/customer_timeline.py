"""All that has passed between the retailer and one customer, in one order."""

from collections.abc import Iterator
from datetime import date

from django.db.models import Q

from billing.invoices.adjustments.queries import adjustments
from billing.invoices.documents import statements
from billing.invoices.documents.emails import KIND
from billing.invoices.models import Statement
from billing.invoices.queries import lists
from billing.notices import queries as notices
from billing.notices.documents.letters import NOTICE_MAIL, RETRACTION_MAIL
from larkspur.console.queries.site_timeline import Happening
from larkspur.core import clock
from larkspur.core.engine.halfhours import ONE_DAY, Days, day_start
from larkspur.core.outbox.models import Mail, Posting
from larkspur.core.web import formats
from tariffs.models import Contract, Customer
from tariffs.queries.effective import with_last_day

MOST_OF_A_KIND = 100


def of_customer(customer: Customer) -> list[Happening]:
    """Return the customer's events, newest first, with an effect above its cause at one instant."""
    effects_first = [
        *_emails(customer),
        *_invoices(customer),
        *_adjustments(customer),
        *_notices(customer),
        *_contracts(customer),
    ]
    return sorted(effects_first, key=lambda each: each.at, reverse=True)


def _emails(customer: Customer) -> Iterator[Happening]:
    numbers = lists.invoices().filter(customer=customer).values("number")
    notice_ids = notices.notices().filter(customer=customer).values("pk")
    theirs = Q(kind=KIND.name, about_id__in=list(numbers.values_list("number", flat=True)))
    theirs |= Q(kind__in=[NOTICE_MAIL, RETRACTION_MAIL], about_id__in=[n["pk"] for n in notice_ids])
    stated = Statement.objects.filter(customer=customer).values_list("pk", flat=True)
    theirs |= Q(kind=statements.KIND, about_id__in=list(stated))
    for mail in Mail.objects.filter(theirs).order_by("-id")[:MOST_OF_A_KIND]:
        outcome = f"{mail.get_state_display()}, to {mail.to_address}. {mail.cause}".strip()
        tone = "bad" if mail.state in Mail.STOPPED else "neutral"
        url = mail.get_absolute_url()
        yield Happening(mail.dated_at, f"Email: {mail.subject}", url, "mail", tone, [outcome])


def _invoices(customer: Customer) -> Iterator[Happening]:
    documents = list(lists.invoices().filter(customer=customer)[:MOST_OF_A_KIND])
    postings = Posting.objects.filter(kind=KIND.name, about_id__in=[each.pk for each in documents])
    posted = dict(postings.values_list("about_id", "posted_on"))
    for each in documents:
        notes = {
            "It has since been credited.": "credited" in each.states,
            "Some of its reads were estimated.": each.estimated and not each.is_credit_note,
            f"Posted on {formats.day(posted.get(each.pk))}.": each.pk in posted,
        }
        details = [
            f"{each.site}, {formats.days(Days(each.first_day, each.last_day))}.",
            *(note for note, applies in notes.items() if applies),
        ]
        title, url = f"{each}: {formats.money(each.total)}", each.get_absolute_url()
        yield Happening(each.issued_at, title, url, "file-invoice", "good", details)


def _adjustments(customer: Customer) -> Iterator[Happening]:
    for each in adjustments().filter(customer=customer)[:MOST_OF_A_KIND]:
        amount = f"{formats.money(each.amount)}{' a month' if each.monthly else ''}"
        is_approved = each.state == each.State.APPROVED
        billed = "It has been billed" if each.is_billed else "It is not billed yet"
        details = [
            f"{each.site}. {billed if is_approved else each.get_state_display().capitalize()}."
        ]
        title = f"{each.description}: {amount}, before tax"
        yield Happening(
            each.created_at, title, each.get_absolute_url(), "file-invoice", details=details
        )


def _notices(customer: Customer) -> Iterator[Happening]:
    for notice in notices.notices().filter(customer=customer)[:MOST_OF_A_KIND]:
        url, when = notice.get_absolute_url(), formats.day(notice.effective_on)
        if notice.ended_at:
            title = f"{notice} became {notice.state}. {notice.void_cause}".strip()
            yield Happening(notice.ended_at, title, url, "bell")
        move = f"{notice.site} moves from {notice.plan} to {notice.moves_to}"
        if notice.sent_at:
            title = f"{notice} was sent by {notice.channel_label}"
            yield Happening(notice.sent_at, title, url, "bell", "warning", [f"{move} on {when}."])
        elif not notice.ended_at:
            yield Happening(notice.created_at, f"{notice} waits to be sent", url, "bell", "warning")


def _contracts(customer: Customer) -> Iterator[Happening]:
    theirs = with_last_day(Contract).filter(customer=customer).exclude(plan=None)
    contracts = list(theirs.select_related("site", "plan").reverse()[:MOST_OF_A_KIND])
    ends = {(each.site_id, each.last_day + ONE_DAY) for each in contracts if each.last_day}
    starts = {(each.site_id, each.first_day) for each in contracts}
    for each in contracts:
        if each.last_day and (each.site_id, each.last_day + ONE_DAY) not in starts:
            yield _on(each.last_day, f"Last day of supply at {each.site}", each)
        stays = (each.site_id, each.first_day) in ends
        change = f"{each.site} changes to" if stays else f"Supply begins at {each.site}, on"
        yield _on(each.first_day, f"{change} plan {each.plan}", each)


def _on(day: date, title: str, contract: Contract) -> Happening:
    return Happening(
        day_start(day, clock.zone()), title, contract.site.get_absolute_url(), "building"
    )
