"""Triggers that keep each live row equal to its latest history row, and history unchanged."""

import pgtrigger
from django.db import models

from larkspur.core.models.guards import append_only, no_truncate

COUNTER = "assertion"


def guard_history(model: type[models.Model], *, asserted: bool = True) -> None:
    history = model.history.model  # type: ignore[attr-defined]
    agrees = _AGREES.format(live=model._meta.db_table, history=history._meta.db_table)
    changes = pgtrigger.Insert | pgtrigger.Update | pgtrigger.Delete
    pgtrigger.register(_at_commit("has_history", changes, agrees), no_truncate())(model)
    pgtrigger.register(*append_only())(history)
    if asserted:
        sealed = _at_commit("is_asserted", pgtrigger.Insert, _ASSERTED + agrees)
        pgtrigger.register(sealed, _past_is_closed())(history)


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

_ASSERTED = """
    IF NOT EXISTS (SELECT FROM tariffs_assertion WHERE number = NEW.assertion_id) THEN
        RAISE EXCEPTION 'A row of % belongs to no assertion', TG_TABLE_NAME;
    END IF;
"""


def _at_commit(name: str, operation: pgtrigger.Operation, func: str) -> pgtrigger.Trigger:
    """Return a deferred trigger, as a live row and its history can't be written at once."""
    return pgtrigger.Trigger(
        name=name, when=pgtrigger.After, operation=operation, timing=pgtrigger.Deferred, func=func
    )


def _past_is_closed() -> pgtrigger.Trigger:
    """Return a trigger that refuses more history once an assertion's own row is written."""
    return pgtrigger.Trigger(
        name="past_is_closed",
        level=pgtrigger.Statement,
        when=pgtrigger.After,
        operation=pgtrigger.Insert,
        referencing=pgtrigger.Referencing(new="added"),
        func=f"""
            PERFORM FROM core_counter WHERE name = '{COUNTER}' FOR NO KEY UPDATE;
            IF EXISTS (SELECT FROM added WHERE assertion_id IS DISTINCT FROM
                       (SELECT coalesce(max(number), 0) + 1 FROM tariffs_assertion)) THEN
                RAISE EXCEPTION 'Rows of % can only be added by a new assertion', TG_TABLE_NAME;
            END IF;
            RETURN NULL;
        """,
    )
