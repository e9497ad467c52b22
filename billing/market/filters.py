from larkspur.core.web import filters


class DayFilters(filters.FilterSet):
    first_day = filters.DayFilter("day", lookup_expr="gte", label="From")
    last_day = filters.DayFilter("day", lookup_expr="lte", label="To")


class PositionFilters(filters.FilterSet):
    node = filters.CharFilter("node__code", label="Node")
    day = filters.DayFilter(label="Day")
    first_day = filters.DayFilter("day", lookup_expr="gte", label="From")
    last_day = filters.DayFilter("day", lookup_expr="lte", label="To")


class SubmissionFilters(PositionFilters):
    awaiting_receipt = filters.YesNoFilter("receipt", lookup_expr="isnull", label="No receipt")


class ReconciliationFilters(PositionFilters):
    flagged = filters.YesNoFilter(label="Flagged")


class SiteFilters(PositionFilters):
    site = filters.CharFilter("site__code", label="Site")
