"""The wording of invoices, as filters."""

from django import template

from billing.invoices.documents import wording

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
