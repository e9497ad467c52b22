"""The wording of invoices, as filters."""

from decimal import Decimal

from django import template

from billing.invoices.documents import wording
from billing.invoices.engine.bills import Line
from billing.invoices.models import Invoice
from larkspur.core.web import markup

register = template.Library()

for _filter in (
    wording.in_brief,
    wording.per,
    wording.period,
    wording.price,
    wording.quantity,
    wording.remark,
    wording.tax,
):
    register.filter(_filter)


@register.filter
def tax_difference(later: Invoice, earlier: Invoice) -> Decimal:
    return Decimal(later.tax - earlier.tax)


@register.filter
def shown_quantity(line: Line) -> str:
    """Return a line's quantity for a page, which can show the exact figure on demand."""
    if line.unit not in ("kWh", "kW"):
        return wording.quantity(line)
    return markup.figure(line.quantity, line.unit)
