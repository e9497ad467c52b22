"""Whole columns in and out of PostgreSQL, in its binary format, with no object per row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import psycopg
from django.db import connection
from django.db.models import Model
from numpy.typing import NDArray

from larkspur.core.engine.halfhours import WIDTH, Ints

# PostgreSQL counts days from 2000-01-01, and NumPy from 1970-01-01.
_EPOCH_GAP_DAYS = 10957
_WIRE_TYPES = {"bigint": ">i8", "integer": ">i4", "smallint": ">i2", "boolean": "?", "date": ">i4"}
_ARRAY_HEADER_BYTES = 20
_INT8_OID = 20
_ELEMENT = np.dtype([("size", ">i4"), ("value", ">i8")])
_COPY_HEADER = b"PGCOPY\n\xff\r\n\0" + bytes(8)
_COPY_TRAILER = b"\xff\xff"


@dataclass(frozen=True)
class Ragged:
    """A column of arrays or byte strings: the first `lengths[i]` values of row `i`."""

    values: NDArray[Any]
    lengths: Ints


def _cursor() -> psycopg.Cursor[Any]:
    """Django's own cursor can't send or receive binary values."""
    connection.ensure_connection()
    return psycopg.Cursor(connection.connection)


def execute(sql: str, params: Mapping[str, Any]) -> Sequence[Any]:
    """Return the first row of a statement's answer. Arrays among the parameters go as literals."""

    def run(sql: str, params: Any, *_: Any) -> Any:
        with connection.wrap_database_errors, _cursor() as cursor:
            return cursor.execute(sql, params, binary=True, prepare=False).fetchone()

    return _through_wrappers(run, sql, {name: _param(value) for name, value in params.items()})


def _through_wrappers(run: Any, sql: str, params: Any) -> Any:
    """Let Django's `execute_wrapper` see these statements too, as tracing and fault tests need."""
    context = {"connection": connection, "cursor": None}

    def call(depth: int, *args: Any) -> Any:
        if depth == len(connection.execute_wrappers):
            return run(*args)
        return connection.execute_wrappers[depth](lambda *a: call(depth + 1, *a), *args)

    return call(0, sql, params, False, context)


def _param(value: Any) -> Any:
    return literal(value) if isinstance(value, np.ndarray) else value


def literal(values: Ints) -> str:
    """Return an array parameter, to be cast in the query: `%(ids)s::bigint[]`."""
    return "{" + ",".join(map(str, values.tolist())) + "}"


def day_sql(expression: str) -> str:
    """Return SQL for the date of a day number."""
    return f"(date '1970-01-01' + {expression})"


def number_sql(expression: str) -> str:
    """Return SQL for the day number of a date."""
    return f"({expression} - date '1970-01-01')"


def with_ids(table: str, ids: Ints) -> tuple[str, dict[str, Ints]]:
    """Return a source for `fetch` and its parameters: these rows of a table, which it calls
    `found`.

    Rows written together have consecutive ids, and the index is searched once for each such run.
    """
    ids = np.sort(ids)
    firsts = ids[np.diff(ids, prepend=ids[:1] - 2) > 1]
    lasts = ids[np.diff(ids, append=ids[-1:] + 2) > 1]
    source = f"""unnest(%(firsts)s::bigint[], %(lasts)s::bigint[]) AS run (first, last), LATERAL (
        SELECT * FROM {table} WHERE id BETWEEN run.first AND run.last OFFSET 0) AS found"""
    return source, {"firsts": firsts, "lasts": lasts}


def fetch(
    source: str,
    params: Mapping[str, Any],
    numbers: Mapping[str, str],
    *,
    arrays: Mapping[str, str] | None = None,
    octets: Mapping[str, str] | None = None,
    lists: Mapping[str, str] | None = None,
) -> dict[str, NDArray[Any]]:
    """Select columns, each a name and its SQL, `FROM source`, in no particular order of rows.

    `numbers` come as int64 with 0 for NULL. `arrays` (of bigint) and `octets` (bytea) come as
    rows of `WIDTH` slots, padded with zeros. `lists` are arrays of any length: their rows are as
    wide as the longest, and each one's lengths come as `NAME_length`.
    """
    lists, octets = lists or {}, octets or {}
    arrays = {**(arrays or {}), **lists}
    selected = [_packed(sql) for sql in numbers.values()]
    for sql in arrays.values():
        body = f"substring(array_send({sql}) from {_ARRAY_HEADER_BYTES + 1})"
        selected += [_packed(f"cardinality({sql})"), f"string_agg({body}, '')"]
    for sql in octets.values():
        selected += [_packed(f"length({sql})"), f"string_agg({sql}, '')"]
    cells = iter(execute(f"SELECT {', '.join(selected)} FROM {source}", params))
    columns = {name: _unpacked(next(cells)) for name in numbers}
    for name in arrays:
        lengths = _unpacked(next(cells))
        values = np.frombuffer(next(cells) or b"", _ELEMENT)["value"]
        width = int(lengths.max(initial=0)) if name in lists else WIDTH
        columns[name] = _padded(values, lengths, np.int64, width)
        if name in lists:
            columns[f"{name}_length"] = lengths
    for name in octets:
        lengths = _unpacked(next(cells))
        columns[name] = _padded(np.frombuffer(next(cells) or b"", np.uint8), lengths, np.uint8)
    return columns


def _packed(sql: str) -> str:
    return f"string_agg(int8send(coalesce(({sql})::bigint, 0)), '')"


def _unpacked(cell: bytes | None) -> Ints:
    return np.frombuffer(cell or b"", ">i8").astype(np.int64)


def _padded(values: NDArray[Any], lengths: Ints, dtype: type, width: int = WIDTH) -> NDArray[Any]:
    rows: NDArray[Any] = np.zeros((len(lengths), width), dtype)
    if len(lengths) and lengths.min() == lengths.max():
        rows[:, : lengths[0]] = values.reshape(len(lengths), lengths[0])
    else:
        rows[np.arange(width) < lengths[:, None]] = values
    return rows


def reserve_ids(model: type[Model], count: int) -> Ints:
    """Return primary keys for rows that must cite one another before they are written."""
    source = """pg_get_serial_sequence(%(table)s, 'id') AS name, CAST(name AS regclass) AS sequence,
                generate_series(1, %(count)s::integer)"""
    params = {"table": model._meta.db_table, "count": count}
    return fetch(source, params, {"id": "nextval(sequence)"})["id"]


def copy_in(model: type[Model], **columns: NDArray[Any] | Ragged | int) -> None:
    """Insert rows by binary COPY. The first column is an array; a plain number fills its column.

    Dates are day numbers. In a nullable column, 0 or an empty row is stored as NULL.
    """
    count = len(next(iter(columns.values())))  # type: ignore[arg-type]
    if not count:
        return
    fields: list[Any] = [model._meta.get_field(name) for name in columns]
    cells = [
        _Cells.of(field, columns[name], count) for name, field in zip(columns, fields, strict=True)
    ]

    def run(sql: str, *_: Any) -> None:
        with connection.wrap_database_errors, _cursor() as cursor, cursor.copy(sql) as copy:
            copy.write(_COPY_HEADER)
            for rows in _rows_of_one_shape(cells, count):
                copy.write(_records(cells, rows).data.cast("B"))
            copy.write(_COPY_TRAILER)

    names = ", ".join(f'"{field.column}"' for field in fields)
    _through_wrappers(
        run, f"COPY {model._meta.db_table} ({names}) FROM STDIN (FORMAT binary)", None
    )


@dataclass(frozen=True)
class _Cells:
    """A column's values, and for each row how many it has; -1 is NULL."""

    db_type: str
    values: NDArray[Any]
    lengths: Ints

    @classmethod
    def of(cls, field: Any, column: NDArray[Any] | Ragged | int, count: int) -> "_Cells":
        db_type = field.db_type(connection)
        if isinstance(column, Ragged):
            empty = -1 if field.null else 0
            return cls(db_type, column.values, np.where(column.lengths > 0, column.lengths, empty))
        values = np.broadcast_to(column, count)
        lengths = np.where(values == 0, -1, 1) if field.null else np.ones(count, np.int64)
        return cls(db_type, values - _EPOCH_GAP_DAYS if db_type == "date" else values, lengths)

    def body(self, rows: Ints) -> NDArray[Any] | None:
        """Return the wire form of rows that are all of one length."""
        length = int(self.lengths[rows[0]])
        if length < 0:
            return None
        if self.db_type == "bytea":
            return self.values[rows, :length]
        if self.db_type != "bigint[]":
            return self.values[rows].astype(_WIRE_TYPES[self.db_type])
        body = np.empty(len(rows), [("header", ">i4", (5,)), ("elements", _ELEMENT, (length,))])
        body["header"] = (1, 0, _INT8_OID, length, 1)
        body["elements"]["size"] = 8
        body["elements"]["value"] = self.values[rows, :length]
        return body


def _rows_of_one_shape(cells: Sequence[_Cells], count: int) -> list[Ints]:
    """Rows with the same NULLs and lengths have one layout, so NumPy can write them at once."""
    shape = np.zeros(count, np.int64)
    for column in cells:
        if column.lengths.min() != column.lengths.max():
            combined = shape * (column.lengths.max() + 2) + column.lengths + 1
            shape = np.unique(combined, return_inverse=True)[1]
    return [np.flatnonzero(shape == value) for value in range(shape.max() + 1)]


def _records(cells: Sequence[_Cells], rows: Ints) -> NDArray[np.uint8]:
    def repeated(value: int, wire_type: str) -> NDArray[np.uint8]:
        octets = np.array([value], wire_type).view(np.uint8)
        return np.broadcast_to(octets, (len(rows), len(octets)))

    parts = [repeated(len(cells), ">i2")]
    for column in cells:
        body = column.body(rows)
        if body is None:
            parts.append(repeated(-1, ">i4"))
        else:
            octets = np.ascontiguousarray(body).view(np.uint8).reshape(len(rows), -1)
            parts += [repeated(octets.shape[1], ">i4"), octets]
    records = np.empty((len(rows), sum(part.shape[1] for part in parts)), np.uint8)
    return np.concatenate(parts, axis=1, out=records)
