"""Invoices by mail. The PDF is made only when the mail goes."""

from collections.abc import Iterable

from django.conf import settings

from billing.invoices import pdf, wording
from billing.invoices.models import Invoice
from larkspur.core.halfhours import Days
from larkspur.core.outbox.kinds import Attachment, MailKind
from larkspur.core.outbox.models import Mail
from larkspur.core.outbox.operations import queue
from larkspur.core.web import formats


def _attachments(mail: Mail) -> list[Attachment]:
    document = Invoice.objects.get(number=mail.about_id or 0)
    return [Attachment(pdf.filename(document), pdf.render(document))]


KIND = MailKind("invoice", attachments=_attachments)


def send(documents: Iterable[Invoice]) -> None:
    queue(compose(d, d.recipient_email) for d in documents if d.recipient_email)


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
