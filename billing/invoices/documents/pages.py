"""What an invoice or credit note says.

The first page has what is needed to pay and to get help. The charges and the usage follow.
"""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import lru_cache

from billing.invoices.documents import charges
from billing.invoices.documents.charges import Vocabulary
from billing.invoices.models import Invoice
from billing.invoices.queries import particulars, reasons
from billing.invoices.queries.particulars import Particulars
from billing.rating.engine.revisions import Revisions
from larkspur.core import clock
from larkspur.core.documents import content
from larkspur.core.documents.content import Content, Part
from larkspur.core.engine.halfhours import day_of
from larkspur.core.engine.units import MICRO, to_cents
from larkspur.core.engine.wording import counted, listed
from larkspur.core.web import formats

# This holds the place of the part that quotes the document's number, which is taken last.
_HOW_TO_PAY = content.how_to_pay("")
_MOST_CHART_LABELS = 10


def bodies(issued: Sequence[Invoice], site_days: Revisions | None = None) -> list[list[Part]]:
    """Word all of each document that needs no number. Pass the days billed if they are at hand."""
    words = Vocabulary(issued)
    facts = zip(issued, particulars.of(issued, site_days), reasons.of(issued), strict=True)
    return [list(_body(document, found, why, words)) for document, found, why in facts]


def contents(issued: Sequence[Invoice], worded: Sequence[list[Part]]) -> dict[int, Content]:
    """Put each document's title, address and reference on its body, and return them by number."""
    return {
        document.number: Content(
            title(document),
            [
                content.how_to_pay(reference(document)) if part is _HOW_TO_PAY else part
                for part in body
            ],
            to=[document.recipient_name, *document.recipient_address.splitlines()],
            reference=[
                f"Issued {formats.day(issued_on(document))}",
                f"Customer {document.customer.code}",
                f"Site {document.site}",
            ],
        )
        for document, body in zip(issued, worded, strict=True)
    }


def title(document: Invoice) -> str:
    return f"{'Credit note' if document.is_credit_note else 'Tax invoice'} {document.number}"


def issued_on(document: Invoice) -> date:
    return document.issued_at.astimezone(clock.zone()).date()


def reference(document: Invoice) -> str:
    """Return what the customer quotes with a payment."""
    return f"{document.customer.code}-{document.number}"


def net_change(earlier: Invoice, later: Invoice) -> str:
    """Return what a correction comes to, as "4.73 AUD more" or "the same amount"."""
    if not (difference := later.total - earlier.total):
        return "the same amount"
    return f"{formats.money(abs(difference))} {'more' if difference > 0 else 'less'}"


def notes(document: Invoice, why: Sequence[str] = (), estimated: str = "") -> Iterator[str]:
    """Yield what the customer must be told besides the figures, a correction first."""
    if document.is_credit_note:
        yield " ".join([f"This cancels invoice {document.replaces_id} in full.", *why])
        return
    if earlier := document.corrects:
        yield _correction(earlier, document, why)
    if document.final:
        yield "This is your final invoice for this address."
    if document.estimated:
        yield (
            f"We estimated some of your readings{estimated and f', for {estimated}'}. "
            "If actual readings replace them, we will send a corrected invoice."
        )
    if document.written_off:
        amount = formats.money(document.written_off)
        yield f"We undercharged you by {amount} too long ago to bill it, and wrote it off."


def _correction(earlier: Invoice, later: Invoice, why: Sequence[str]) -> str:
    compared = "as" if earlier.total == later.total else "than"
    sentences = [
        f"Your corrected bill is {net_change(earlier, later)} {compared} invoice {earlier.number}.",
        *why,
        f"Invoice {earlier.number} is credited in full, and this one replaces it.",
        "Anything that you paid on it counts towards this one." if earlier.total > 0 else "",
    ]
    return " ".join(filter(None, sentences))


def _body(
    document: Invoice, found: Particulars, why: list[str], words: Vocabulary
) -> Iterator[Part]:
    runs = [charges.period(run) for run in found.estimated_days]
    yield _amount(document, found, words)
    yield from map(content.note, notes(document, why, listed(runs, 3)))
    if document.total > 0 and not document.is_credit_note:
        yield _HOW_TO_PAY
    if not found.day_count:
        yield from charges.tables(document, words, found.week)
        yield content.contacts()
        return
    yield from _better_offer(found, words)
    yield from (content.contacts(), content.new_page(), content.title("Understand your bill"))
    yield from charges.changes(document, why, words)
    yield from charges.tables(document, words, found.week)
    yield content.together([*_usage(document, found, runs), content.message()])


def _amount(document: Invoice, found: Particulars, words: Vocabulary) -> Part:
    plan = next((words.plan_of(x) for x in reversed(document.bill.lines) if x.plan), "")
    facts = {
        "Supply address": document.site.address,
        "Meters" if len(found.meters) > 1 else "Meter": listed(found.meters, 8),
        "Period": "" if document.adjustments_only else charges.period(document.days),
        "Plan": plan,
    }
    included = f"{words.tax_name} included"
    if document.is_credit_note:
        label, beneath = "Credited" if document.total <= 0 else "Credit taken back", included
    elif document.total > 0:
        label, beneath = "Amount due", f"by {formats.day(document.due_on)}\n{included}"
    else:
        label, beneath = "In credit" if document.total else "Amount due", "There is nothing to pay."
    shown = [(name, fact) for name, fact in facts.items() if fact] or [("Site", document.site.code)]
    return content.amount(label, formats.money(abs(document.total)), beneath, shown)


def _better_offer(found: Particulars, words: Vocabulary) -> Iterator[Part]:
    if found.saving is None:
        return
    yield content.heading("Could you save money on another plan?")
    if found.saving:
        yield content.text(
            f"Yes. On our {found.cheaper_plan} plan, this period would have cost you "
            f"{formats.money(found.saving)} less, {words.tax_name} included. "
            "Contact us to change your plan."
        )
    else:
        yield content.text("No. None of the plans that we offer would have cost less this period.")


def _usage(document: Invoice, found: Particulars, estimated: list[str]) -> Iterator[Part]:
    count, bill = found.day_count, document.bill
    has_only_charges = len(bill.charges) == len(bill.lines)
    cost = document.total if has_only_charges else bill.before_write_off().total
    daily_cost = to_cents(Decimal(cost) / count)
    figures = [("Average use a day", _kwh(found.import_micro_kwh / count))]
    if (last_year := found.last_year_micro_kwh) is not None:
        figures.append(("Same time last year", _kwh(last_year)))
    if found.export_micro_kwh:
        figures.append(("Exported a day", _kwh(found.export_micro_kwh / count)))
    what = "credit" if daily_cost < 0 else "cost"
    figures.append((f"Average {what} a day", formats.money(abs(daily_cost))))
    yield content.heading(f"Your usage over {counted(count, 'day')}")
    yield content.figures(figures)
    yield content.usage_chart(
        _labels(found.day_numbers),
        found.daily_kwh,
        found.estimated,
        None if last_year is None else round(last_year / MICRO, 2),
    )
    if estimated:
        days = listed(estimated, len(estimated))
        yield content.small(f"Some or all readings are estimated for {days}.")


def _kwh(micro_kwh: float) -> str:
    return f"{micro_kwh / MICRO:,.1f}\N{NO-BREAK SPACE}kWh"


@lru_cache(maxsize=256)
def _labels(day_numbers: tuple[int, ...]) -> dict[int, str]:
    """Return the chart's labels by position: one each week, or more if there are few days."""
    count = len(day_numbers)
    every = next((n for n in (1, 2, 7, 14) if count <= n * _MOST_CHART_LABELS), 28)
    days = {position: day_of(day_numbers[position]) for position in range(0, count, every)}
    return {position: f"{day.day} {day:%b}" for position, day in days.items()}
