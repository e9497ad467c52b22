"""Finding and creating the rows that codes name, many at a time."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model

from larkspur.core.models import User
from tariffs.refusals import UnknownCode

M = TypeVar("M", bound=Model)


def named(model: type[M], code: str, field: str | None = None) -> M:
    what = str(model._meta.verbose_name)
    found = model._default_manager.filter(code=code).first()
    if found is None:
        raise UnknownCode(what=what, text=code, field=field or what.replace(" ", "_"))
    return found


def array(values: Iterable[Any]) -> str:
    """Return an array parameter, to be cast in the query. psycopg takes ten times as long."""
    cells = (
        "NULL" if value is None else '"' + str(value).replace("\\", r"\\").replace('"', r"\"") + '"'
        for value in values
    )
    return "{" + ",".join(cells) + "}"


def unnest(
    model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]
) -> tuple[str, list[Any]]:
    """Return SQL for a table of these rows, and its parameters: one array for each column."""
    fields: list[Any] = [model._meta.get_field(name) for name in columns]
    arrays = ", ".join(f"%s::{field.cast_db_type(connection)}[]" for field in fields)
    return f"unnest({arrays})", [array(column) for column in zip(*rows, strict=True)]


def lookup(model: type[Model], codes: Iterable[str], *columns: str) -> dict[str, tuple[Any, ...]]:
    """Return these columns of the rows that exist, by code."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"""SELECT code, {", ".join(columns)} FROM {model._meta.db_table}
                WHERE code = ANY(%s::text[])""",
            [array(filter(str.isprintable, dict.fromkeys(codes)))],
        )
        return {row[0]: row[1:] for row in cursor.fetchall()}


def ensure(model: type[Model], rows: Iterable[Sequence[Any]], *columns: str) -> dict[str, int]:
    """Return ids by code for rows of a code and these columns, creating any that are missing."""
    wanted = {row[0]: row for row in rows}
    ids = {code: pk for code, (pk,) in lookup(model, wanted, "id").items()}
    missing = [row for code, row in wanted.items() if code not in ids]
    if missing:
        names = ["code", *columns]
        source, params = unnest(model, names, missing)
        with connection.cursor() as cursor:
            cursor.execute(
                f"""INSERT INTO {model._meta.db_table} ({", ".join(names)})
                    SELECT * FROM {source} RETURNING code, id""",
                params,
            )
            ids.update(cursor.fetchall())
    return ids


def update_by_code(model: type[Model], rows: Sequence[Sequence[Any]], *columns: str) -> None:
    """Give these columns to the rows with these codes, where they differ."""
    if not rows:
        return
    source, params = unnest(model, ["code", *columns], rows)
    names = ", ".join(columns)
    stored, given = (", ".join(f"{row}.{name}" for name in columns) for row in ("live", "given"))
    with connection.cursor() as cursor:
        cursor.execute(
            f"""UPDATE {model._meta.db_table} AS live SET ({names}) = ({given})
                FROM {source} AS given (code, {names})
                WHERE live.code = given.code AND ({stored}) IS DISTINCT FROM ({given})""",
            params,
        )


def add_first_history(model: type[Model], ids: list[int], at: datetime, by: User | None) -> None:
    """Write the history rows of rows that `ensure` created."""
    history = model.history.model  # type: ignore[attr-defined]
    columns = ", ".join(field.attname for field in model._meta.concrete_fields)
    with connection.cursor() as cursor:
        cursor.execute(
            f"""INSERT INTO {history._meta.db_table}
                    ({columns}, history_type, history_date, history_user_id)
                SELECT {columns}, '+', %s, %s FROM {model._meta.db_table}
                WHERE id = ANY(%s::bigint[])""",
            [at, by.pk if by else None, array(ids)],
        )


def discard_query_plans() -> None:
    with connection.cursor() as cursor:
        cursor.execute("DISCARD PLANS")


HAS_CONTRACT = "EXISTS (SELECT FROM tariffs_contract WHERE site_id = tariffs_site.id)"
HAS_LINK = "EXISTS (SELECT FROM tariffs_link WHERE meter_point_id = tariffs_meterpoint.id)"
