"""What a site's page shows of its site-days."""

from datetime import date
from typing import Any

from billing.rating import queries
from billing.rating.models import Revision
from billing.rating.queries import explanation, totals
from billing.rating.web import charts
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import ALL_DAYS, day_number
from tariffs.models import Site

_DAYS_CHARTED = 366
_DAYS_LISTED = 7


def site_panel(site: Site, day: date | None = None) -> dict[str, Any]:
    """Return the context for `rating/_site.html`, with the half-hours of `day` or the latest."""
    found = totals.of_sites(ints([site.pk]), ALL_DAYS, snapshot=queries.latest_snapshot())
    unrated = queries.unrated_days().filter(site=site).count()
    return {"rating": {"unrated": unrated, **(_figures(site, found[0], day) if found else {})}}


def _figures(site: Site, found: totals.Totals, day: date | None) -> dict[str, Any]:
    revisions = found.revisions
    chosen = revisions.id[revisions.day == day_number(day)] if day else []
    shown = Revision.objects.get(pk=int(next(iter(chosen), revisions.id[-1])))
    latest = Revision.objects.filter(pk__in=revisions.id[-_DAYS_LISTED:].tolist())
    return {
        "totals": found,
        "daily": charts.daily(site, revisions[revisions.day > revisions.day[-1] - _DAYS_CHARTED]),
        "has_classes": bool(revisions.calendar_version.any()),
        "shown": shown,
        "half_hourly": charts.half_hourly(shown, explanation.of_revision(shown.pk)),
        "latest": latest.order_by("-day"),
    }
