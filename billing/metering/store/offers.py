"""Setting a delivery's reads beside all that has been said about their days.

Comparing with the stored value is enough while deliveries are taken in order of arrival. Out of
order it is not, since three values can beat each other in a circle: a version, a file without
update times, and an older version. Such days are merged again from their statements.
"""

from dataclasses import replace

import numpy as np

from billing.metering.engine.merging import Offer, Statements, differ, order_of_arrival
from billing.metering.engine.meterdays import MeterDays
from billing.metering.models import Delivery
from billing.metering.store import reads, waiting, withdrawals
from billing.metering.store.waiting import Waiting
from larkspur.core.engine.columns import ints, is_among
from larkspur.core.engine.halfhours import Flags


def weigh(
    offered: MeterDays, delivery: int, release: int = 0, beside: Waiting | None = None
) -> Offer:
    """Return the offer. `beside` has the parked reads that `release` has staged already."""
    offer = reads.offer(offered, delivery, release)
    if not offer.held.quality.any() and delivery not in offer.originals:
        return offer  # Nothing is stored to beat, and no withdrawal can have come after it.
    beside = Waiting.none() if beside is None else beside
    rows = _has_a_past(offer) | is_among(offered.keys, beside.keys)
    if not rows.any():
        return offer
    held, own = offer.held[rows], Statements.of(offered[rows], delivery)
    others = withdrawals.statements_of(beside[is_among(beside.keys, held.keys)])
    without = withdrawals.fallback(held, others, release)
    with_it = withdrawals.fallback(held, Statements.join([others, own]), release)
    # A withdrawn value stays, and has to be beaten, until a manifest releases its withdrawal.
    decides = (with_it.arrivals != without.arrivals) & (offer.wins[rows] | ~differ(held, without))
    outcome = held.taking(with_it, decides)
    return replace(offer, outcome=offer.merged().with_rows(rows, outcome))


def to_decide(offer: Offer) -> Flags:
    """Return the half-hours that the offer changes now, or would after parked reads' release."""
    if not offer.loses.any() or not (rows := np.asarray(offer.outranked.any(axis=1))).any():
        return offer.changes
    parked = waiting.parked_on(offer.held.keys[rows], other_than=offer.delivery)
    if not len(parked := parked[~withdrawals.are_withdrawals(parked)]):
        return offer.changes
    own = Statements.of(offer.offered[rows], offer.delivery)
    now, then = (
        withdrawals.fallback(offer.held[rows], said).arrivals == offer.delivery
        for said in (own, Statements.join([own, withdrawals.statements_of(parked)]))
    )
    found = offer.changes.copy()
    found[rows] |= offer.outranked[rows] & then & ~now
    return found


def _has_a_past(offer: Offer) -> Flags:
    """Return the days on which the stored value may not be the one to beat."""
    held, arrived = offer.held, order_of_arrival(ints([offer.delivery]), offer.originals)
    withdrawn = Delivery.objects.filter(
        id__in=np.unique(held.arrivals).tolist(), state=Delivery.State.WITHDRAWN
    )
    doubtful = order_of_arrival(held.arrivals, offer.originals) > arrived
    doubtful |= np.isin(held.arrivals, ints(withdrawn.values_list("id", flat=True)))
    return np.asarray(
        doubtful.any(axis=1) | is_among(held.keys, waiting.settled_on(held.keys).keys)
    )
