"""A statement as the customer gets it: a PDF that lists their invoices, and one email."""

from collections.abc import Sequence

from django.conf import settings
from django.http import FileResponse

from billing.invoices.documents import pdf, wording
from billing.invoices.models import Invoice, Statement
from larkspur.core import clock, documents
from larkspur.core.documents import archive, content
from larkspur.core.documents.content import Content
from larkspur.core.outbox.documents import Attachment, MailKind
from larkspur.core.outbox.models import Mail
from larkspur.core.web import formats
from larkspur.core.web.downloads import download

KIND = "statement"
# Mail servers refuse very large emails, so a longer statement's documents go in several.
MOST_ATTACHED = 100


def words(statement: Statement, covered: Sequence[Invoice]) -> Content:
    rows = [
        [document, document.site, wording.period(document.days), formats.money(document.total)]
        for document in covered
    ]
    total = ["Total, tax included", "", "", formats.money(statement.total)]
    header = ["Document", "Site", "Period", "Amount"]
    customer, issued_on = statement.customer, statement.issued_at.astimezone(clock.zone()).date()
    return Content(
        str(statement),
        [
            content.note(_in_brief(statement)),
            content.table(header, rows, widths=[5, 5, 8, 4], figures=[3], totals=[total]),
            content.small("This statement is a summary. Each invoice shows its charges and tax."),
        ],
        to=[customer.name, *customer.address.splitlines()],
        reference=[f"Issued {formats.day(issued_on)}", f"Customer {customer.code}"],
    )


def _in_brief(statement: Statement) -> str:
    count, amount = len(statement.numbers), formats.money(abs(statement.total))
    outcome = f"leave you {amount} in credit" if statement.total < 0 else f"come to {amount}"
    return f"Your {count:,} electricity bills {outcome}, tax included."


def _file(statement_id: int) -> Attachment:
    return Attachment(f"statement-{statement_id}.pdf", archive.pdf(KIND, statement_id) or b"")


def as_download(statement: Statement) -> FileResponse:
    file = _file(statement.pk)
    return download(file.content, file.filename, documents.PDF)


def compose(statement: Statement) -> list[Mail]:
    """Write the statement's email, or several if it has more documents than one can carry."""
    customer, count = statement.customer, -(-len(statement.numbers) // MOST_ATTACHED)
    paragraphs = [
        f"Dear {customer.name},",
        f"{_in_brief(statement)} They are attached, with a statement that lists them.",
        settings.LARKSPUR_RETAILER_NAME,
    ]
    subject = f"{statement}: your electricity at all your sites"
    return [
        Mail(
            kind=KIND,
            about_id=statement.pk,
            url=statement.get_absolute_url(),
            to_name=customer.name,
            to_address=customer.email,
            subject=subject if count == 1 else f"{subject} ({part} of {count})",
            body="\n\n".join(paragraphs),
        )
        for part in range(1, count + 1)
    ]


def _attachments(mail: Mail) -> list[Attachment]:
    statement = Statement.objects.get(pk=mail.about_id or 0)
    earlier = Mail.objects.filter(kind=KIND, about_id=statement.pk, pk__lt=mail.pk).count()
    numbers = statement.numbers[earlier * MOST_ATTACHED :][:MOST_ATTACHED]
    covered = Invoice.objects.filter(number__in=numbers).order_by("number")
    return [_file(statement.pk), *(Attachment(pdf.filename(d), pdf.render(d)) for d in covered)]


def _addresses(mails: Sequence[Mail]) -> dict[int, str]:
    statements = Statement.objects.filter(pk__in=[mail.about_id for mail in mails])
    addresses = dict(statements.values_list("pk", "customer__email"))
    return {mail.pk: addresses[mail.about_id or 0] for mail in mails}


EMAIL = MailKind(KIND, _attachments, addresses=_addresses)
