from typing import Any

from django.db.models import Max, Min, QuerySet

from billing.invoices.books.models import INCOME, LedgerAccount
from billing.invoices.books.queries.journal import DAY_TOTALS
from larkspur.core.web import filters

BILLED = "billed"
_OF_ENTRIES_ONLY = ("document", "site")


class EntryFilters(filters.FilterSet):
    first_day = filters.DayFilter("day", lookup_expr="gte", label="From")
    last_day = filters.DayFilter("day", lookup_expr="lte", label="To")
    account = filters.ChoiceFilter(
        label="Account",
        choices=[*LedgerAccount.choices, (BILLED, "Billed (all but receivables and tax)")],
        method="by_account",
    )
    plan = filters.CharFilter(label="Plan", lookup_expr="iexact")
    charge = filters.CharFilter(label="Charge", lookup_expr="iexact")
    month = filters.MonthFilter(label="Belongs to")
    document = filters.IntegerFilter("document_id", label="Document")
    site = filters.CodeFilter("site__code", label="Site")
    correction = filters.YesNoFilter(label="Correction")
    estimated = filters.YesNoFilter(label="Estimated")

    def by_account(self, found: QuerySet[Any], name: str, account: str) -> QuerySet[Any]:
        return found.filter(account__in=INCOME if account == BILLED else [account])

    def filter_queryset(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        """The days' totals say which documents can match, so the others are never read."""
        numbers = self._day_totals().aggregate(
            first=Min("first_document", default=0), last=Max("last_document", default=0)
        )
        among = queryset.filter(document_id__gte=numbers["first"], document_id__lte=numbers["last"])
        found: QuerySet[Any] = super().filter_queryset(among)
        return found

    def to_add_up(self) -> QuerySet[Any]:
        """Return the fewest rows that add up to the entries that match."""
        if not self.is_valid():
            return DAY_TOTALS.none()
        if all(self.form.cleaned_data[name] in (None, "") for name in _OF_ENTRIES_ONLY):
            return self._day_totals()
        found: QuerySet[Any] = self.qs
        return found

    def _day_totals(self) -> QuerySet[Any]:
        found = DAY_TOTALS.all()
        for name, value in self.form.cleaned_data.items():
            if name not in _OF_ENTRIES_ONLY:
                found = self.filters[name].filter(found, value)
        return found


class AmountFilters(filters.FilterSet):
    site = filters.CodeFilter("site__code", label="Site")
