from typing import Any

from django.db import models


def citation(to: Any, *, null: bool = False, indexed: bool = False) -> Any:
    """Return a foreign key on a table that is written in bulk, to a row that can't be deleted.

    PostgreSQL checks a foreign key row by row, which would cost more than writing the row.
    """
    return models.ForeignKey(
        to, models.DO_NOTHING, null=null, db_constraint=False, db_index=indexed, related_name="+"
    )
