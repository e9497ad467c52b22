"""Files and arrays stored in PostgreSQL in compressed chunks, so that workers share no disk."""

import hashlib
import io
from collections.abc import Callable, Iterable, Iterator, Mapping
from tempfile import TemporaryFile
from typing import IO, Any, TypeVar

import numpy as np
import pyarrow as pa
from django.db.models import Model, QuerySet

from larkspur.core.store.arrays import execute
from larkspur.core.threads import in_parallel

CHUNK_BYTES = 8 << 20
Content = TypeVar("Content")


def content_hash(file: IO[bytes]) -> str:
    digest = hashlib.sha256()
    for chunk in chunks(file):
        digest.update(chunk)
    return digest.hexdigest()


def save_file(model: type[Model], file: IO[bytes], **columns: object) -> None:
    """Store a file as a row for each chunk, all with the same other columns."""
    save_each(model, ((chunk, columns) for chunk in chunks(file)), bytes)


def save_each(
    model: type[Model],
    rows: Iterable[tuple[Content, Mapping[str, object]]],
    encode: Callable[[Content], bytes],
) -> None:
    """Store a row for each content and its other columns, encoding and compressing on all cores."""
    for values in in_parallel(lambda row: _values(encode(row[0]), row[1]), rows):
        _insert(model, values)


def open_file(rows: QuerySet[Any]) -> IO[bytes]:
    """Return a temporary file made of these rows, for the caller to close."""
    file = TemporaryFile()  # noqa: SIM115
    file.writelines(load_each(rows))
    file.seek(0)
    return file


def save(model: type[Model], data: bytes, **columns: object) -> int:
    """Store the bytes, compressed, in a new row's `data` and `size_bytes`, and return its id."""
    return _insert(model, _values(data, columns))


def _values(data: bytes, columns: Mapping[str, object]) -> dict[str, object]:
    return {**columns, "size_bytes": len(data), "data": compressed(data)}


def _insert(model: type[Model], values: Mapping[str, object]) -> int:
    places = ", ".join("%(data)b" if name == "data" else f"%({name})s" for name in values)
    sql = f"INSERT INTO {model._meta.db_table} ({', '.join(values)}) VALUES ({places}) RETURNING id"
    return int(execute(sql, values)[0])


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
