from datetime import date
from typing import Any

from django.db.models import QuerySet

from billing.rating import queries
from billing.rating.models import UnratedDay
from billing.rating.store import stored_days
from larkspur.core.engine.halfhours import EARLIEST_DAY, LATEST_DAY, Days
from larkspur.core.web import filters
from tariffs.models import Site


class SiteDayFilters(filters.FilterSet):
    site = filters.CharFilter(label="Site", method="of_site")
    first_day = filters.DayFilter("day", "gte", label="From")
    last_day = filters.DayFilter("day", "lte", label="To")
    closed = filters.YesNoFilter(label="Closed")
    estimated = filters.YesNoFilter("estimated_intervals", label="Estimated", method="having")
    incomplete = filters.YesNoFilter("missing_intervals", label="Incomplete", method="having")

    def of_site(self, found: QuerySet[Any], name: str, code: str) -> QuerySet[Any]:
        given: dict[str, date | None] = self.form.cleaned_data
        days = Days(given.get("first_day") or EARLIEST_DAY, given.get("last_day") or LATEST_DAY)
        codes = filters.stored_codes(Site.objects.all(), code)
        return found.filter(site__code__in=codes, day__in=stored_days(days))

    def having(self, found: QuerySet[Any], name: str, some: bool) -> QuerySet[Any]:
        return (found.exclude if some else found.filter)(**{name: 0})


class UnratedFilters(filters.FilterSet):
    site = filters.CodeFilter("site__code", label="Site")
    first_day = filters.DayFilter("day", "gte", label="From")
    last_day = filters.DayFilter("day", "lte", label="To")
    obstacle = filters.ChoiceFilter(
        label="Cause", choices=UnratedDay._meta.get_field("obstacle").choices
    )
    delivery = filters.IntegerFilter(label="Delivery", method="of_delivery")

    def of_delivery(self, found: QuerySet[Any], name: str, number: int) -> QuerySet[Any]:
        return queries.of_delivery(found, number)
