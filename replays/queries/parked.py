"""The parked reads of a manifest's deliveries: which it may release, and which it leaves."""

from collections.abc import Sequence

import numpy as np
from django.db.models import Max, Min, Q, QuerySet

from billing.metering.models import Delivery, WaitingRead
from larkspur.core.engine.halfhours import Days
from replays import refusals, store


def of_deliveries(deliveries: Sequence[int]) -> QuerySet[WaitingRead]:
    return WaitingRead.objects.filter(delivery__in=deliveries, state=WaitingRead.State.PARKED)


def with_withdrawals(named: Sequence[int]) -> list[int]:
    """Return these deliveries with those that belong in the same manifest.

    A withdrawn delivery stands for its withdrawal. A file that was read again goes together with
    the withdrawal of its first reading.
    """
    withdrawal_of = dict(
        Delivery.objects.filter(withdraws__in=named).values_list("withdraws", "id")
    )
    ids = [withdrawal_of.get(each, each) for each in named]
    is_partner = Q(withdraws__read_again_as__in=ids) | Q(read_again_of__withdrawal__in=ids)
    partners = list(Delivery.objects.filter(is_partner).values_list("id", flat=True))
    waiting = of_deliveries(partners).values_list("delivery", flat=True).distinct()
    return list(dict.fromkeys([*ids, *sorted(waiting)]))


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
    parked = store.parked_reads(deliveries)
    left = ~np.isin(parked["id"], released_ids)
    if left.any() and not released_ids:
        raise refusals.NothingReleased
    return int(parked["half_hours"][left].sum())
