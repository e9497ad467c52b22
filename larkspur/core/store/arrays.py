"""Whole columns in and out of PostgreSQL, in its binary format, with no object per row."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import psycopg
from django.db import connection
from django.db.models import Model
from numpy.typing import NDArray
from psycopg.adapt import Dumper
from psycopg.pq import Format

from larkspur.core.engine.columns import split_keys
from larkspur.core.engine.halfhours import WIDTH, Ints

# PostgreSQL counts days from 2000-01-01, and NumPy from 1970-01-01.
_EPOCH_GAP_DAYS = 10957
_WIRE_TYPES = {"bigint": ">i8", "integer": ">i4", "smallint": ">i2", "boolean": "?", "date": ">i4"}
_ARRAY_HEADER_BYTES = 20
_INT8_OID, _INT8_ARRAY_OID = 20, 1016
_HALF_BITS = 32
_FEWEST_FOR_AN_ARRAY = 4
_ELEMENT = np.dtype([("size", ">i4"), ("value", ">i8")])
_COPY_HEADER = b"PGCOPY\n\xff\r\n\0" + bytes(8)
_COPY_TRAILER = b"\xff\xff"


@dataclass(frozen=True)
class Ragged:
    """A column of arrays or byte strings: the first `lengths[i]` values of row `i`."""

    values: NDArray[Any]
    lengths: Ints


class _BigintArray(bytes):
    """An array parameter in its wire form."""


class _BigintArrayDumper(Dumper):
    format, oid = Format.BINARY, _INT8_ARRAY_OID

    def dump(self, obj: bytes) -> bytes:
        return obj


psycopg.adapters.register_dumper(_BigintArray, _BigintArrayDumper)


def _cursor() -> psycopg.Cursor[Any]:
    """Django's own cursor can't send or receive binary values."""
    connection.ensure_connection()
    return psycopg.Cursor(connection.connection)


def execute(sql: str, params: Mapping[str, Any]) -> Sequence[Any]:
    """Return the first row of a statement's answer. NumPy parameters go as `bigint[]`."""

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
    if not isinstance(value, np.ndarray):
        return value
    if not len(value) or value.dtype.kind not in "iu":
        return literal(value)
    wire = np.empty(1, _array_layout(len(value)))
    _fill_arrays(wire, value)
    return _BigintArray(wire.data)


def _array_layout(length: int) -> np.dtype[Any]:
    """Return the wire form of a `bigint[]` of this length."""
    return np.dtype([("header", ">i4", (5,)), ("elements", _ELEMENT, (length,))])


def _fill_arrays(wire: NDArray[Any], values: Ints) -> None:
    wire["header"] = (1, 0, _INT8_OID, values.shape[-1], 1)
    wire["elements"]["size"] = 8
    wire["elements"]["value"] = values


def literal(values: Ints) -> str:
    """Return an array parameter, to be cast in the query: `%(ids)s::bigint[]`."""
    return "{" + ",".join(map(str, values.tolist())) + "}"


def day_sql(expression: str) -> str:
    """Return SQL for the date of a day number."""
    return f"(date '1970-01-01' + {expression})"


def number_sql(expression: str) -> str:
    """Return SQL for the day number of a date."""
    return f"({expression} - date '1970-01-01')"


def with_ids(table: str, ids: Ints, column: str = "id") -> tuple[str, dict[str, Ints]]:
    """Return a source for `fetch` and its parameters: these rows of a table, which it calls
    `found`.

    Rows written together have consecutive ids, and the index is searched once for each such run.
    """
    firsts, lasts = _runs(ids)
    source = f"""unnest(%(firsts)s::bigint[], %(lasts)s::bigint[]) AS run (first, last), LATERAL (
        SELECT * FROM {table} WHERE {column} BETWEEN run.first AND run.last OFFSET 0) AS found"""
    return source, {"firsts": firsts, "lasts": lasts}


def with_keys(keys: Ints) -> tuple[str, dict[str, Ints]]:
    """Return a source for `fetch` and its parameters: these `day_keys` in runs, called `run`.

    A run has a `day`, and the `first` and `last` of some consecutive ids, which an index that
    leads with the day holds side by side.
    """
    ids, days = split_keys(keys)
    firsts, lasts = _runs(days << _HALF_BITS | ids)
    source = f"""(SELECT {day_sql("day")} AS day, first, last
        FROM unnest(%(days)s::integer[], %(firsts)s::bigint[], %(lasts)s::bigint[])
        AS run (day, first, last)) AS run"""
    days = firsts >> _HALF_BITS
    start = days << _HALF_BITS
    return source, {"days": days, "firsts": firsts - start, "lasts": lasts - start}


def _runs(numbers: Ints) -> tuple[Ints, Ints]:
    """Return the first and the last of each run of consecutive numbers among these."""
    numbers = np.sort(numbers)
    firsts = numbers[np.diff(numbers, prepend=numbers[:1] - 2) > 1]
    return firsts, numbers[np.diff(numbers, append=numbers[-1:] + 2) > 1]


def fetch(
    source: str,
    params: Mapping[str, Any],
    numbers: Mapping[str, str],
    *,
    arrays: Mapping[str, str] | None = None,
    octets: Mapping[str, str] | None = None,
    lists: Mapping[str, str] | None = None,
    small: Mapping[str, str] | None = None,
) -> dict[str, NDArray[Any]]:
    """Select columns, each a name and its SQL, `FROM source`, in no particular order of rows.

    `numbers` come as int64 with 0 for NULL. So do those that are `small` enough for an `integer`,
    which travel in pairs. `arrays` (of bigint) and `octets` (bytea) come as rows of `WIDTH` slots,
    padded with zeros. `lists` are arrays of any length: their rows are as wide as the longest, and
    each one's lengths come as `NAME_length`.
    """
    lists, octets = lists or {}, octets or {}
    arrays = {**(arrays or {}), **lists}
    small = {
        **(small or {}),
        **{f"{name}_length": f"cardinality({sql})" for name, sql in arrays.items()},
        **{f"{name}_length": f"length({sql})" for name, sql in octets.items()},
    }
    bigints = [f"coalesce(({sql})::bigint, 0)" for sql in numbers.values()]
    bigints += _in_pairs(list(small.values()))
    bodies = [f"substring(array_send({a}) from {_ARRAY_HEADER_BYTES + 1})" for a in arrays.values()]
    sent = [*bodies, *octets.values(), *_sent(bigints)]
    selected = ", ".join(f"coalesce(string_agg({sql}, ''), '')" for sql in sent)
    cells = list(execute(f"SELECT {selected} FROM {source}", params))
    received = _received(cells[len(arrays) + len(octets) :], len(bigints))
    values = [*received[: len(numbers)], *_out_of_pairs(received[len(numbers) :])]
    columns = dict(zip([*numbers, *small], values, strict=False))
    for name, cell in zip([*arrays, *octets], cells, strict=False):
        lengths = columns[f"{name}_length"] if name in lists else columns.pop(f"{name}_length")
        if name in octets:
            columns[name] = _padded(np.frombuffer(cell, np.uint8), lengths, np.uint8)
        else:
            width = int(lengths.max(initial=0)) if name in lists else WIDTH
            elements = np.frombuffer(cell, _ELEMENT)["value"]
            columns[name] = _padded(elements, lengths, np.int64, width)
    return columns


def _in_pairs(expressions: Sequence[str]) -> list[str]:
    """Return SQL for a `bigint` of each two. PostgreSQL's cost is by the value, not the byte."""
    halves = [f"coalesce(({sql})::integer, 0)" for sql in expressions] + ["0"]
    pairs = zip(halves[::2], halves[1::2], strict=False)
    return [f"{high} * {1 << _HALF_BITS} + {low}" for high, low in pairs]


def _out_of_pairs(pairs: Sequence[Ints]) -> Iterator[Ints]:
    for both in pairs:
        low = both.astype(np.int32).astype(np.int64)
        yield from ((both - low) >> _HALF_BITS, low)


def _sent(bigints: Sequence[str]) -> list[str]:
    """Return SQL for the bytes of a row's numbers. Many are quicker to send as one array."""
    if len(bigints) < _FEWEST_FOR_AN_ARRAY:
        return [f"int8send({sql})" for sql in bigints]
    return [f"array_send(ARRAY[{', '.join(bigints)}])"]


def _received(cells: Sequence[bytes], count: int) -> list[Ints]:
    if count < _FEWEST_FOR_AN_ARRAY:
        return [np.frombuffer(cell, ">i8").astype(np.int64) for cell in cells]
    rows = np.frombuffer(cells[0], _array_layout(count))["elements"]["value"]
    return list(rows.T.astype(np.int64, order="C"))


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
                copy.write(_records(cells, rows).view(np.uint8).data)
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

    def layout(self, length: int) -> np.dtype[Any]:
        """Return the wire form of a cell that has this many values."""
        if length < 0:
            return np.dtype((np.uint8, (0,)))
        if self.db_type == "bytea":
            return np.dtype((np.uint8, (length,)))
        if self.db_type == "bigint[]":
            return _array_layout(length)
        return np.dtype(_WIRE_TYPES[self.db_type])

    def fill(self, wire: NDArray[Any], rows: Ints | slice, length: int) -> None:
        if self.db_type == "bytea":
            wire[:] = self.values[rows, :length]
        elif self.db_type == "bigint[]":
            _fill_arrays(wire, self.values[rows, :length])
        else:
            wire[:] = self.values[rows]


def _rows_of_one_shape(cells: Sequence[_Cells], count: int) -> list[Ints]:
    """Rows with the same NULLs and lengths have one layout, so NumPy can write them at once."""
    shape = np.zeros(count, np.int64)
    for column in cells:
        if column.lengths.min() != column.lengths.max():
            combined = shape * (column.lengths.max() + 2) + column.lengths + 1
            shape = np.unique(combined, return_inverse=True)[1]
    return [np.flatnonzero(shape == value) for value in range(shape.max() + 1)]


def _records(cells: Sequence[_Cells], rows: Ints) -> NDArray[Any]:
    """Return the wire form of rows that are all of one shape."""
    lengths = [int(column.lengths[rows[0]]) for column in cells]
    layouts = [column.layout(length) for column, length in zip(cells, lengths, strict=True)]
    named = [(f"cell{n}", [("size", ">i4"), ("body", body)]) for n, body in enumerate(layouts)]
    records = np.empty(len(rows), [("cells", ">i2"), *named])
    records["cells"] = len(cells)
    picked = slice(None) if len(rows) == len(cells[0].lengths) else rows
    for n, (column, length) in enumerate(zip(cells, lengths, strict=True)):
        cell = records[f"cell{n}"]
        cell["size"] = layouts[n].itemsize if length >= 0 else -1
        if length >= 0:
            column.fill(cell["body"], picked, length)
    return records
