"""An invoice or credit note as the customer gets it."""

from collections.abc import Iterator
from itertools import groupby

from django.http import FileResponse

from billing.invoices import differences, explaining, wording
from billing.invoices.bills import Charge, Line
from billing.invoices.models import Invoice
from larkspur.core import clock, documents
from larkspur.core.documents import Block
from larkspur.core.halfhours import Days
from larkspur.core.web import formats
from larkspur.core.web.downloads import download

_DEMAND = (
    "Demand is your site's highest half-hour in a peak period, over all its meters, in kW and "
    "weighted by your plan's multiplier for that period. Its monthly price is shared out by days."
)


def filename(document: Invoice) -> str:
    return f"{document.kind.replace('_', '-')}-{document.number}.pdf"


def as_download(document: Invoice) -> FileResponse:
    return download(render(document), filename(document), documents.PDF)


def render(document: Invoice) -> bytes:
    issued_on = document.issued_at.astimezone(clock.zone()).date()
    return documents.render(
        f"{wording.name(document)} {document.number}",
        [*_summary(document), *_charges(document), *_changes(document), documents.small(_DEMAND)],
        to=[document.recipient_name, *document.recipient_address.splitlines()],
        reference=[f"Issued {formats.day(issued_on)}", f"Customer {document.customer.code}"],
    )


def _summary(document: Invoice) -> Iterator[Block]:
    yield documents.facts(
        [
            ("Electricity for", f"Site {document.site}"),
            ("Period", wording.period(Days(document.first_day, document.last_day))),
            ("Total, tax included", formats.money(document.total)),
        ]
    )
    yield from map(documents.note, wording.notes(document))


def _charges(document: Invoice) -> Iterator[Block]:
    bill = document.bill
    for days, stretch in groupby(bill.charges, lambda line: line.days):
        lines = list(stretch)
        yield documents.heading(f"{wording.period(days)}, on plan {lines[0].plan}")
        header = ["Charge", "Quantity", "Price", "Amount"]
        yield documents.table(header, map(_row, lines), widths=[8, 4, 6, 4], figures=[1, 2, 3])
    written_off = [line for line in bill.lines if line.kind == Charge.WRITE_OFF]
    rows = [
        *((line.description, formats.money(line.amount)) for line in written_off),
        ("Before tax", formats.money(document.subtotal)),
        (wording.tax(bill), formats.money(document.tax)),
    ]
    total = [("Total", formats.money(document.total))]
    yield documents.table(["", ""], rows, widths=[18, 4], figures=[1], totals=total)


def _row(line: Line) -> list[str]:
    name = "\n".join(filter(None, [line.description, wording.remark(line)]))
    return [name, wording.quantity(line), wording.price(line), formats.money(line.amount)]


def _changes(document: Invoice) -> Iterator[Block]:
    """Another customer's invoice is never shown."""
    earlier = document.replaces
    if document.is_credit_note or not earlier or earlier.customer_id != document.customer_id:
        return
    yield documents.heading(f"What differs from invoice {earlier.number}")
    yield documents.text(" ".join(explaining.reasons(earlier, document)))
    rows = [
        [
            change.line.description,
            *(wording.in_brief(line) for line in (change.before, change.after)),
            formats.money(change.difference),
        ]
        for change in differences.between(earlier.bill, document.bill)
    ]
    totals = (earlier.total, document.total, document.total - earlier.total)
    yield documents.table(
        ["Charge", "Was", "Now", "Difference"],
        rows,
        widths=[6, 6, 6, 4],
        figures=[1, 2, 3],
        totals=[["Total, tax included", *map(formats.money, totals)]],
    )
