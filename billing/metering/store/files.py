"""Deliveries' files and parsed reads, kept in PostgreSQL so that workers share no disk."""

from collections.abc import Iterator, Sequence
from typing import IO

import numpy as np

from billing.metering.engine.meterdays import MeterDays, VersionedDays
from billing.metering.formats import Meter
from billing.metering.models import Delivery, FileChunk, StagedReads
from larkspur.core.chunked import load_each, open_file, packed, save, save_file, unpacked
from larkspur.core.engine.halfhours import Ints
from larkspur.core.store.arrays import fetch
from tariffs.models import MeterPoint
from tariffs.store.reference import latest_sites


def keep(delivery: Delivery, file: IO[bytes]) -> None:
    save_file(FileChunk, file, delivery_id=delivery.pk)


def content(delivery: Delivery) -> Iterator[bytes]:
    """Yield the file, byte for byte, a piece at a time."""
    return load_each(delivery.chunks.all())


def opened(delivery: Delivery) -> IO[bytes]:
    """Return a temporary copy of the file, for the caller to close."""
    return open_file(delivery.chunks.all())


def stage(delivery: Delivery, batch: int, reads: MeterDays) -> None:
    arrays = reads.arrays()
    if "version" in arrays and not arrays["version"].any():
        del arrays["version"]
    save(StagedReads, packed(arrays), delivery_id=delivery.pk, batch=batch)


def unstage(delivery: Delivery, batch: int) -> MeterDays:
    """Return a batch's reads, and delete the staged copy."""
    staged = StagedReads.objects.filter(delivery=delivery, batch=batch)
    blocks = [VersionedDays(**unpacked(block)) for block in load_each(staged)]
    staged.delete()
    return VersionedDays.join(blocks)


_LOOKUPS_AT_ONCE = 50_000


def identify_meters(meters: Sequence[Meter]) -> tuple[Ints, Ints]:
    """Return each meter point's id and latest site, or 0."""
    source = f"""unnest(%(codes)s::text[]) WITH ORDINALITY AS named (code, place)
                JOIN {MeterPoint._meta.db_table} AS meter USING (code)"""
    meter_ids, site_ids = np.zeros((2, len(meters)), np.int64)
    for first in range(0, len(meters), _LOOKUPS_AT_ONCE):
        codes = [meter.code for meter in meters[first : first + _LOOKUPS_AT_ONCE]]
        found = fetch(source, {"codes": codes}, {"place": "place", "id": "meter.id"})
        meter_ids[first + found["place"] - 1] = found["id"]
        site_ids[first + found["place"] - 1] = latest_sites(found["id"])
    return meter_ids, site_ids
