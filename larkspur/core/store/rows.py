"""Writing many model instances as one JSON parameter, which is far quicker than `bulk_create`."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection
from django.db.models import Model
from django.db.models.expressions import DatabaseDefault


def insert(model: type[Model], instances: Iterable[Any]) -> None:
    """Insert new instances, and give each its primary key."""
    meta, new = model._meta, list(instances)
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    with connection.cursor() as cursor:
        cursor.execute(
            f"""INSERT INTO {meta.db_table} ({columns})
                SELECT {columns} FROM jsonb_populate_recordset(NULL::{meta.db_table}, %s::jsonb)
                RETURNING {meta.pk.column}""",
            [_as_json(new, fields)],
        )
        for instance, (pk,) in zip(new, cursor.fetchall(), strict=True):
            instance.pk, instance._state.adding = pk, False


def update(model: type[Model], instances: Iterable[Any], names: Sequence[str]) -> None:
    """Save the named fields of instances that are stored already."""
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field.name in names]
    changes = ", ".join(f'"{field.column}" = given."{field.column}"' for field in fields)
    saved = list(instances)
    with connection.cursor() as cursor:
        cursor.execute(
            f"""UPDATE {meta.db_table} AS stored SET {changes}
                FROM jsonb_populate_recordset(NULL::{meta.db_table}, %s::jsonb) AS given
                WHERE stored.{meta.pk.column} = given.{meta.pk.column}
                  AND stored.{meta.pk.column} = ANY(%s)""",
            [_as_json(saved, [meta.pk, *fields]), [instance.pk for instance in saved]],
        )


def _as_json(instances: list[Any], fields: Sequence[Any]) -> str:
    rows = [{field.column: getattr(one, field.attname) for field in fields} for one in instances]
    for field in fields:
        for row in rows if field.has_db_default() else ():
            if isinstance(row[field.column], DatabaseDefault):
                row[field.column] = field.db_default
    return json.dumps(rows, default=str)
