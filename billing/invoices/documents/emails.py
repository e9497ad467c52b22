"""Invoices by email. The PDF is drawn only when the email is sent."""

from collections.abc import Sequence

from django.conf import settings

from billing.invoices.documents import pdf, wording
from billing.invoices.models import Invoice
from larkspur.core.engine.halfhours import Days
from larkspur.core.outbox.documents import Attachment, MailKind
from larkspur.core.outbox.models import Mail
from larkspur.core.outbox.operations import queue
from larkspur.core.web import formats


def _attachments(mail: Mail) -> list[Attachment]:
    document = Invoice.objects.get(number=mail.about_id or 0)
    return [Attachment(pdf.filename(document), pdf.render(document))]


def _addresses(mails: Sequence[Mail]) -> dict[int, str]:
    documents = Invoice.objects.filter(number__in=[mail.about_id for mail in mails])
    addresses = dict(documents.values_list("number", "customer__email"))
    return {mail.pk: addresses[mail.about_id or 0] for mail in mails}


KIND = MailKind("invoice", _attachments, addresses=_addresses)


def send(first_number: int, last_number: int) -> None:
    issued = Invoice.objects.filter(number__range=(first_number, last_number)).order_by("number")
    mailed = issued.exclude(recipient_email="").select_related("site", "replaces")
    queue(compose(document, document.recipient_email) for document in mailed)


def compose(document: Invoice, address: str) -> Mail:
    title = f"{wording.name(document)} {document.number}"
    period = wording.period(Days(document.first_day, document.last_day))
    paragraphs = [
        f"Dear {document.recipient_name},",
        f"{title} is attached. It is for electricity at {document.site} from {period}, "
        f"and comes to {formats.money(document.total)}, tax included.",
        *wording.notes(document),
        settings.LARKSPUR_RETAILER_NAME,
    ]
    return Mail(
        kind=KIND.name,
        about_id=document.number,
        url=document.get_absolute_url(),
        to_name=document.recipient_name,
        to_address=address,
        subject=f"{title}: your electricity for {document.month:%B %Y}",
        body="\n\n".join(paragraphs),
    )
