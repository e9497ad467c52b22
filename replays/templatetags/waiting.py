"""What else waits to change a manifest's site-days."""

from django import template

from replays import queries

register = template.Library()
register.simple_tag(queries.waiting_beside)
