from typing import Any

from django import template
from django.db.models import Count, Max, Min

from billing.metering.models import Delivery
from billing.rating import queries
from billing.rating.engine.rater import Obstacle

register = template.Library()


@register.simple_tag
def unrated_causes(delivery: Delivery) -> list[dict[str, Any]]:
    """Return each cause that now keeps a delivery's site-days from being rated, with its days."""
    unrated = queries.of_delivery(queries.unrated_days(), delivery.pk)
    causes = unrated.order_by("obstacle").values("obstacle")
    totals = causes.annotate(count=Count("id"), first_day=Min("day"), last_day=Max("day"))
    return [{**row, "cause": Obstacle(row["obstacle"]).cause} for row in totals]
