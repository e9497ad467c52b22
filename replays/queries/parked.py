"""The parked reads of a manifest's deliveries: which it may release, and which it leaves."""

from collections.abc import Sequence

import numpy as np
from django.db.models import Max, Min, QuerySet

from billing.metering.models import Delivery, WaitingRead
from larkspur.core.engine.halfhours import Days, Ints
from larkspur.core.store.arrays import fetch, number_sql
from replays import refusals


def of_deliveries(deliveries: Sequence[int]) -> QuerySet[WaitingRead]:
    return WaitingRead.objects.filter(delivery__in=deliveries, state=WaitingRead.State.PARKED)


def columns(deliveries: Sequence[int]) -> dict[str, Ints]:
    """Return the `id`, `meter`, `day` and `half_hours` of each parked read."""
    source = f"""metering_waitingread
        WHERE delivery_id = ANY(%(deliveries)s::bigint[]) AND state = {WaitingRead.State.PARKED}"""
    numbers = {
        "id": "id",
        "meter": "meter_point_id",
        "day": number_sql("day"),
        "half_hours": "half_hours",
    }
    return fetch(source, {"deliveries": list(deliveries)}, numbers)


def require_sign_offs(deliveries: Sequence[int]) -> None:
    if unsigned := Delivery.objects.filter(id__in=deliveries, sign_off=None).order_by("id").first():
        raise refusals.NoSignOff(delivery=unsigned.pk)


def require_some_on(days: Days, deliveries: Sequence[int]) -> None:
    """Refuse days that miss all that these deliveries have parked."""
    parked = of_deliveries(deliveries)
    span = parked.aggregate(first=Min("day"), last=Max("day"))
    if span["first"] and not parked.filter(day__range=(days.first, days.last)).exists():
        raise refusals.DaysMissDelivery(parked=Days(**span))


def half_hours_left(deliveries: Sequence[int], released_ids: Sequence[int]) -> int:
    """Count what stays parked after a release, and refuse one that would leave everything."""
    parked = columns(deliveries)
    left = ~np.isin(parked["id"], released_ids)
    if left.any() and not released_ids:
        raise refusals.NothingReleased
    return int(parked["half_hours"][left].sum())
