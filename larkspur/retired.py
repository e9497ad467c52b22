from collections.abc import Collection

from django.db.models import Count, Q, Sum

from billing.rating.queries import latest_snapshot, site_days
from billing.rating.store import stored_days
from larkspur.core.engine.halfhours import Days
from tariffs.models import Site


def before_close(days: Days, sites: Collection[Site]) -> dict[str, int]:
    """Count the site-days that have figures so far."""
    found = site_days(snapshot=latest_snapshot(), days=days)
    found = found.filter(site__in=sites, day__in=stored_days(days)) if sites else found
    return found.aggregate(
        already_closed=Count("id", filter=Q(closed=True)),
        still_open=Count("id", filter=Q(closed=False)),
        incomplete=Count("id", filter=Q(missing_intervals__gt=0)),
        missing=Sum("missing_intervals", default=0),
    )


# Forms for reference data show what a change will touch, which only the rating layer knows.
TOUCH_REPORTER = "billing.rating.queries.change_impact.report"
