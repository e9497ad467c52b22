from typing import Any

from django.db.models import QuerySet

from larkspur.core.web import filters
from replays.models import Manifest, StandingAuthorisation


class ManifestFilters(filters.FilterSet):
    q = filters.SearchFilter("reason")
    state = filters.ChoiceFilter(choices=Manifest.State.choices)
    mode = filters.ChoiceFilter(choices=Manifest.Mode.choices)
    day = filters.DayFilter(label="Covers the day", method="covering")

    def covering(self, found: QuerySet[Manifest], name: str, day: Any) -> QuerySet[Manifest]:
        return found.filter(first_day__lte=day, last_day__gte=day)


class AuthorisationFilters(filters.FilterSet):
    state = filters.ChoiceFilter(choices=StandingAuthorisation.State.choices)
    kind = filters.ChoiceFilter(choices=StandingAuthorisation.Kind.choices)
    source = filters.CodeFilter("source__code", label="Source")


class SiteFilters(filters.FilterSet):
    site = filters.CodeFilter("site__code", label="Site")


class DifferenceFilters(SiteFilters):
    day = filters.DayFilter(label="Day")


class PositionFilters(filters.FilterSet):
    node = filters.CodeFilter("node__code", label="Node")
    settled = filters.YesNoFilter("facts__settled", label="Window closed")


class MeterPointFilters(filters.FilterSet):
    q = filters.SearchFilter("code")
