"""Cursor pagination on a list's whole ordering.

DRF's own cursor keeps the first field and an offset of at most 1,000, so it never gets past a day
that has more sites than that.
"""

from collections.abc import Sequence
from typing import Any

from django.core import signing
from django.db.models import F, Q, QuerySet
from rest_framework import serializers
from rest_framework.pagination import BasePagination
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from larkspur.core.refusals import Refusal
from larkspur.core.web.filters import total_ordering

USUAL_SIZE = 100
LARGEST_SIZE = 1000


class BadCursor(Refusal):
    code = "bad_cursor"
    message = "This cursor isn't one of this list's. Follow `next` as it was given."
    field = "cursor"


class _PageQuery(serializers.Serializer[Any]):
    page_size = serializers.IntegerField(min_value=1, default=USUAL_SIZE)


class Cursor(BasePagination):
    """Takes a queryset ordered by fields that are never null, or a plain list."""

    parameters = ("page_size", "cursor")
    pin_names: Sequence[str] = ()
    position: Any

    def paginate_queryset(self, queryset: Any, request: Any, view: Any = None) -> list[Any]:
        self.request = request
        self.pins = {name: getattr(view, name) for name in getattr(view, "pins", ())}
        query = _PageQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        size = min(query.validated_data["page_size"], LARGEST_SIZE)
        turn = _by_key if isinstance(queryset, QuerySet) else _by_offset
        rows, self.position = turn(queryset, self._given_position(), size)
        return rows

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self._next_url(), **self.pins})

    def _given_position(self) -> Any:
        cursor = self.request.query_params.get("cursor")
        try:
            return self._signer().unsign_object(cursor) if cursor else None
        except signing.BadSignature as error:
            raise BadCursor from error

    def _next_url(self) -> str | None:
        if self.position is None:
            return None
        url: str = self.request.build_absolute_uri()
        cursor = self._signer().sign_object(self.position)
        for name, value in {**self.pins, "cursor": cursor}.items():
            url = url if value is None else replace_query_param(url, name, value)
        return url

    def _signer(self) -> signing.Signer:
        return signing.Signer(salt=self.request.path)

    def get_paginated_response_schema(self, schema: Any) -> dict[str, Any]:
        properties = {"results": schema, "next": {"type": "string", "nullable": True}}
        for name in self.pin_names:
            properties[name] = {"type": "integer", "nullable": True}
        return {"type": "object", "required": list(properties), "properties": properties}

    def get_schema_operation_parameters(self, view: Any) -> list[dict[str, Any]]:
        size = {"type": "integer", "minimum": 1, "default": USUAL_SIZE}
        return [
            _parameter("page_size", size, f"A page holds at most {LARGEST_SIZE} results."),
            _parameter("cursor", {"type": "string"}, "Set by `next`."),
        ]


def _parameter(name: str, schema: dict[str, Any], description: str) -> dict[str, Any]:
    return {"name": name, "in": "query", "schema": schema, "description": description}


def _by_offset(rows: Any, start: int | None, size: int) -> tuple[list[Any], int | None]:
    end = (start or 0) + size
    return list(rows[start:end]), end if end < len(rows) else None


def _by_key(
    queryset: QuerySet[Any], after: list[str] | None, size: int
) -> tuple[list[Any], list[str] | None]:
    order = {f"cursor_{index}": field for index, field in enumerate(total_ordering(queryset))}
    keyed = queryset.annotate(**{key: F(field.lstrip("-")) for key, field in order.items()})
    keyed = keyed.order_by(*(f"-{key}" if field[0] == "-" else key for key, field in order.items()))
    rows = list((keyed.filter(_beyond(order, after)) if after else keyed)[: size + 1])
    if len(rows) <= size:
        return rows, None
    last = rows[size - 1]
    values = last if isinstance(last, dict) else vars(last)
    return rows[:size], [str(values[key]) for key in order]


def _beyond(order: dict[str, str], position: list[str]) -> Q:
    """Return the condition as `a >= x AND (a > x OR ...)`, which an index on `a` can serve."""
    if len(position) != len(order):
        raise BadCursor
    condition = Q()
    for (key, field), value in reversed(list(zip(order.items(), position, strict=True))):
        lookup = f"{key}__lt" if field[0] == "-" else f"{key}__gt"
        past = Q(**{lookup: value})
        condition = Q(**{f"{lookup}e": value}) & (past | condition) if condition else past
    return condition
