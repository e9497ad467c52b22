"""Deliveries' files and parsed reads, kept in PostgreSQL so that workers share no disk."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import IO, Any

import numpy as np

from billing.metering.engine.meterdays import MeterDays, VersionedDays, versions_of
from billing.metering.models import Delivery, FileChunk, StagedReads
from larkspur.core.chunked import load_each, open_file, packed, save_each, save_file, unpacked
from larkspur.core.engine.halfhours import Flags, Ints
from larkspur.core.store.arrays import fetch, with_ids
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
    stage_each(delivery, [(batch, reads)])


def stage_each(delivery: Delivery, pieces: Iterable[tuple[int, MeterDays]]) -> None:
    """Store pieces of batches, each with its batch's number."""
    rows = ((reads, {"delivery_id": delivery.pk, "batch": batch}) for batch, reads in pieces)
    save_each(StagedReads, rows, _narrowed)


def _narrowed(reads: MeterDays) -> bytes:
    """Return the reads with their columns as narrow as they can be, to spare compressing more."""
    version, given = versions_of(reads), reads.quality > 0
    latest = version.max(axis=1, keepdims=True)
    arrays = reads.arrays() | {
        "version": version if (given & (version != latest)).any() else latest
    }
    if len(reads) and 0 <= reads.energy.min() <= reads.energy.max() <= np.iinfo(np.uint32).max:
        arrays["energy"] = reads.energy.astype(np.uint32)
    return packed(arrays)


def unstage(delivery: Delivery, batch: int) -> MeterDays:
    """Return a batch's reads, and delete the staged copy."""
    staged = StagedReads.objects.filter(delivery=delivery, batch=batch)
    blocks = [unpacked(block) for block in load_each(staged)]
    staged.delete()
    return VersionedDays(
        meter=_joined(blocks, "meter"),
        day=_joined(blocks, "day"),
        energy=_joined(blocks, "energy").astype(np.int64),
        quality=_joined(blocks, "quality"),
        version=np.concatenate([b.get("version", 0) * (b["quality"] > 0) for b in blocks]),
    )


def _joined(blocks: Sequence[Mapping[str, Any]], name: str) -> Any:
    return np.concatenate([block[name] for block in blocks])


_LOOKUPS_AT_ONCE = 50_000


def identify_meters(codes: Sequence[str]) -> tuple[Ints, Ints]:
    """Return each meter point's id and latest site, or 0."""
    # A code has only printable characters, and one text is far quicker to send than an array.
    source = f"""string_to_table(%(codes)s, E'\\n') WITH ORDINALITY AS named (code, place)
                JOIN {MeterPoint._meta.db_table} AS meter USING (code)"""
    meter_ids, site_ids = np.zeros((2, len(codes)), np.int64)
    for first in range(0, len(codes), _LOOKUPS_AT_ONCE):
        some = "\n".join(codes[first : first + _LOOKUPS_AT_ONCE])
        found = fetch(source, {"codes": some}, {"place": "place", "id": "meter.id"})
        meter_ids[first + found["place"] - 1] = found["id"]
        site_ids[first + found["place"] - 1] = latest_sites(found["id"])
    return meter_ids, site_ids


def are_exports(meter_ids: Ints) -> Flags:
    source, params = with_ids(MeterPoint._meta.db_table, meter_ids[meter_ids > 0])
    found = fetch(f"{source} WHERE direction = 'export'", params, {"id": "found.id"})
    return np.isin(meter_ids, found["id"])
