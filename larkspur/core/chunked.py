"""Files and arrays stored in PostgreSQL in compressed chunks, so that workers share no disk."""

import hashlib
import io
from collections.abc import Iterator, Mapping
from tempfile import TemporaryFile
from typing import IO, Any

import numpy as np
import pyarrow as pa
from django.db.models import Model, QuerySet

from larkspur.core.store.arrays import execute
from larkspur.core.threads import in_parallel

CHUNK_BYTES = 8 << 20


def content_hash(file: IO[bytes]) -> str:
    digest = hashlib.sha256()
    for chunk in chunks(file):
        digest.update(chunk)
    return digest.hexdigest()


def save_file(model: type[Model], file: IO[bytes], **columns: object) -> None:
    """Store a file as a row for each chunk, all with the same other columns."""
    for size, data in in_parallel(lambda chunk: (len(chunk), compressed(chunk)), chunks(file)):
        _insert(model, data, {**columns, "size_bytes": size})


def open_file(rows: QuerySet[Any]) -> IO[bytes]:
    """Return a temporary file made of these rows, for the caller to close."""
    file = TemporaryFile()  # noqa: SIM115
    file.writelines(load_each(rows))
    file.seek(0)
    return file


def save(model: type[Model], data: bytes, **columns: object) -> int:
    """Store the bytes, compressed, in a new row's `data` and `size_bytes`, and return its id."""
    return _insert(model, compressed(data), {**columns, "size_bytes": len(data)})


def _insert(model: type[Model], data: bytes, columns: dict[str, object]) -> int:
    values = ", ".join(f"%({name})s" for name in columns)
    sql = f"""INSERT INTO {model._meta.db_table} ({", ".join(columns)}, data)
              VALUES ({values}, %(data)b) RETURNING id"""
    return int(execute(sql, columns | {"data": data})[0])


def load_each(rows: QuerySet[Any]) -> Iterator[bytes]:
    """Yield each row's bytes in the order in which they were stored, one in memory at a time."""
    for row_id in rows.order_by("id").values_list("id", flat=True):
        yield load(rows.model, row_id)


def packed(arrays: Mapping[str, Any]) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def unpacked(data: bytes) -> dict[str, Any]:
    return dict(np.load(io.BytesIO(data)))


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
