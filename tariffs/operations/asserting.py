"""The one way in which reference data changes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.db import connection, transaction

from larkspur.core import activity, clock, jobs
from larkspur.core.models import Counter, User
from larkspur.core.refusals import require_reason
from tariffs import horizons
from tariffs.models import Asserted, Assertion
from tariffs.models.guards import COUNTER
from tariffs.operations.rows import unnest
from tariffs.steps import Steps

_MANY_ROWS = 500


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
        """Save rows of key and content, except those already held. Says how many it saved."""
        content = model.content_columns()
        source, params = unnest(model, [*model.KEY, *content], rows)
        held, given = (
            ", ".join(f"{row}.{name}" for name in content) for row in ("live", "excluded")
        )
        # `xmax` is 0 in a row that was inserted, and not in one that was updated.
        upsert = f"""
            INSERT INTO {model._meta.db_table} AS live
                ({", ".join([*model.KEY, *content])}, assertion_id)
            SELECT *, {self.number} FROM {source}
            ON CONFLICT ({", ".join(model.KEY)}) DO UPDATE
            SET ({", ".join(content)}, assertion_id) = ({given}, {self.number})
            WHERE ({held}) IS DISTINCT FROM ({given})
            RETURNING live.*, CASE WHEN live.xmax = 0 THEN '+' ELSE '~' END AS history_type"""
        return self._with_history(model, upsert, params) if rows else 0

    def remove(self, model: type[Asserted], keys: Sequence[tuple[int, date]]) -> int:
        source, params = unnest(model, model.KEY, keys)
        delete = f"""
            DELETE FROM {model._meta.db_table}
            WHERE ({", ".join(model.KEY)}) IN (SELECT * FROM {source})
            RETURNING *, '-' AS history_type"""
        return self._with_history(model, delete, params) if keys else 0

    @contextmanager
    def editing(self, model: type[Asserted], ids: Iterable[int]) -> Iterator[Mapping[int, Steps]]:
        """The timelines of these sites, plans or meter points. What is altered in them is saved."""
        steps = load_steps(model, ids)
        before = _rows_by_key(steps)
        yield steps
        after = _rows_by_key(steps)
        self.remove(model, [key for key in before if key not in after])
        self.put(model, [(*key, *row) for key, row in after.items() if row != before.get(key)])

    def _with_history(self, model: type[Asserted], statement: str, params: list[Any]) -> int:
        columns = ", ".join(["id", *model.KEY, *model.content_columns(), "history_type"])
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
    steps: dict[int, Steps] = defaultdict(Steps)
    rows = model._default_manager.filter(**{f"{model.KEY[0]}__in": list(ids)})
    for entity, day, *content in rows.values_list(*model.KEY, *model.content_columns()):
        steps[entity][day] = tuple(content)
    return steps


def _rows_by_key(steps: Mapping[int, Steps]) -> dict[tuple[int, date], tuple[Any, ...]]:
    return {(entity, day): row for entity, rows in steps.items() for day, row in rows.items()}


@contextmanager
def asserting(by: User | None, reason: str, summary: str = "") -> Iterator[Change]:
    """Hold the assertion lock. If anything is written, `change.assertion` is set on leaving."""
    reason = require_reason(reason)
    with transaction.atomic():
        number = horizons.lock() + 1
        change = Change(number=number, at=clock.now(), by=by, summary=summary)
        yield change
        if change.rows_written:
            change.assertion = _seal(change, reason)


def _seal(change: Change, reason: str) -> Assertion:
    assertion = Assertion.objects.create(
        number=Counter.advance(COUNTER),
        asserted_at=change.at,
        author=change.by,
        reason=reason,
        summary=change.summary,
        reverts=change.reverts,
    )
    if change.rows_written > _MANY_ROWS:
        # Keys and guards are checked row by row at commit. A query plan that this connection made
        # while the tables were small would scan a whole table for each.
        with connection.cursor() as cursor:
            cursor.execute("DISCARD PLANS")
    activity.log("assertion.made", change.summary, by=change.by, subject=assertion)
    jobs.announce("assertion_made", assertion=assertion.number)
    return assertion
