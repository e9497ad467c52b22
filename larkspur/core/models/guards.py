"""Triggers by which PostgreSQL itself refuses what must never happen."""

import pgtrigger


def no_truncate() -> pgtrigger.Trigger:
    return pgtrigger.Trigger(
        name="no_truncate",
        level=pgtrigger.Statement,
        when=pgtrigger.Before,
        operation=pgtrigger.Truncate,
        func="RAISE EXCEPTION 'Cannot truncate %', TG_TABLE_NAME;",
    )


def never_deleted() -> list[pgtrigger.Trigger]:
    return [pgtrigger.Protect(name="never_deleted", operation=pgtrigger.Delete), no_truncate()]


def keeps_its_id() -> pgtrigger.Trigger:
    """With `never_deleted`, do for a cited row what a foreign key would."""
    return pgtrigger.ReadOnly(name="keeps_its_id", fields=["id"])


def append_only(*, deletable_if: str = "false") -> list[pgtrigger.Trigger]:
    """Refuse UPDATE, TRUNCATE, and DELETE of any row but those that the SQL condition names."""
    guard = pgtrigger.Trigger(
        name="append_only",
        when=pgtrigger.Before,
        operation=pgtrigger.Update | pgtrigger.Delete,
        func=f"""
            IF TG_OP = 'DELETE' AND ({deletable_if}) THEN RETURN OLD; END IF;
            RAISE EXCEPTION 'Cannot % a row of %: it is append-only', TG_OP, TG_TABLE_NAME;
        """,
    )
    return [guard, no_truncate()]
