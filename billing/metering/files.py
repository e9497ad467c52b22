"""Deliveries' files and parsed reads, kept in PostgreSQL so that workers share no disk."""

import hashlib
import io
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO

import numpy as np
import pyarrow as pa
from django.db.models import Model

from billing.metering.meterdays import MeterDays
from billing.metering.models import Delivery, FileChunk, StagedReads
from larkspur.core.arrays import execute

CHUNK_BYTES = 8 << 20


def content_hash(file: IO[bytes]) -> str:
    digest = hashlib.sha256()
    for chunk in chunks(file):
        digest.update(chunk)
    return digest.hexdigest()


def keep(delivery: Delivery, file: IO[bytes]) -> None:
    for chunk in chunks(file):
        execute(
            """INSERT INTO metering_filechunk (delivery_id, size_bytes, data)
               VALUES (%(delivery)s, %(size)s, %(data)b) RETURNING id""",
            {"delivery": delivery.pk, "size": len(chunk), "data": compressed(chunk)},
        )


def content(delivery: Delivery) -> Iterator[bytes]:
    """The file, byte for byte, a piece at a time."""
    for chunk_id in delivery.chunks.order_by("id").values_list("id", flat=True):
        yield load(FileChunk, chunk_id)


@contextmanager
def opened(delivery: Delivery) -> Iterator[IO[bytes]]:
    with TemporaryFile() as file:
        file.writelines(content(delivery))
        file.seek(0)
        yield file


def stage(delivery: Delivery, batch: int, reads: MeterDays) -> None:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **reads.arrays())
    data = buffer.getvalue()
    execute(
        """INSERT INTO metering_stagedreads (delivery_id, batch, size_bytes, data)
           VALUES (%(delivery)s, %(batch)s, %(size)s, %(data)b) RETURNING id""",
        {"delivery": delivery.pk, "batch": batch, "size": len(data), "data": compressed(data)},
    )


def unstage(delivery: Delivery, batch: int) -> MeterDays:
    staged = StagedReads.objects.filter(delivery=delivery, batch=batch)
    blocks = [load(StagedReads, block_id) for block_id in staged.values_list("id", flat=True)]
    staged.delete()
    return MeterDays.join([MeterDays(**np.load(io.BytesIO(block))) for block in blocks])


def chunks(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    while chunk := file.read(CHUNK_BYTES):
        yield chunk


def compressed(data: bytes) -> bytes:
    return bytes(pa.compress(data, "zstd", asbytes=True))


def load(model: type[Model], row_id: int) -> bytes:
    sql = f"SELECT data, size_bytes FROM {model._meta.db_table} WHERE id = %(id)s"
    data, size = execute(sql, {"id": row_id})
    return bytes(pa.decompress(data, size, "zstd", asbytes=True))
