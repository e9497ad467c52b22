"""Filters and tags that every template has, without `load`."""

from dataclasses import asdict
from decimal import Decimal
from typing import Any
from urllib.parse import unquote
from uuid import uuid4

from django import template
from django.db.models import Model
from django.urls import resolve, reverse
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from larkspur.core import activity
from larkspur.core.engine import units
from larkspur.core.engine.wording import with_written_days as rewrite_days
from larkspur.core.models import Job
from larkspur.core.models.records import subject_key
from larkspur.core.models.users import name_of
from larkspur.core.roles import name_roles
from larkspur.core.web import formats, markup
from larkspur.core.web.charts import Chart
from larkspur.core.web.help import explained

register = template.Library()
_RECENT_ENTRIES = 10

for _filter in (
    formats.number,
    formats.money,
    formats.day,
    formats.weekday,
    formats.month,
    formats.days,
    formats.instant,
    formats.time_of_day,
    formats.words,
    formats.role_names,
    markup.badge,
    name_of,
    explained,
):
    register.filter(_filter)
register.simple_tag(markup.icon)


@register.filter
def with_written_days(sentence: object) -> str:
    text = str(sentence)
    return SafeString(rewrite_days(text)) if isinstance(text, SafeString) else rewrite_days(text)


@register.filter
def kwh(value: formats.Figure, places: int | None = None) -> str:
    return markup.figure(value, "kWh", places)


@register.filter
def kw(value: formats.Figure, places: int | None = None) -> str:
    return markup.figure(value, "kW", places)


@register.filter
def figure(value: formats.Figure, places: int | None = None) -> str:
    return markup.figure(value, places=places)


@register.filter
def change(value: formats.Figure, unit: str = "") -> str:
    return markup.figure(value, unit, signed=True)


@register.filter
def money_change(value: formats.Figure) -> str:
    return ("+" if value and Decimal(value) > 0 else "") + formats.money(value)


@register.filter
def micro_kwh(energy_micro_kwh: int | None, places: int | None = None) -> str:
    return kwh(None if energy_micro_kwh is None else units.kwh(energy_micro_kwh), places)


@register.filter
def pico_kw(power_pico_kw: int | None, places: int | None = None) -> str:
    return kw(None if power_pico_kw is None else units.kw(power_pico_kw), places)


@register.inclusion_tag("kit/action.html", takes_context=True)
def action(
    context: template.Context,
    url_name: str,
    *args: Any,
    label: str = "",
    icon: str = "",
    style: str = "",
    method: str = "link",
    **query: Any,
) -> dict[str, Any]:
    """Draw a button for a form page. Its label and roles are the page's own, unless told otherwise.

    `method` is "link", "post" (acts at once) or "selection" (sends the ticked rows).
    """
    url = reverse(url_name, args=args)
    page = resolve(unquote(url)).func.view_class  # type: ignore[attr-defined]
    roles = getattr(page, "roles", ())
    allowed = not roles or context["request"].user.has_role(*roles)
    return {
        "url": f"{url}?{urlencode(query, doseq=True)}" if query else url,
        "label": label or (page.button if "{" in page.title else page.title),
        "symbol": icon,
        "style": style,
        "method": method,
        "needs": "" if allowed else name_roles(roles),
        "csrf_token": context.get("csrf_token"),
    }


@register.inclusion_tag("kit/job_progress.html", takes_context=True)
def job_progress(context: template.Context, job: Job) -> dict[str, Any]:
    """A job that has failed shows its cause, and the button that retries it."""
    return {"job": job, "request": context["request"]}


@register.inclusion_tag("kit/activity.html")
def activity_of(subject: Model) -> dict[str, Any]:
    entries = list(activity.about(subject)[: _RECENT_ENTRIES + 1])
    return {
        "entries": entries[:_RECENT_ENTRIES],
        "more": len(entries) > _RECENT_ENTRIES,
        "subject": subject_key(subject),
    }


@register.inclusion_tag("kit/chart.html")
def chart(drawn: Chart) -> dict[str, Any]:
    return {"chart": drawn, "data": asdict(drawn), "id": f"chart-{uuid4().hex}"}


@register.simple_tag(takes_context=True)
def sorted_by(context: template.Context, table: Any, column: Any) -> str:
    """Return this page's query, sorted by the column and back on the first page."""
    query = context["request"].GET.copy()
    query[table.prefixed_order_by_field] = column.order_by_alias.next
    query.pop("page", None)
    return f"?{query.urlencode()}"
