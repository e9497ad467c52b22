"""One filter set for each list: its page, its CSV and its route."""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from larkspur.core import clock
from larkspur.core.web import filters
from tariffs.models import Asserted, Contract, Node, Placement, Plan
from tariffs.queries.effective import in_force_on


class CodeFilters(filters.FilterSet):
    q = filters.SearchFilter("code")


class AssertionFilters(filters.FilterSet):
    q = filters.SearchFilter("summary", "reason")
    author = filters.CharFilter("author__username", label="Author")
    first_day = filters.SinceFilter("asserted_at", label="Made from")
    last_day = filters.UntilFilter("asserted_at", label="Made until")


class SiteFilters(filters.FilterSet):
    """Each filter finds today's rows first, which avoids looking up every site's contract."""

    q = filters.CharFilter(method="search", label="Site or customer", max_length=200)
    plan = filters.CharFilter(method="on_plan", label="Plan")
    node = filters.CharFilter(method="at_node", label="Node")
    supplied = filters.YesNoFilter("plan", method="having", label="Supplied")
    occupied = filters.YesNoFilter("customer", method="having", label="Has a customer")

    def search(self, sites: QuerySet[Any], _: str, text: str) -> QuerySet[Any]:
        customer = Q(customer__code__icontains=text) | Q(customer__name__icontains=text)
        return sites.filter(Q(code__icontains=text) | _today(Contract, customer))

    def on_plan(self, sites: QuerySet[Any], _: str, code: str) -> QuerySet[Any]:
        codes = filters.stored_codes(Plan.objects.all(), code)
        return sites.filter(_today(Contract, Q(plan__code__in=codes)))

    def at_node(self, sites: QuerySet[Any], _: str, code: str) -> QuerySet[Any]:
        codes = filters.stored_codes(Node.objects.all(), code)
        return sites.filter(_today(Placement, Q(node__code__in=codes)))

    def having(self, sites: QuerySet[Any], column: str, wanted: bool) -> QuerySet[Any]:
        contracts = in_force_on(Contract, clock.today()).filter(**{f"{column}__isnull": False})
        has = Exists(contracts.filter(site=OuterRef("pk")))
        return sites.filter(has if wanted else ~has)


def _today(model: type[Asserted], which: Q) -> Q:
    return Q(pk__in=in_force_on(model, clock.today()).filter(which).values("site"))


class CustomerFilters(filters.FilterSet):
    q = filters.SearchFilter("code", "name", "email")


class ContractFilters(filters.FilterSet):
    site = filters.CodeFilter("site__code", label="Site")
    plan = filters.CodeFilter("plan__code", label="Plan")
    customer = filters.CodeFilter("customer__code", label="Customer")


class LinkFilters(filters.FilterSet):
    site = filters.CodeFilter("site__code", label="Site")
    meter_point = filters.CodeFilter("meter_point__code", label="Meter point")


class PlacementFilters(filters.FilterSet):
    site = filters.CodeFilter("site__code", label="Site")
    node = filters.CodeFilter("node__code", label="Node")
