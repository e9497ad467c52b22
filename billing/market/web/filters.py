from typing import Any

from django.db.models import QuerySet

from billing.market import queries
from larkspur.core.web import filters


class DayFilters(filters.FilterSet):
    first_day = filters.DayFilter("day", lookup_expr="gte", label="From")
    last_day = filters.DayFilter("day", lookup_expr="lte", label="To")


class PositionFilters(filters.FilterSet):
    node = filters.CodeFilter("node__code", label="Node")
    day = filters.DayFilter(label="Day")
    first_day = filters.DayFilter("day", lookup_expr="gte", label="From")
    last_day = filters.DayFilter("day", lookup_expr="lte", label="To")


class SubmissionFilters(PositionFilters):
    awaiting_receipt = filters.YesNoFilter("receipt", lookup_expr="isnull", label="No receipt")
    to_send = filters.YesNoFilter(label="To send", method="by_sending")

    def by_sending(self, found: QuerySet[Any], name: str, waits: bool) -> QuerySet[Any]:
        return (found.filter if waits else found.exclude)(pk__in=queries.to_send().values("pk"))


class ReconciliationFilters(PositionFilters):
    flagged = filters.YesNoFilter(label="Flagged")


class SiteFilters(PositionFilters):
    site = filters.CodeFilter("site__code", label="Site")
