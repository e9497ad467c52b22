"""Finding the stored deliveries that today's rules would count differently from release 1.0.0.

That release took substitutes for estimates and knew no versions. The job changes no read: it marks
the deliveries, and an analyst decides whether to read them again.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from billing.metering.engine.merging import Offer, differ
from billing.metering.engine.meterdays import MeterDays, Quality, versions_of
from billing.metering.formats import read_file
from billing.metering.models import Delivery, WaitingRead
from billing.metering.queries import read_options
from billing.metering.store import files, reads, waiting
from larkspur.core.engine.columns import ints
from larkspur.core.jobs import Batch
from larkspur.core.models import Job
from larkspur.core.refusals import Refusal

State = WaitingRead.State


def begin(job: Job) -> Iterator[Batch]:
    stored = Delivery.objects.filter(state=Delivery.State.PROCESSED, id__lte=job.args["last"])
    return (Batch({"delivery": pk}) for pk in stored.order_by("id").values_list("id", flat=True))


def run(job: Job, delivery: int) -> dict[str, Any]:
    """Return the deliveries to mark, and this one's versions to compare with the others."""
    marked: set[int] = set()
    replaced_by: dict[int, int] = defaultdict(int)
    versions = []
    parked, not_stored = (
        waiting.keys_of(
            ints(
                WaitingRead.objects.filter(delivery=delivery, state__in=states).values_list(
                    "id", flat=True
                )
            )
        )
        for states in ([State.PARKED], [State.PARKED, State.REJECTED, State.UNMATCHED])
    )
    for block in _blocks(Delivery.objects.get(pk=delivery)):
        if (block.quality[np.isin(block.keys, parked)] > Quality.ACTUAL).any():
            marked.add(delivery)
        offer = reads.offer(block[~np.isin(block.keys, not_stored)], delivery)
        offer = offer[offer.held.id > 0]
        marked |= _read_otherwise(offer)
        version = versions_of(offer.offered)
        versions += version[version > 0].min(keepdims=True, initial=np.iinfo(np.int64).max).tolist()
        replaced = offer.outranked & (offer.offered.quality >= Quality.ACTUAL) & (version > 0)
        for later in np.unique(offer.held.arrivals[replaced]).tolist():
            latest = int(version[replaced & (offer.held.arrivals == later)].max())
            replaced_by[later] = max(replaced_by[later], latest)
    return {
        "delivery": delivery,
        "marked": sorted(marked),
        "earliest_version": min(versions, default=None),
        "replaced_by": list(replaced_by.items()),
    }


def _blocks(delivery: Delivery) -> Iterator[MeterDays]:
    """Yield the reads of known meter points. A file that is now refused can't be read again."""
    with (
        suppress(Refusal),
        files.opened(delivery) as file,
        read_file(file, read_options(delivery)) as parsed,
    ):
        meter_ids, _ = files.identify_meters(parsed.meter_list.codes)
        for block in parsed.blocks():
            yield replace(block, meter=meter_ids[block.meter])[meter_ids[block.meter] > 0]


def _read_otherwise(offer: Offer) -> set[int]:
    """Return this delivery if it would now store something else, with those that it would replace.

    They have to be read again too, since the stored reads don't have their versions.
    """
    is_own = (offer.held.arrivals == offer.delivery) & (offer.offered.quality > Quality.MISSING)
    if not (offer.changes | (is_own & differ(offer.offered, offer.held))).any():
        return set()
    displaced = offer.held.arrivals[offer.changes & (versions_of(offer.offered) > 0)]
    return {offer.delivery, *np.unique(displaced).tolist()} - {0}


def finish(job: Job) -> dict[str, Any]:
    """Mark the deliveries, with each pair in which an older version replaced a newer one."""
    results = job.batch_results()
    earliest = {result["delivery"]: result["earliest_version"] for result in results}
    marked = {delivery for result in results for delivery in result["marked"]}
    for result in results:
        for later, version in result["replaced_by"]:
            if version > (earliest.get(later) or version):
                marked |= {result["delivery"], later}
    return {"deliveries": Delivery.objects.filter(id__in=marked).update(counts_differently=True)}
