"""Writing facts of reference data together with their history, many rows in one statement."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.db import connection

from larkspur.core.models import User
from tariffs.engine.steps import Steps
from tariffs.models import Asserted, Assertion
from tariffs.queries.effective import steps_of
from tariffs.store.rows import unnest


@dataclass
class Change:
    """An assertion in the making. One statement writes many live rows and their history."""

    number: int
    at: datetime
    by: User | None
    summary: str
    reverts: Assertion | None = None
    rows_written: int = 0
    assertion: Assertion | None = None

    def put(self, model: type[Asserted], rows: Sequence[Sequence[Any]]) -> int:
        """Save rows of key and content, except those already stored. Return how many it saved.

        Rows may stop short: the columns that they leave out stay as they are.
        """
        if not rows:
            return 0
        content = model.content_columns()[: len(rows[0]) - len(model.KEY)]
        source, params = unnest(model, [*model.KEY, *content], rows)
        return self._upsert(model, content, f"SELECT * FROM {source}", params)

    def add(self, model: type[Asserted], rows: Sequence[Sequence[Any]]) -> int:
        """Save whole rows whose keys are known to be new, which is quicker than `put`."""
        columns = [*model.KEY, *model.content_columns()]
        if not rows:
            return 0
        source, params = unnest(model, columns, rows)
        insert = f"""
            INSERT INTO {model._meta.db_table} ({", ".join(columns)}, assertion_id)
            SELECT *, {self.number} FROM {source} RETURNING *, '+' AS history_type"""
        return self._with_history(model, insert, params)

    def save_again(self, model: type[Asserted], ids: Iterable[int]) -> int:
        """Give every row of these sites, plans or meter points a new version, as it stands."""
        update = f"""
            UPDATE {model._meta.db_table} SET assertion_id = {self.number}
            WHERE {model.KEY[0]} = ANY(%s::bigint[]) RETURNING *, '~' AS history_type"""
        return self._with_history(model, update, [list(ids)])

    def remove(self, model: type[Asserted], keys: Sequence[tuple[int, date]]) -> int:
        source, params = unnest(model, model.KEY, keys)
        delete = f"""
            DELETE FROM {model._meta.db_table}
            WHERE ({", ".join(model.KEY)}) IN (SELECT * FROM {source})
            RETURNING *, '-' AS history_type"""
        return self._with_history(model, delete, params) if keys else 0

    @contextmanager
    def editing(self, model: type[Asserted], ids: Iterable[int]) -> Iterator[Mapping[int, Steps]]:
        """Yield the timelines of these sites, plans or meter points, and save what is altered."""
        steps = load_steps(model, ids)
        before = _rows_by_key(steps)
        yield steps
        after = _rows_by_key(steps)
        self.remove(model, [key for key in before if key not in after])
        if rows := [(*key, *row) for key, row in after.items() if row != before.get(key)]:
            self._put_with_choices(model, rows)

    def _put_with_choices(self, model: type[Asserted], rows: Sequence[Sequence[Any]]) -> None:
        # `unnest` would flatten an array of arrays, so each row's choices travel as one text.
        columns = [*model.KEY, *model.content_columns()]
        source, params = unnest(model, columns, [row[:-1] for row in rows])
        select = f"""
            SELECT {", ".join(columns)}, string_to_array(chosen, ' ')
            FROM ROWS FROM ({source}, unnest(%s::text[])) AS given ({", ".join(columns)}, chosen)"""
        params.append([row[-1] for row in rows])
        self._upsert(model, [*model.content_columns(), "chosen"], select, params)

    def _upsert(
        self, model: type[Asserted], content: list[str], select: str, params: list[Any]
    ) -> int:
        stored, given = (
            ", ".join(f"{row}.{name}" for name in content) for row in ("live", "excluded")
        )
        # `xmax` is 0 in a row that was inserted, and not in one that was updated.
        upsert = f"""
            INSERT INTO {model._meta.db_table} AS live
                ({", ".join([*model.KEY, *content])}, assertion_id)
            SELECT *, {self.number} FROM ({select}) AS new
            ON CONFLICT ({", ".join(model.KEY)}) DO UPDATE
            SET ({", ".join(content)}, assertion_id) = ({given}, {self.number})
            WHERE ({stored}) IS DISTINCT FROM ({given})
            RETURNING live.*, CASE WHEN live.xmax = 0 THEN '+' ELSE '~' END AS history_type"""
        return self._with_history(model, upsert, params)

    def _with_history(self, model: type[Asserted], statement: str, params: list[Any]) -> int:
        stored = [field.attname for field in model._meta.concrete_fields]
        columns = ", ".join([*(name for name in stored if name != "assertion_id"), "history_type"])
        with connection.cursor() as cursor:
            cursor.execute(
                f"""WITH written AS ({statement})
                    INSERT INTO {model.history.model._meta.db_table}
                        ({columns}, assertion_id, history_date, history_user_id)
                    SELECT {columns}, %s, %s, %s FROM written""",
                [*params, self.number, self.at, self.by.pk if self.by else None],
            )
            self.rows_written += cursor.rowcount
            return int(cursor.rowcount)


def load_steps(model: type[Asserted], ids: Iterable[int]) -> dict[int, Steps]:
    return steps_of(model, model._default_manager.filter(**{f"{model.KEY[0]}__in": list(ids)}))


def _rows_by_key(timelines: Mapping[int, Steps]) -> dict[tuple[int, date], tuple[Any, ...]]:
    """Return each row's content, followed by the names of the columns that it set on purpose."""
    return {
        (entity, day): (*row, " ".join(map(steps.name_of, sorted(steps.chosen.get(day, ())))))
        for entity, steps in timelines.items()
        for day, row in steps.items()
    }
