"""A list that sorts, filters, pages and exports, with all of that in its URL."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from html import unescape
from itertools import islice
from typing import Any

from django.core.exceptions import BadRequest, FieldError
from django.core.paginator import InvalidPage
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import strip_tags
from django.utils.safestring import SafeString
from django.utils.text import slugify
from django_filters import FilterSet
from django_tables2 import LazyPaginator, RequestConfig
from django_tables2.rows import BoundRow

from larkspur.core.api import ignored
from larkspur.core.web.downloads import csv_download
from larkspur.core.web.filters import total_ordering
from larkspur.core.web.pages import Page
from larkspur.core.web.tables import SelectColumn, Table

_EXPORT_BATCH = 2000
_LAST_PAGE = 1_000_000


class ListPage(Page):
    """`actions` and `bulk_actions` are URL names of form pages; `empty` says what to do first.

    `parameters` are those that the page reads besides its filters. It names any other as ignored.
    """

    template_name = "kit/list.html"
    table_class: type[Table]
    filterset_class: type[FilterSet] | None = None
    actions: Sequence[str] = ()
    bulk_actions: Sequence[str] = ()
    parameters: Sequence[str] = ()
    empty = ""
    per_page = 50

    def get_object(self) -> Any:
        return None

    def get_queryset(self) -> Any:
        """Return a queryset in the list's usual order or, without a filter set, a plain list."""
        assert self.queryset is not None
        return self.queryset.all()

    def get_actions(self) -> Sequence[str]:
        return self.actions

    def summarise(self, records: Any) -> Any:
        """Return the rows to show for the filtered records, such as their totals."""
        return records

    def enrich(self, records: list[Any]) -> None:
        """Attach to one page of records whatever the queryset couldn't, in a few queries."""

    @cached_property
    def filterset(self) -> FilterSet | None:
        if self.filterset_class is None:
            return None
        return self.filterset_class(self.request.GET, self.get_queryset(), request=self.request)

    @cached_property
    def unknown_filters(self) -> list[str]:
        filters = self.filterset.filters if self.filterset else ()
        known = {*filters, *self.parameters, "export", "page", "sort"}
        return [name for name in self.request.GET if name and name not in known]

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        is_valid = self.filterset is None or self.filterset.is_valid()
        table = self._table(is_valid)
        if is_valid and request.GET.get("export") == "csv":
            export = csv_download(self._exported(table), f"{slugify(self.get_title())}.csv")
            ignored.announce(export, ignored.escaped(self.unknown_filters))
            return export
        rows = self._turn_to_page(table)
        context = self.get_context_data(table=table, rows=rows, **self._filter_facts())
        return self.render_to_response(context, status=200 if is_valid else 400)

    def _table(self, is_valid: bool) -> Table:
        if self.filterset is None:
            records = self.get_queryset()
        else:
            records = self.filterset.qs if is_valid else self.filterset.queryset.none()
        records = self.summarise(records)
        table = self.table_class(records, **self._selection())
        if isinstance(records, QuerySet):
            _offer_only_possible_sorts(table, records)
        RequestConfig(self.request, paginate=False).configure(table)
        if isinstance(records, QuerySet):
            # Rows that tie in the chosen column must keep their places from page to page.
            chosen = table.data.data
            order = dict.fromkeys([*chosen.query.order_by, *total_ordering(records)])
            table.data.data = chosen.order_by(*order)
        return table

    def _selection(self) -> dict[str, Any]:
        if not self.bulk_actions:
            return {}
        return {
            "extra_columns": [("selected", SelectColumn())],
            "sequence": ("selected", *(self.table_class._meta.sequence or ["..."])),
        }

    def _turn_to_page(self, table: Table) -> range:
        """Return the numbers of the page's rows. Nothing counts the whole list."""
        try:
            number = min(int(self.request.GET.get("page", 1)), _LAST_PAGE)
            table.paginate(LazyPaginator, self.per_page, number)
        except (ValueError, InvalidPage):
            table.paginate(LazyPaginator, self.per_page, 1)
        self.enrich([row.record for row in table.page.object_list])
        first = (table.page.number - 1) * self.per_page + 1
        return range(first, first + len(table.page.object_list))

    def _filter_facts(self) -> dict[str, Any]:
        if self.filterset is None:
            return {}
        form = self.filterset.form
        dropped = {*form.fields, *self.unknown_filters, "page"}
        kept = [pair for pair in self.request.GET.items() if pair[0] not in dropped]
        return {"filters": form, "is_filtered": any(field.data for field in form), "kept": kept}

    def _exported(self, table: Table) -> Iterator[list[Any]]:
        columns = [c for c in table.columns.iterall() if not c.column.exclude_from_export]
        yield [_as_text(column.header) for column in columns]
        data = table.data.data
        records = data.iterator(_EXPORT_BATCH) if isinstance(data, QuerySet) else iter(data)
        while batch := list(islice(records, _EXPORT_BATCH)):
            self.enrich(batch)
            for record in batch:
                row = BoundRow(record, table)
                yield [_as_text(row.get_cell_value(column.name)) for column in columns]


def selected_ids(request: HttpRequest) -> list[int]:
    """Return the rows that were ticked, for the form page of a bulk action."""
    ticked = request.GET.getlist("selected")
    if not all(t.isdecimal() and len(t) < 19 for t in ticked):
        raise BadRequest("The selection is not a list of ids.")
    return [int(text) for text in ticked]


def _offer_only_possible_sorts(table: Table, records: QuerySet[Any]) -> None:
    """The database can't sort by a property, or by what `enrich` attaches."""
    for column in table.columns:
        if column.orderable and not hasattr(table, f"order_{column.name}"):
            try:
                records.order_by(*(field.for_queryset() for field in column.order_by))
            except FieldError:
                column.column.orderable = False


def _as_text(cell: Any) -> Any:
    return unescape(strip_tags(cell)).strip() if isinstance(cell, SafeString) else cell
