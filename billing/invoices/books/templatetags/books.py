from django import template

from billing.invoices.books import queries

register = template.Library()
register.simple_tag(queries.closed_months_in)
