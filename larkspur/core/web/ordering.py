from typing import Any

from django.db.models import QuerySet


def total_ordering(queryset: QuerySet[Any]) -> list[Any]:
    """The queryset's order, with the primary key to break ties where rows have one."""
    query = queryset.query
    if query.values_select and (query.group_by or query.distinct):
        return list(query.order_by)
    order = list(query.order_by or queryset.model._meta.ordering or [])
    is_total = query.combinator or {"pk", "-pk", "id", "-id"} & set(order)
    return order if is_total else [*order, "pk"]
