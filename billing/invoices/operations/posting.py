"""Invoices and credit notes that go by post."""

from collections.abc import Iterable, Sequence
from datetime import date

from django.db import transaction
from django.db.models import BigIntegerField, Exists, Func, OuterRef, Q, QuerySet

from billing.invoices.documents import pdf, statements
from billing.invoices.documents.emails import KIND, credit_notes_sent_with, since_credited
from billing.invoices.models import Invoice, Statement
from larkspur.core import activity, clock
from larkspur.core.documents import archive, content
from larkspur.core.engine.wording import counted, listed
from larkspur.core.models import User
from larkspur.core.outbox import operations as outbox
from larkspur.core.outbox.models import ADDRESS_REMOVED, Mail, Posting
from larkspur.core.outbox.operations import letters
from larkspur.core.refusals import NotFound
from larkspur.core.roles import Role, require_role

_EMAILS = Mail.objects.filter(kind=KIND.name)


def to_post() -> QuerySet[Invoice]:
    """Return the documents that have not been posted, and that no email has taken or will take."""
    failed = Q(state__in=Mail.STOPPED) | Q(state=Mail.State.WITHDRAWN, cause=ADDRESS_REMOVED)
    no_address = Invoice.objects.filter(recipient_email="").values("number")
    unsent = Mail.objects.filter(failed, kind=statements.KIND).values("about_id")
    covered = Func("numbers", function="unnest", output_field=BigIntegerField())
    unstated = Statement.objects.filter(pk__in=unsent).values_list(covered)
    going = _EMAILS.filter(state__in=[Mail.State.QUEUED, Mail.State.ACCEPTED])
    not_emailed = _EMAILS.filter(failed).values("about_id")
    with_them = credit_notes_sent_with(not_emailed.exclude(about_id__in=going.values("about_id")))
    return Invoice.objects.filter(
        ~Exists(Posting.objects.filter(kind=KIND.name, about_id=OuterRef("number"))),
        ~Exists(going.filter(about_id=OuterRef("number"))),
        number__in=no_address.union(not_emailed, unstated, with_them.values("number")),
    ).select_related("customer")


def posted_on(document: Invoice) -> date | None:
    posting = Posting.objects.filter(kind=KIND.name, about_id=document.number).first()
    return posting.posted_on if posting else None


@transaction.atomic
def mark_posted(*, numbers: Iterable[int], posted_on: date | None = None, by: User | None) -> int:
    """Record documents as posted, by default today, and count those that were waiting for it."""
    require_role(by, Role.BILLING_OPS)
    wanted, day = set(numbers), posted_on or clock.today()
    issued = dict(Invoice.objects.filter(number__in=wanted).values_list("number", "issued_at"))
    if unknown := wanted - issued.keys():
        raise NotFound(what=f"invoice {listed(sorted(unknown))}")
    if not (waiting := list(to_post().filter(number__in=wanted).values_list("number", flat=True))):
        return 0
    newest = max(issued[number] for number in waiting)
    letters.require_possible(day, earliest=newest.astimezone(clock.zone()).date())
    emails = _EMAILS.filter(about_id__in=waiting).values_list("pk", flat=True)
    outbox.withdraw(emails, "It was posted as a letter.")
    Posting.objects.bulk_create(
        (Posting(kind=KIND.name, about_id=n, posted_on=day, recorded_by=by) for n in waiting),
        batch_size=2000,
        ignore_conflicts=True,
    )
    text = f"marked {counted(len(waiting), 'invoice')} as posted on {day}"
    activity.log("invoices.posted", text, by=by)
    return len(waiting)


def _draw(document: Invoice, by: User | None) -> list[bytes]:
    """An issued document never changes, so a new address or a credit goes on a cover sheet."""
    customer = document.customer
    note = Invoice.objects.filter(kind=Invoice.Kind.CREDIT_NOTE, replaces=document).first()
    if customer.address == document.recipient_address and not note:
        return [pdf.render(document)]
    said = since_credited(document, note) if note else f"{document} is enclosed."
    cover = content.Content(
        "Your electricity account", [content.text(said)], [customer.name, customer.address]
    )
    return [archive.draw(cover), pdf.render(document)]


def _post(documents: Sequence[Invoice], day: date, by: User | None) -> list[str]:
    mark_posted(numbers=[document.number for document in documents], posted_on=day, by=by)
    return []


LETTER = letters.LetterKind(
    KIND.name, "/invoices/?by_post=true", "customer__address", to_post, _draw, _post
)
