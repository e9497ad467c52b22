"""Triggers that keep each live row equal to its latest history row, and history unchanged."""

from typing import Any

import pgtrigger
from django.contrib.postgres.fields import ArrayField
from django.db import models
from simple_history.models import HistoricalRecords

from larkspur.core.models.guards import append_only, no_truncate

COUNTER = "assertion"


class History(HistoricalRecords):
    """History without the indexes that nothing reads. `guard_history` checks who wrote it."""

    def get_extra_fields(self, model: type[models.Model], fields: Any) -> dict[str, Any]:
        extra: dict[str, Any] = super().get_extra_fields(model, fields)
        extra["history_date"].db_index = False
        extra["history_user"].db_index = extra["history_user"].db_constraint = False
        return extra


def guarded_key(to: Any, related_name: str, *, null: bool = False, indexed: bool = True) -> Any:
    """Return a foreign key that `guard_history` checks in bulk, to a row that keeps its id."""
    return models.ForeignKey(
        to,
        models.PROTECT,
        null=null,
        related_name=related_name,
        db_constraint=False,
        db_index=indexed,
    )


class Unchecked(models.Model):
    """The rows that one statement has added to a live table or its history, until the commit.

    Only row triggers can be deferred, and one for each added row would cost more than adding it.
    So triggers note each statement here, and this row's trigger checks them all and removes it.
    """

    live_table = models.TextField()
    ids = ArrayField(models.BigIntegerField())
    assertion = models.IntegerField(null=True, help_text="It must have been made by the commit.")

    class Meta:
        triggers = append_only(deletable_if="pg_trigger_depth() > 1")


def guard_history(model: type[models.Model], *, asserted: bool = True) -> None:
    history = model.history.model  # type: ignore[attr-defined]
    live = model._meta.db_table
    agrees = _AGREES.format(live=live, history=history._meta.db_table)
    changed = _at_commit("has_history", pgtrigger.Update | pgtrigger.Delete, agrees)
    pgtrigger.register(changed, _noting(live), no_truncate())(model)
    noting = _noting(live, _AUTHORS_EXIST, "max(assertion_id)" if asserted else "NULL")
    pgtrigger.register(noting, *append_only())(history)
    if asserted:
        pgtrigger.register(_past_is_closed())(history)
    pgtrigger.register(_checking(model, history))(Unchecked)


# `+ 0` keeps PostgreSQL on the index of `id`, instead of walking all history from its newest row.
_AGREES = """
    IF TG_OP = 'UPDATE' AND NEW.id <> OLD.id OR NOT coalesce((
        SELECT CASE WHEN latest.history_type = '-' THEN live.id IS NULL
                    ELSE to_jsonb(latest) @> to_jsonb(live) END
        FROM {history} AS latest LEFT JOIN {live} AS live USING (id)
        WHERE latest.id = coalesce(NEW.id, OLD.id) ORDER BY latest.history_id + 0 DESC LIMIT 1
    ), false) THEN
        RAISE EXCEPTION 'A row of {live} must match its latest history row';
    END IF;
    RETURN NULL;
"""

_AUTHORS_EXIST = """
    IF EXISTS (SELECT history_user_id FROM added WHERE history_user_id IS NOT NULL
               EXCEPT SELECT id FROM core_user) THEN
        RAISE foreign_key_violation USING MESSAGE = 'The author of a history row must be a user';
    END IF;
"""

# EXECUTE plans it afresh, since a plan made for one row or a small table won't do for a million.
_CHECK = """
    IF NEW.assertion IS NOT NULL
            AND NOT EXISTS (SELECT FROM tariffs_assertion WHERE number = NEW.assertion) THEN
        RAISE EXCEPTION 'A row of {history} belongs to no assertion';
    END IF;
    WITH noted AS (DELETE FROM tariffs_unchecked WHERE live_table = '{live}' RETURNING ids)
    SELECT array_agg(DISTINCT id) INTO added FROM noted, unnest(noted.ids) AS id;
    IF added IS NULL THEN
        RETURN NULL;
    END IF;
    EXECUTE $query$
        WITH stored AS MATERIALIZED (SELECT * FROM {live} WHERE id = ANY($1)),
        latest AS (
            SELECT DISTINCT ON (id) * FROM {history} WHERE id = ANY($1) ORDER BY id, history_id DESC
        )
        SELECT CASE WHEN EXISTS (
            SELECT FROM latest FULL JOIN stored USING (id)
            WHERE CASE WHEN latest.history_type = '-' THEN stored.id IS NOT NULL
                       ELSE ROW({latest}) IS DISTINCT FROM ROW({stored}) END
        ) THEN 'history' {keys} END
    $query$ INTO fault USING added;
    IF fault = 'history' THEN
        RAISE EXCEPTION 'A row of {live} must match its latest history row';
    ELSIF fault IS NOT NULL THEN
        RAISE foreign_key_violation
            USING MESSAGE = 'The ' || fault || ' of a row of {live} does not exist';
    END IF;
    RETURN NULL;
"""

_KEY_IS_BROKEN = """WHEN EXISTS (
    SELECT FROM (SELECT DISTINCT {column} AS id FROM stored WHERE {column} IS NOT NULL) AS cited
    WHERE NOT EXISTS (SELECT FROM {table} AS target WHERE target.{key} = cited.id)
) THEN '{name}'"""


def _at_commit(
    name: str, operation: pgtrigger.Operation, func: str, **more: Any
) -> pgtrigger.Trigger:
    """Return a deferred trigger, as a live row and its history can't be written at once."""
    return pgtrigger.Trigger(
        name=name,
        when=pgtrigger.After,
        operation=operation,
        timing=pgtrigger.Deferred,
        func=func,
        **more,
    )


def _after_adding(name: str, func: str) -> pgtrigger.Trigger:
    """Return a trigger that runs once for each INSERT, whose rows it calls `added`."""
    return pgtrigger.Trigger(
        name=name,
        level=pgtrigger.Statement,
        when=pgtrigger.After,
        operation=pgtrigger.Insert,
        referencing=pgtrigger.Referencing(new="added"),
        func=func,
    )


def _noting(live: str, first: str = "", assertion: str = "NULL") -> pgtrigger.Trigger:
    return _after_adding(
        "checked_at_commit",
        f"""{first}
            INSERT INTO tariffs_unchecked (live_table, ids, assertion)
            SELECT '{live}', array_agg(id), {assertion} FROM added HAVING count(*) > 0;
            RETURN NULL;
        """,
    )


def _checking(model: type[models.Model], history: type[models.Model]) -> pgtrigger.Trigger:
    """Return the trigger that checks a table's noted rows against their history and their keys."""
    live = model._meta.db_table
    fields: list[Any] = sorted(model._meta.concrete_fields, key=lambda field: field.name)
    keys = [
        _KEY_IS_BROKEN.format(
            name=field.name,
            column=field.column,
            table=field.remote_field.model._meta.db_table,
            key=field.remote_field.model._meta.pk.column,
        )
        for field in fields
        if field.is_relation and not field.db_constraint
    ]
    check = _CHECK.format(
        live=live,
        history=history._meta.db_table,
        keys=" ".join(keys),
        latest=", ".join(f"latest.{field.column}" for field in fields),
        stored=", ".join(f"stored.{field.column}" for field in fields),
    )
    return _at_commit(
        f"{model._meta.model_name}_agrees",
        pgtrigger.Insert,
        check,
        condition=pgtrigger.Q(new__live_table=live),
        declare=[("added", "bigint[]"), ("fault", "text")],
    )


def _past_is_closed() -> pgtrigger.Trigger:
    """Return a trigger that refuses more history once an assertion's own row is written."""
    return _after_adding(
        "past_is_closed",
        f"""
            PERFORM FROM core_counter WHERE name = '{COUNTER}' FOR NO KEY UPDATE;
            IF EXISTS (SELECT FROM added WHERE assertion_id IS DISTINCT FROM
                       (SELECT coalesce(max(number), 0) + 1 FROM tariffs_assertion)) THEN
                RAISE EXCEPTION 'Rows of % can only be added by a new assertion', TG_TABLE_NAME;
            END IF;
            RETURN NULL;
        """,
    )
