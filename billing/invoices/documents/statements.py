"""A statement as the customer gets it: a PDF that lists their invoices, and one email."""

from collections.abc import Sequence
from datetime import date

from django.db.models import Min
from django.http import FileResponse

from billing.invoices.documents import emails, pdf, wording
from billing.invoices.models import Invoice, Statement
from larkspur.core import clock, documents
from larkspur.core.documents import archive, content
from larkspur.core.documents.content import Content
from larkspur.core.documents.models import Retailer
from larkspur.core.engine.halfhours import Days
from larkspur.core.outbox.documents import Attachment, MailKind
from larkspur.core.outbox.models import Mail
from larkspur.core.web import formats
from larkspur.core.web.downloads import download

KIND = "statement"
# Mail servers refuse very large emails, so a longer statement's documents go in several.
MOST_ATTACHED = 100


def words(statement: Statement, covered: Sequence[Invoice]) -> Content:
    customer, issued_on = statement.customer, statement.issued_at.astimezone(clock.zone()).date()
    included, due_on = f"{Retailer.current().tax_name} included", _due_on(statement)
    label, beneath = "In credit" if statement.total else "Amount due", "There is nothing to pay."
    if due_on:
        label, beneath = "Amount due", f"by {formats.day(due_on)}\n{included}"
    period = Days(min(d.first_day for d in covered), max(d.last_day for d in covered))
    facts = [
        ("Sites", formats.number(len({document.site_id for document in covered}))),
        ("Documents", formats.number(len(covered))),
        ("Period", wording.period(period)),
    ]
    total = "Total, in credit" if statement.total < 0 else "Total"
    amount = formats.money(abs(statement.total))
    return Content(
        str(statement),
        [
            content.amount(label, amount, beneath, facts),
            *([content.how_to_pay(_reference(statement))] if due_on else []),
            content.contacts(),
            content.heading("What this statement covers"),
            content.table(
                ["Document", "Site", "Period", "Amount"],
                map(_row, covered),
                widths=[5, 7, 8, 5],
                figures=[3],
                totals=[[total, "", "", amount]],
            ),
            content.small(
                "This statement is a summary, and not a tax invoice. Each invoice shows its "
                "charges and tax. Pay either the statement or its invoices, not both."
            ),
        ],
        to=[customer.name, *customer.address.splitlines()],
        reference=[f"Issued {formats.day(issued_on)}", f"Customer {customer.code}"],
    )


def _row(document: Invoice) -> list[str]:
    site = "\n".join([document.site.code, ", ".join(document.site.address.splitlines())]).strip()
    return [str(document), site, wording.period(document.days), formats.money(document.total)]


def _reference(statement: Statement) -> str:
    return f"{statement.customer.code}-S{statement.pk}"


def _due_on(statement: Statement) -> date | None:
    """Return the day on which its first invoice falls due, unless there is nothing to pay."""
    covered = Invoice.objects.filter(number__in=statement.numbers)
    earliest: date | None = covered.aggregate(day=Min("due_on"))["day"]
    return earliest if statement.total > 0 else None


def _in_brief(statement: Statement, tax_name: str) -> str:
    count, amount = len(statement.numbers), formats.money(abs(statement.total))
    outcome = f"leave you {amount} in credit" if statement.total < 0 else f"come to {amount}"
    return f"Your {count:,} electricity bills {outcome}, {tax_name} included."


def _file(statement_id: int) -> Attachment:
    return Attachment(f"statement-{statement_id}.pdf", archive.pdf(KIND, statement_id) or b"")


def as_download(statement: Statement) -> FileResponse:
    file = _file(statement.pk)
    return download(file.content, file.filename, documents.PDF)


def compose(statement: Statement) -> list[Mail]:
    """Write the statement's email, or several if it has more documents than one can carry."""
    customer, count = statement.customer, -(-len(statement.numbers) // MOST_ATTACHED)
    retailer, due_on = Retailer.current(), _due_on(statement)
    where = "attached" if count == 1 else f"attached to {count} emails"
    paragraphs = [
        f"Dear {customer.name},",
        f"{_in_brief(statement, retailer.tax_name)} They are {where}, with a statement of them.",
        *(
            [emails.how_to_pay(retailer, formats.day(due_on), _reference(statement))]
            if due_on
            else []
        ),
        emails.sign_off(retailer),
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
