"""Invoices by email. The PDF is drawn only when the email is sent.

A correction is one email: the replacement's, which carries the credit note too.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from billing.invoices.documents import charges, pages, pdf, wording
from billing.invoices.models import Invoice
from larkspur.core.documents import archive
from larkspur.core.documents.models import Retailer
from larkspur.core.engine.halfhours import Days
from larkspur.core.outbox.documents import Attachment, MailKind
from larkspur.core.outbox.models import Mail
from larkspur.core.outbox.operations import queue
from larkspur.core.web import formats

# A credit note and its replacement have these in common when they are issued together.
_TOGETHER = ("replaces_id", "customer_id", "snapshot")
_CREDIT_NOTES = Invoice.objects.filter(kind=Invoice.Kind.CREDIT_NOTE)
# Only an invoice has a due date, and none from release 1.0.0, which sent each document alone.
_CARRIERS = Invoice.objects.filter(due_on__isnull=False, replaces__isnull=False)


def credit_notes_sent_with(numbers: Any) -> QuerySet[Invoice]:
    """Return the credit notes that go in the emails of these invoices."""
    same = {name: OuterRef(name) for name in _TOGETHER}
    return _CREDIT_NOTES.filter(Exists(_CARRIERS.filter(number__in=numbers, **same)))


def of(document: Invoice) -> QuerySet[Mail]:
    """Return the emails that have a document attached, other than those of a statement."""
    numbers = [document.number]
    if document.is_credit_note:
        same = {name: getattr(document, name) for name in _TOGETHER}
        numbers += _CARRIERS.filter(**same).values_list("number", flat=True)
    return Mail.objects.filter(kind=KIND.name, about_id__in=numbers).order_by("id")


def _attachments(mail: Mail) -> list[Attachment]:
    document = Invoice.objects.get(number=mail.about_id or 0)
    with_it = credit_notes_sent_with([document.number]) if document.replaces_id else ()
    return [Attachment(pdf.filename(each), pdf.render(each)) for each in (document, *with_it)]


def _addresses(mails: Sequence[Mail]) -> dict[int, str]:
    documents = Invoice.objects.filter(number__in=[mail.about_id for mail in mails])
    addresses = dict(documents.values_list("number", "customer__email"))
    return {mail.pk: addresses[mail.about_id or 0] for mail in mails}


KIND = MailKind("invoice", _attachments, addresses=_addresses)


def send(first_number: int, last_number: int, except_customers: Collection[int] = ()) -> None:
    """Queue the emails of these documents, but not of customers who will get a statement."""
    issued = Invoice.objects.filter(number__range=(first_number, last_number))
    mailed = issued.exclude(recipient_email="").exclude(customer__in=except_customers)
    related = mailed.select_related("site", "customer", "replaces").order_by("number")
    documents = list(related.defer("lines", "replaces__lines"))
    writer = _Writer(documents)
    carried = set(writer.credit_notes.values())
    alone = (document for document in documents if document.number not in carried)
    queue(writer.write(document, document.recipient_email) for document in alone)


def compose(document: Invoice, address: str) -> Mail:
    return _Writer([document]).write(document, address)


class _Writer:
    """Looks up once what the emails of some documents need."""

    def __init__(self, documents: Sequence[Invoice]) -> None:
        self.retailer = Retailer.current()
        invoices = [each for each in documents if not each.is_credit_note]
        corrections = {each.replaces_id: each.number for each in invoices if each.corrects}
        sent_with = credit_notes_sent_with(list(corrections.values()))
        self.credit_notes = {
            corrections[replaced]: number
            for replaced, number in sent_with.values_list("replaces", "number")
        }
        # The email repeats the PDF's own call-outs, so that the two always give the same reason.
        remarkable = (d for d in documents if d.replaces_id or d.estimated or d.written_off)
        self.notes = archive.notes(pdf.KIND, [each.number for each in remarkable])
        credits = _CREDIT_NOTES.filter(replaces__in=[each.number for each in invoices])
        self.credited_by = {note.replaces_id: note for note in credits}

    def write(self, document: Invoice, address: str) -> Mail:
        paragraphs = [
            f"Dear {document.recipient_name},",
            *self._paragraphs(document),
            sign_off(self.retailer),
        ]
        return Mail(
            kind=KIND.name,
            about_id=document.number,
            url=document.get_absolute_url(),
            to_name=document.recipient_name,
            to_address=address,
            subject=self._subject(document),
            body="\n\n".join(paragraphs),
        )

    def _subject(self, document: Invoice) -> str:
        name = f"{wording.name(document)} {document.number}"
        if document.adjustments_only:
            return f"{name}: your electricity account"
        is_a_month = not document.period or document.days == Days.month_of(document.month)
        when = formats.month(document.month) if is_a_month else charges.period(document.days)
        if document.number in self.credited_by:
            return f"{name}, since credited: your electricity for {when}"
        if earlier := document.corrects:
            change = pages.net_change(earlier, document).replace("\N{NO-BREAK SPACE}", " ")
            return f"{name}: your corrected bill for {when} is {change}"
        return f"{name}: your electricity for {when}"

    def _paragraphs(self, document: Invoice) -> Iterator[str]:
        if credit_note := self.credited_by.get(document.number):
            yield since_credited(document, credit_note)
            yield self._attached(document)
            return
        notes = self.notes.get(document.number) or list(pages.notes(document))
        leading = 1 if document.corrects else 0
        yield from notes[:leading]
        yield self._attached(document)
        yield from notes[leading:]
        if document.due_on and document.total > 0:
            yield how_to_pay(self.retailer, formats.day(document.due_on), pages.reference(document))

    def _attached(self, document: Invoice) -> str:
        note = self.credit_notes.get(document.number)
        with_it = f", with credit note {note}" if note else ""
        place = ", ".join(document.site.address.splitlines()) or f"site {document.site}"
        what = f"electricity at {place}, for {charges.period(document.days)}"
        if document.adjustments_only:
            what = f"charges and credits at {place}"
        amount = formats.money(abs(document.total))
        outcome = f"comes to {amount}"
        if document.total < 0:
            is_note = document.is_credit_note
            outcome = f"credits you {amount}" if is_note else f"leaves you {amount} in credit"
        return (
            f"{wording.name(document)} {document.number} is attached{with_it}. It covers {what}, "
            f"and {outcome}, {self.retailer.tax_name} included."
        )


def sign_off(retailer: Retailer) -> str:
    contacts = (f"{why}: {', '.join(who.splitlines())}" for why, who in retailer.contacts)
    return "\n".join([retailer.name, *contacts])


def how_to_pay(retailer: Retailer, due: str, reference: str) -> str:
    return f"Please pay by {due}, and quote {reference}.\n{retailer.how_to_pay}".strip()


def since_credited(document: Invoice, credit_note: Invoice) -> str:
    """A replacement that went to another customer is none of this one's business."""
    said = (
        f"This is a copy of invoice {document.number}, which was credited in full by credit note "
        f"{credit_note.number} on {formats.day(pages.issued_on(credit_note))}. Please don't pay it."
    )
    own = Invoice.objects.filter(kind=document.kind, replaces=document, customer=document.customer)
    return f"{said} Invoice {later.number} replaced it." if (later := own.first()) else said
