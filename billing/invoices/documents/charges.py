"""An invoice's charges in the customer's words, with their times, and what a correction changed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from billing.invoices.documents import wording
from billing.invoices.engine import differences
from billing.invoices.engine.bills import Bill, Charge, Line
from billing.invoices.models import Invoice
from billing.invoices.queries.ledger import load_versions
from larkspur.core.documents import content
from larkspur.core.documents.content import Part
from larkspur.core.documents.models import Retailer
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import Days
from larkspur.core.engine.units import plain, rounded, to_cents
from larkspur.core.web import formats
from tariffs.engine.usual_hours import Week, hours_of, when_in_words
from tariffs.models import PlanTerms

_A_WEEK = 7
_HEADER = ["Charge", "Quantity", "Price", "Amount"]
_WEIGHTED_DEMAND = (
    "Demand is your site's highest half-hour in a peak period, over all its meters, in kW and "
    "weighted by your plan's multiplier for that period. Its monthly price is shared out by days."
)


class Vocabulary:
    """What a batch of documents calls its tax, its plans and the times of their charges."""

    def __init__(self, documents: Sequence[Invoice]) -> None:
        earlier = (each.corrects for each in documents)
        bills = (each.bill for each in (*documents, *earlier) if each)
        cited = {line.plan_version for bill in bills for line in bill.lines if line.plan_version}
        terms = PlanTerms.history.filter(history_id__in=cited)
        self.tax_name = Retailer.current().tax_name
        self._names = dict(terms.values_list("history_id", "name"))
        self._versions = load_versions(ints(cited))
        self._times: dict[tuple[object, ...], str] = {}
        self._one_price = {
            number
            for number, version in self._versions.items()
            if len({vars(c).get("price") for c in version.charges if c.kind == Charge.ENERGY}) == 1
        }

    def plan_of(self, line: Line) -> str:
        return self._names.get(line.plan_version) or line.plan or ""

    def has_one_price(self, line: Line) -> bool:
        """Say whether the line's plan charges the same for energy at all times."""
        return line.plan_version in self._one_price

    def times(self, line: Line, week: Week) -> str:
        """Return when a charge applies. A rate class is given as its usual hours in the period."""
        if (key := (line.plan_version, line.key, line.rate_class, week)) not in self._times:
            text = self._when(line, week)
            self._times[key] = text[:1].upper() + text[1:]
        return self._times[key]

    def _when(self, line: Line, week: Week) -> str:
        if line.rate_class is not None:
            return hours_of(week, [line.rate_class])
        charges = self._versions[line.plan_version or 0].charges
        if not (line.key and (when := vars(charges[line.key]).get("when"))):
            return ""
        return when_in_words(when, week)


def tables(document: Invoice, words: Vocabulary, week: Week) -> Iterator[Part]:
    """Yield a table for each price period, one for any other lines, and the totals."""
    bill = document.bill
    for days, lines in _worth_showing(bill, words):
        rows = [_row(line, words, week) for line in lines]
        yield content.heading(f"{words.plan_of(lines[0])}, {period(days)}")
        yield content.table(_HEADER, rows, widths=[32, 21, 29, 18], figures=[1, 2, 3])
    if others := [line for line in bill.lines if not line.plan]:
        yield content.heading("Other charges and credits")
        rows = [[_named(x, [period(x.days)], words), formats.money(x.amount)] for x in others]
        yield content.table(["", ""], rows, widths=[4, 1], figures=[1])
    sums = [
        (f"Before {words.tax_name}", formats.money(document.subtotal)),
        (tax(bill, words.tax_name), formats.money(document.tax)),
    ]
    in_credit = "Total credited" if document.is_credit_note else "Total, in credit"
    label = in_credit if document.total < 0 else "Total"
    yield content.totals([*sums, (label, formats.money(abs(document.total)))])
    if any(line.kind == Charge.DEMAND and line.amount and not line.key for line in bill.lines):
        yield content.small(_WEIGHTED_DEMAND)


def changes(document: Invoice, why: Sequence[str], words: Vocabulary) -> Iterator[Part]:
    """Yield what differs from the invoice before. Another customer's invoice is never shown."""
    if not (earlier := document.corrects):
        return
    before, after = (_as_shown(each.bill, words) for each in (earlier, document))
    rows = [
        [
            f"{change.line.description}\n{period(change.line.days)}",
            *map(_in_brief, (change.before, change.after)),
            _signed(change.difference),
        ]
        for change in differences.between(before, after)
    ]
    if earlier.tax != document.tax:
        taxes = map(formats.money, (earlier.tax, document.tax))
        rows.append([words.tax_name, *taxes, _signed(document.tax - earlier.tax)])
    totals = map(formats.money, (earlier.total, document.total))
    table = content.table(
        ["Charge", "Was", "Now", "Difference"],
        rows,
        widths=[25, 27, 27, 21],
        figures=[1, 2, 3],
        totals=[["Whole invoice", *totals, _signed(document.total - earlier.total)]],
    )
    heading = content.heading(f"What differs from invoice {earlier.number}")
    yield content.together([heading, content.text(" ".join(why)), table])


@lru_cache(maxsize=1024)
def period(days: Days) -> str:
    return wording.period(days)


def tax(bill: Bill, name: str) -> str:
    rates = sorted({line.tax_rate for line in bill.lines if line.tax_rate})
    at = " and ".join(f"{plain(rate * 100):f}%" for rate in rates)
    return f"{name} at {at}" if at else name


def _as_shown(bill: Bill, words: Vocabulary) -> Bill:
    charged = (line for _, lines in _worth_showing(bill, words) for line in lines)
    return Bill((*charged, *(line for line in bill.lines if not line.plan)))


def _worth_showing(bill: Bill, words: Vocabulary) -> Iterator[tuple[Days, list[Line]]]:
    """Yield each price period's lines, without those that are zero, except for free energy."""
    for days, numbered in bill.by_price_period:
        lines = [x for _, x in numbered if x.amount or (x.quantity and x.kind == Charge.ENERGY)]
        by_class = [line for line in lines if line.rate_class is not None]
        is_one_class = len(by_class) == 1 and len(days) >= _A_WEEK
        if by_class and (is_one_class or words.has_one_price(by_class[0])):
            lines = [_as_one(by_class), *(line for line in lines if line.rate_class is None)]
        if lines:
            yield days, lines


def _as_one(by_class: list[Line]) -> Line:
    """Return a flat plan's energy as one line, though it was priced in each rate class."""
    quantity = sum((line.quantity or Decimal() for line in by_class), Decimal())
    amount = sum((line.amount for line in by_class), Decimal())
    is_exact = to_cents(quantity * (by_class[0].price or 0)) == amount
    return replace(
        by_class[0],
        quantity=quantity,
        amount=amount,
        rate_class=None,
        name="Electricity used",
        working=None if is_exact else "Each time of day is rounded to the cent.",
    )


def _row(line: Line, words: Vocabulary, week: Week) -> list[str]:
    remark = "" if line.kind == Charge.PERCENTAGE else wording.remark(line)
    price = wording.price(line)
    if line.series:
        remark = "Each half-hour has its own market price."
        price = f"{formats.money(_price(line))} per kWh\non average"
    name = _named(line, [words.times(line, week), remark], words)
    return [name, _quantity(line), price, formats.money(line.amount)]


def _named(line: Line, remarks: list[str], words: Vocabulary) -> str:
    untaxed = f"No {words.tax_name}" if line.tax_rate == 0 else ""
    return "\n".join(filter(None, [line.description, *remarks, untaxed]))


def _quantity(line: Line) -> str:
    if line.quantity is None or line.unit not in ("kWh", "kW", "months", "years"):
        return wording.quantity(line)
    unit = line.unit.removesuffix("s") if abs(line.quantity) == 1 else line.unit
    figure = f"{rounded(line.quantity, 3):,f}".rstrip("0").rstrip(".")
    return f"{figure}\N{NO-BREAK SPACE}{unit}"


def _price(line: Line) -> Decimal | None:
    """An average of market prices has more places than anyone wants to read."""
    return rounded(line.price, 4) if line.series and line.price else line.price


def _in_brief(line: Line | None) -> str:
    if line is None or not (quantity := _quantity(line)) or line.kind == Charge.PERCENTAGE:
        return formats.money(line.amount if line else None)
    return f"{formats.money(line.amount)}\n{quantity} at {formats.money(_price(line))}"


def _signed(amount: Decimal) -> str:
    return ("+" if amount > 0 else "") + formats.money(amount)
