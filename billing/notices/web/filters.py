"""The filters of notices and retractions. Each serves a page, its CSV and the API."""

from datetime import date

from django.db.models import QuerySet

from billing.notices import queries
from billing.notices.models import Finding, Notice, NoticeError, Retraction
from larkspur.core import clock
from larkspur.core.engine.halfhours import day_end, day_start
from larkspur.core.web import filters


class NoticeFilters(filters.FilterSet):
    site = filters.CodeFilter("site__code", label="Site")
    q = filters.SearchFilter("customer__name", "customer__code", label="Customer")
    state = filters.ChoiceFilter(choices=Notice.State.choices)
    run = filters.IntegerFilter(label="Run")
    retraction = filters.IntegerFilter("retractions", label="Retraction")
    peak_day = filters.DayFilter(label="Day of the peak", method="by_peak_day")
    to_post = filters.YesNoFilter(label="To post", method="by_posting")
    never_emailed = filters.YesNoFilter(label="Sent with no mail server", method="by_delivery")

    def by_delivery(self, found: QuerySet[Notice], name: str, lost: bool) -> QuerySet[Notice]:
        return (found.filter if lost else found.exclude)(pk__in=queries.never_emailed())

    def by_peak_day(self, found: QuerySet[Notice], name: str, day: date) -> QuerySet[Notice]:
        zone = clock.zone()
        return found.filter(peak_at__gte=day_start(day, zone), peak_at__lt=day_end(day, zone))

    def by_posting(self, found: QuerySet[Notice], name: str, waits: bool) -> QuerySet[Notice]:
        return (found.filter if waits else found.exclude)(pk__in=queries.unsent_notices())


class FindingFilters(filters.FilterSet):
    site = filters.CodeFilter("site__code", label="Site")
    outcome = filters.ChoiceFilter(choices=Finding.Outcome.choices)


class RetractionFilters(filters.FilterSet):
    q = filters.SearchFilter("reason")
    state = filters.ChoiceFilter(choices=Retraction.State.choices)


class ErrorFilters(filters.FilterSet):
    site = filters.CodeFilter("notice__site__code", label="Site")
    retraction = filters.IntegerFilter(label="Retraction")
    first_day = filters.DayFilter("entered_on", lookup_expr="gte", label="Entered from")
    last_day = filters.DayFilter("entered_on", lookup_expr="lte", label="Entered until")
    to_post = filters.YesNoFilter(label="To post", method="by_posting")

    def by_posting(
        self, found: QuerySet[NoticeError], name: str, waits: bool
    ) -> QuerySet[NoticeError]:
        return (found.filter if waits else found.exclude)(pk__in=queries.unsent_retractions())
