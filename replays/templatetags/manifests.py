"""Wording that the pages of manifests share."""

from django import template
from django.utils.html import strip_tags

from larkspur.core.engine.wording import counted, listed
from larkspur.core.models import User
from larkspur.core.web import formats
from replays.operations.manifests import MAY_DECIDE
from replays.queries.summaries import PreviewSummary

register = template.Library()
register.filter(counted)
register.filter(listed)


@register.filter(is_safe=True)
def signed(figure: str) -> str:
    """Return a formatted figure as a change, with a plus sign on a rise."""
    text = strip_tags(figure)
    rises = not text.startswith("-") and any(digit in text for digit in "123456789")
    return f"+{figure}" if rises else figure


@register.filter
def days_away(count: int) -> str:
    return {0: "today", 1: "tomorrow"}.get(count, f"in {count} days")


@register.filter
def may_decide(user: User) -> bool:
    return user.has_role(*MAY_DECIDE)


@register.filter
def invoice_note(outcome: PreviewSummary) -> str:
    first, lost = outcome.totals["first_invoices"], outcome.totals["written_off"]
    waiting = outcome.waiting_rebills
    parts = {
        "replaced": outcome.totals["invoices"] - first - waiting,
        "waiting to be replaced": waiting,
        "issued for the first time": first,
    }
    note = ", ".join(f"{counted(n, 'invoice')} {fate}" for fate, n in parts.items() if n)
    return f"{note}; {formats.money(lost)} written off" if lost else note


@register.filter
def market_note(outcome: PreviewSummary) -> str:
    lines = outcome.totals["unreconciled_lines"]
    parts = {"unreconciled line": lines, "revision": outcome.totals["positions"] - lines}
    return ", ".join(counted(count, noun) for noun, count in parts.items() if count)


@register.filter
def crossing_note(outcome: PreviewSummary) -> str:
    preview = outcome.preview
    parts = {"above": len(preview.crossing_up), "back below": len(preview.crossing_down)}
    return ", ".join(f"{count:,} {side}" for side, count in parts.items() if count)


@register.filter
def notice_note(outcome: PreviewSummary) -> str:
    return f"{outcome.totals['retractions'] or 'none'} to be retracted"
