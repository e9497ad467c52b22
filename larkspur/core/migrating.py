"""Keeps a first start and an upgrade short.

After each operation of a migration, Django builds a new class for the changed model and for every
model that is related to it. Here that is nearly all of them, and it takes far longer than the SQL.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

from django.db import migrations
from django.db.migrations.state import ProjectState
from pgtrigger.migrations import AddTrigger, RemoveTrigger

StateForwards = Callable[[Any, str, ProjectState], None]
_ON_ONE_TABLE: list[Any] = [
    migrations.CreateModel,
    migrations.AddField,
    migrations.AlterField,
    migrations.AddConstraint,
    migrations.AddIndex,
    AddTrigger,
    RemoveTrigger,
]


@contextmanager
def quickly() -> Iterator[None]:
    """Build only the changed model again, after an operation that can touch no other table."""
    usual = {operation: operation.state_forwards for operation in _ON_ONE_TABLE}
    for operation, forwards in usual.items():
        operation.state_forwards = _building_one_model(forwards)
    try:
        yield
    finally:
        for operation, forwards in usual.items():
            operation.state_forwards = forwards


def _building_one_model(forwards: StateForwards) -> StateForwards:
    def state_forwards(operation: Any, app: str, state: ProjectState) -> None:
        key = app, getattr(operation, "model_name_lower", None) or operation.name_lower
        if "apps" not in vars(state) or _reaches_other_tables(operation, state.models.get(key)):
            return forwards(operation, app, state)
        descriptions = copy(state)  # It shares those of the models, and has no classes to build.
        del descriptions.apps
        forwards(operation, app, descriptions)
        state.apps.unregister_model(*key)
        state.apps.render_multiple([state.models[key]])
        state.is_delayed = True  # So Django builds them all afresh before it runs any Python.

    return state_forwards


def _reaches_other_tables(operation: Any, model: Any) -> bool:
    """Say whether a key that others may cite is changed, or a many-to-many table is involved."""
    fields = dict(model.fields if model else operation.fields)
    changed = [operation.field] if hasattr(operation, "field") else []
    if isinstance(operation, migrations.AlterField):
        changed.append(fields[operation.name])
    return any(field.unique for field in changed) or any(
        field.many_to_many for field in (*fields.values(), *changed)
    )
