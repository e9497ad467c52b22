"""Filters whose input is bounded. One filter set serves a page, its CSV and the API."""

from datetime import date
from functools import reduce
from operator import or_
from typing import Any

import django_filters
from django import forms
from django.db.models import Q, QuerySet
from django_filters import CharFilter, ChoiceFilter, FilterSet
from drf_spectacular.utils import extend_schema_field

from larkspur.core import clock
from larkspur.core.engine import halfhours
from larkspur.core.web.forms import DayField, MonthField

__all__ = [
    "CharFilter",
    "ChoiceFilter",
    "CodeFilter",
    "DayFilter",
    "FilterSet",
    "IntegerFilter",
    "MonthFilter",
    "SearchFilter",
    "SinceFilter",
    "UntilFilter",
    "YesNoFilter",
    "stored_codes",
]


class CodeFilter(CharFilter):
    """Finds a code in any letter case, unless a record has that very code."""

    def filter(self, qs: QuerySet[Any], value: str) -> QuerySet[Any]:
        if not value:
            return qs
        *relations, field = self.field_name.split("__")
        records = qs
        for relation in relations:
            records = records.model._meta.get_field(relation).related_model._default_manager.all()
        return qs.filter(**{f"{self.field_name}__in": stored_codes(records, value, field)})


def stored_codes(records: QuerySet[Any], typed: str, field: str = "code") -> list[str]:
    """Return the code as typed if a record has it, and else those that differ only in case."""
    if records.filter(**{field: typed}).exists():
        return [typed]
    alike = records.filter(**{f"{field}__iexact": typed}).order_by()
    return list(alike.values_list(field, flat=True).distinct())


class DayFilter(django_filters.DateFilter):
    field_class = DayField


class SinceFilter(DayFilter):
    """Instants from the start of a day. A `__date` lookup would read it in the active time zone."""

    def filter(self, qs: QuerySet[Any], value: date | None) -> QuerySet[Any]:
        if value is None:
            return qs
        return qs.filter(**{f"{self.field_name}__gte": halfhours.day_start(value, clock.zone())})


class UntilFilter(DayFilter):
    """Instants up to the end of a day."""

    def filter(self, qs: QuerySet[Any], value: date | None) -> QuerySet[Any]:
        if value is None:
            return qs
        return qs.filter(**{f"{self.field_name}__lt": halfhours.day_end(value, clock.zone())})


@extend_schema_field({"type": "string", "pattern": "^[0-9]{4}-[0-9]{2}$"})
class MonthFilter(django_filters.Filter):
    """Takes `2026-06`, and compares with the first day of that month."""

    field_class = MonthField


@extend_schema_field(int)
class IntegerFilter(django_filters.Filter):
    field_class = forms.IntegerField

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"min_value": 0, "max_value": 2**63 - 1, **kwargs})


@extend_schema_field(bool)
class YesNoFilter(django_filters.TypedChoiceFilter):
    """Unlike a BooleanFilter, it refuses a value that is neither `true` nor `false`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, coerce=lambda text: text == "true", **kwargs)
        self.field_class = _YesNoField


class _YesNoField(forms.TypedChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(choices=[("", "Any"), ("true", "Yes"), ("false", "No")], **kwargs)

    def to_python(self, value: Any) -> str:
        text = str(value or "").lower()
        return {"1": "true", "0": "false"}.get(text, text)


class SearchFilter(CharFilter):
    """Finds the text in any of several fields."""

    def __init__(self, *fields: str, label: str = "Search") -> None:
        super().__init__(label=label, max_length=200)
        self.searched = fields

    def filter(self, qs: QuerySet[Any], value: str) -> QuerySet[Any]:
        if not value:
            return qs
        matches = (Q(**{f"{field}__icontains": value}) for field in self.searched)
        return qs.filter(reduce(or_, matches))


def total_ordering(queryset: QuerySet[Any]) -> list[Any]:
    """Return the queryset's order, with the primary key to break ties where rows have one."""
    query = queryset.query
    if query.values_select and (query.group_by or query.distinct):
        return list(query.order_by)
    order = list(query.order_by or queryset.model._meta.ordering or [])
    is_total = query.combinator or {"pk", "-pk", "id", "-id"} & set(order)
    return order if is_total else [*order, "pk"]
