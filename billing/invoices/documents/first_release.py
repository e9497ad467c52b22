"""What the documents of release 1.0.0 said. It stored only their figures, so this never changes."""

from collections.abc import Iterator, Sequence

from billing.invoices.documents import wording
from billing.invoices.engine import differences
from billing.invoices.engine.bills import Charge, Line
from billing.invoices.models import Invoice
from billing.invoices.queries import reasons
from larkspur.core import clock
from larkspur.core.documents import content
from larkspur.core.documents.content import Content, Part
from larkspur.core.engine.halfhours import Days
from larkspur.core.web import formats

_DEMAND = (
    "Demand is your site's highest half-hour in a peak period, over all its meters, in kW and "
    "weighted by your plan's multiplier for that period. Its monthly price is shared out by days."
)


def contents(issued: Sequence[Invoice]) -> dict[int, Content]:
    return {
        document.number: Content(
            f"{wording.name(document)} {document.number}",
            _body(document, why),
            to=[document.recipient_name, *document.recipient_address.splitlines()],
            reference=[
                f"Issued {formats.day(document.issued_at.astimezone(clock.zone()).date())}",
                f"Customer {document.customer.code}",
            ],
        )
        for document, why in zip(issued, reasons.as_first_release(issued), strict=True)
    }


def _body(document: Invoice, why: list[str]) -> list[Part]:
    return [
        *_summary(document),
        *_charges(document),
        *_changes(document, why),
        *([] if document.bill.covers else [content.small(_DEMAND)]),
    ]


def _summary(document: Invoice) -> Iterator[Part]:
    yield content.facts(
        [
            ("Electricity for", f"Site {document.site}"),
            ("Period", wording.period(Days(document.first_day, document.last_day))),
            ("Total, tax included", formats.money(document.total)),
        ]
    )
    yield from map(content.note, wording.notes(document))


def _charges(document: Invoice) -> Iterator[Part]:
    bill = document.bill
    for days, numbered in bill.by_price_period:
        lines = [line for _, line in numbered]
        yield content.heading(f"{wording.period(days)}, on plan {lines[0].plan}")
        header = ["Charge", "Quantity", "Price", "Amount"]
        yield content.table(header, map(_row, lines), widths=[8, 4, 6, 4], figures=[1, 2, 3])
    written_off = [line for line in bill.lines if line.kind == Charge.WRITE_OFF]
    rows = [
        *((line.description, formats.money(line.amount)) for line in written_off),
        ("Before tax", formats.money(document.subtotal)),
        (wording.tax(bill), formats.money(document.tax)),
    ]
    total = [("Total", formats.money(document.total))]
    yield content.table(["", ""], rows, widths=[18, 4], figures=[1], totals=total)


def _row(line: Line) -> list[str]:
    name = "\n".join(filter(None, [line.description, wording.remark(line)]))
    return [name, wording.quantity(line), wording.price(line), formats.money(line.amount)]


def _changes(document: Invoice, why: list[str]) -> Iterator[Part]:
    """Show what differs from the invoice before. Another customer's invoice is never shown."""
    if not (earlier := document.corrects):
        return
    yield content.heading(f"What differs from invoice {earlier.number}")
    yield content.text(" ".join(why))
    rows = [
        [
            change.line.description,
            *(wording.in_brief(line) for line in (change.before, change.after)),
            formats.money(change.difference),
        ]
        for change in differences.between(earlier.bill, document.bill)
    ]
    totals = (earlier.total, document.total, document.total - earlier.total)
    yield content.table(
        ["Charge", "Was", "Now", "Difference"],
        rows,
        widths=[6, 6, 6, 4],
        figures=[1, 2, 3],
        totals=[["Total, tax included", *map(formats.money, totals)]],
    )
