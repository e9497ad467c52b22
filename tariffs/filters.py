"""One filter set for each list: its page, its CSV and its route."""

from larkspur.core.web import filters


class CodeFilters(filters.FilterSet):
    q = filters.SearchFilter("code")


class AssertionFilters(filters.FilterSet):
    q = filters.SearchFilter("summary", "reason")
    author = filters.CharFilter("author__username", label="Author")
    first_day = filters.DayFilter("asserted_at__date", "gte", label="Made from")
    last_day = filters.DayFilter("asserted_at__date", "lte", label="Made until")


class SiteFilters(filters.FilterSet):
    q = filters.SearchFilter("code", "customer", "customer_name", label="Site or customer")
    plan = filters.CharFilter(label="Plan")
    node = filters.CharFilter(label="Node")
    supplied = filters.YesNoFilter("plan", "isnull", exclude=True, label="Supplied")
    occupied = filters.YesNoFilter("customer", "isnull", exclude=True, label="Has a customer")


class CustomerFilters(filters.FilterSet):
    q = filters.SearchFilter("code", "name", "email")


class ContractFilters(filters.FilterSet):
    site = filters.CharFilter("site__code", label="Site")
    plan = filters.CharFilter("plan__code", label="Plan")
    customer = filters.CharFilter("customer__code", label="Customer")


class LinkFilters(filters.FilterSet):
    site = filters.CharFilter("site__code", label="Site")
    meter_point = filters.CharFilter("meter_point__code", label="Meter point")


class PlacementFilters(filters.FilterSet):
    site = filters.CharFilter("site__code", label="Site")
    node = filters.CharFilter("node__code", label="Node")
