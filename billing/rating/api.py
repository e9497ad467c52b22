"""The routes for site-days, rated half-hours and closes."""

from functools import cached_property
from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from billing.rating import documents, queries
from billing.rating.engine.rater import Obstacle
from billing.rating.models import ChangeSet, Revision
from billing.rating.operations import closing
from billing.rating.queries import explanation
from billing.rating.web.filters import SiteDayFilters, UnratedFilters
from larkspur.core.api.fields import DayField, ExactField, InstantField
from larkspur.core.api.routes import ListRoute, Route, Serializer, Started, route, started
from larkspur.core.engine.halfhours import Days
from larkspur.core.roles import Role
from tariffs.models import MeterPoint, Site


class AtSnapshot(Serializer):
    snapshot = serializers.IntegerField(default=None, min_value=0, help_text="Else the latest.")


class MeterPointAndDay(AtSnapshot):
    meter_point = serializers.CharField(max_length=64)
    day = DayField()


class SiteDayFigures(Serializer):
    revision = serializers.IntegerField(source="number")
    snapshot = serializers.IntegerField(help_text="The one that published this revision.")
    closed = serializers.BooleanField()
    horizons = serializers.DictField(child=serializers.IntegerField())
    import_kwh = ExactField()
    export_kwh = ExactField()
    kwh_by_class = serializers.DictField(child=ExactField(), help_text="Imported.")
    peak_kw = ExactField()
    peak_at = InstantField(allow_null=True)
    estimated_intervals = serializers.IntegerField()
    missing_intervals = serializers.IntegerField(help_text="Above zero while it is incomplete.")


class SiteDay(SiteDayFigures):
    site = serializers.CharField()
    day = DayField()


class SiteDayRevision(SiteDay):
    void = serializers.BooleanField(help_text="It withdraws the site-day.")
    reason = serializers.CharField(source="change_set.reason")
    cause = serializers.ChoiceField(ChangeSet.Cause.values, source="change_set.cause")
    cause_id = serializers.IntegerField(
        source="change_set.cause_id", help_text="The delivery, job, assertion or manifest."
    )
    published_at = InstantField()
    previous = SiteDayFigures(allow_null=True, help_text="The figures that it replaced.")


class RatedInterval(Serializer):
    meter_point_id = serializers.CharField(source="decision.meter_point")
    site_id = serializers.CharField(source="decision.site")
    interval_start = InstantField(source="start")
    kwh = ExactField()
    quality = serializers.ChoiceField(
        ["actual", "estimated", "substitute", "final_substitute"], source="quality.word"
    )
    contract_version_id = serializers.IntegerField(source="decision.contract_version")
    calendar_version_id = serializers.IntegerField(source="decision.calendar_version")
    plan_version_id = serializers.IntegerField(source="decision.plan_version")
    rate_class = serializers.CharField(source="rate_class.name")
    band_multiplier = ExactField(source="multiplier")
    decision_id = serializers.IntegerField(source="decision.pk")
    decided_at = InstantField(source="decision.change_set.snapshot.published_at")
    rater_revision = serializers.IntegerField(source="decision.rater_revision")
    supersedes = serializers.IntegerField(source="decision.supersedes_id", allow_null=True)


class UnratedSiteDay(Serializer):
    site = serializers.CharField()
    day = DayField()
    code = serializers.SerializerMethodField()
    cause = serializers.CharField(source="get_obstacle_display")
    wants_close = serializers.BooleanField(help_text="It will be closed once it can be computed.")

    def get_code(self, listed: Any) -> str:
        return Obstacle(listed.obstacle).name.lower()


class NewClose(Serializer):
    first_day = DayField()
    last_day = DayField()
    sites = serializers.ListField(
        child=serializers.CharField(max_length=64),
        default=list,
        allow_empty=False,
        help_text="Codes. Without it, every site.",
    )


class _Pinned(ListRoute):
    queryset = Revision.objects.none()
    query_class: Any = AtSnapshot
    pins = ["snapshot"]

    @cached_property
    def snapshot(self) -> int:
        return queries.pin(self.query["snapshot"])


class SiteDays(_Pinned):
    """The revision of each site-day that stood at a snapshot, by day."""

    serializer_class, filterset_class = SiteDay, SiteDayFilters

    def get_queryset(self) -> Any:
        if getattr(self, "swagger_fake_view", False):
            return self.queryset
        return queries.site_days(snapshot=self.snapshot).order_by("day", "site_id")

    def enrich(self, records: list[Any]) -> None:
        queries.attach_sites(records)


class Revisions(_Pinned):
    """A site-day's revisions, oldest first, each with the figures that it replaced."""

    serializer_class = SiteDayRevision

    def get_queryset(self) -> Any:
        site = get_object_or_404(Site, code=self.kwargs["site"])
        return queries.with_previous(site, self.kwargs["day"], snapshot=self.snapshot)


class RatedIntervals(_Pinned):
    """A meter point's day as `rated-interval.v3` records, one for each half-hour with a read."""

    serializer_class, query_class = RatedInterval, MeterPointAndDay

    def get_queryset(self) -> Any:
        meter_point = MeterPoint.objects.filter(code=self.query["meter_point"]).first()
        if meter_point is None:
            return []
        return explanation.of_meter_point(meter_point, self.query["day"], snapshot=self.snapshot)


class UnratedSiteDays(ListRoute):
    """Site-days that can't be computed. Each is tried again after whatever could fix it."""

    queryset = queries.unrated_days()
    serializer_class, filterset_class = UnratedSiteDay, UnratedFilters


class Closes(Route):
    """Rates open days under the latest assertion, estimates gaps, and fixes their horizons."""

    roles = [Role.ANALYST]

    @route(takes=NewClose, answers=Started)
    def post(self, data: dict[str, Any]) -> Any:
        days = Days.checked(data["first_day"], data["last_day"])
        sites = queries.sites_named(data["sites"])
        return started(closing.close_days(days=days, sites=sites, by=self.user))


class ClosePreviewSerializer(Serializer):
    closed = serializers.IntegerField(help_text="Site-days that would be closed.")
    estimated = serializers.IntegerField(help_text="Those of them that would rest on estimates.")
    without_reads = serializers.IntegerField(help_text="Those of them that have no reads.")
    half_hours_to_estimate = serializers.IntegerField()
    unrated = serializers.IntegerField(help_text="Site-days that can't be computed.")
    unrated_by_cause = serializers.DictField(child=serializers.IntegerField())
    already_closed = serializers.IntegerField()
    sites = serializers.IntegerField()
    sites_counted = serializers.IntegerField(help_text="Fewer than `sites` in a very large close.")


class ClosePreviews(Route):
    """Counts what the same close would do now, and changes nothing."""

    roles = [Role.ANALYST]

    @route(takes=NewClose, answers=ClosePreviewSerializer)
    def post(self, data: dict[str, Any]) -> closing.ClosePreview:
        days = Days.checked(data["first_day"], data["last_day"])
        return closing.preview_close(days=days, sites=queries.sites_named(data["sites"]))


class ReadsExport(Serializer):
    first_day = DayField()
    last_day = DayField()
    file_format = serializers.ChoiceField(list(documents.FORMATS), default="csv")


class SiteReads(Route):
    """The reads that now count for a site, estimates included, as a CSV or NEM12 file."""

    @route(takes=ReadsExport, answers="text/csv")
    def get(self, data: dict[str, Any], code: str) -> Any:
        days = Days.checked(data["first_day"], data["last_day"])
        return documents.reads_file(get_object_or_404(Site, code=code), days, data["file_format"])
