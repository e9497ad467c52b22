"""The routes that give a preview's results in full."""

from datetime import date
from typing import Any

from rest_framework import serializers

from billing.rating.models import Revision
from larkspur.core.api.fields import (
    DayField,
    ExactField,
    InstantField,
    MoneyField,
    MonthField,
    UserField,
)
from larkspur.core.api.routes import ListRoute, Serializer, route
from larkspur.core.web.downloads import csv_download
from replays import refusals
from replays.api.manifests import ManifestRoute
from replays.models import Consequence, Manifest
from replays.queries import differences, summaries
from replays.web import filters
from tariffs.models import MeterPoint

Kind = Consequence.Kind


class DifferenceSide(Serializer):
    revision = serializers.IntegerField(source="number")
    horizons = serializers.DictField(child=serializers.IntegerField())
    plan = serializers.CharField(source="plan.code", allow_null=True)
    customer = serializers.CharField(source="customer.code", allow_null=True)
    node = serializers.CharField(source="node.code", allow_null=True)
    import_kwh = ExactField()
    export_kwh = ExactField()
    kwh_by_class = serializers.DictField(child=ExactField())
    peak_kw = ExactField()
    peak_at = InstantField(allow_null=True)
    estimated_intervals = serializers.IntegerField()


class SiteDayDifference(Serializer):
    site = serializers.CharField()
    day = DayField()
    before = DifferenceSide(allow_null=True, help_text="Null if the site-day is new.")
    after = DifferenceSide(allow_null=True, help_text="Null if the site-day is withdrawn.")


class HalfHourSide(Serializer):
    rate_class = serializers.CharField(source="rate_class.name")
    quality = serializers.CharField()
    import_kwh = ExactField()
    export_kwh = ExactField()
    demand_kw = ExactField(help_text="Twice the imported kWh, times the class's multiplier.")
    is_peak = serializers.BooleanField()


class HalfHourDifference(Serializer):
    interval_start = InstantField(source="start")
    before = HalfHourSide(allow_null=True)
    after = HalfHourSide(allow_null=True)


class SiteDayDifferenceInFull(SiteDayDifference):
    half_hours = HalfHourDifference(many=True)


class ManifestInvoice(Serializer):
    site = serializers.CharField()
    number = serializers.CharField(source="facts.number")
    month = serializers.SerializerMethodField()
    total_before = MoneyField(source="facts.total_before")
    total_after = MoneyField(source="facts.total_after")
    difference = MoneyField()
    written_off = MoneyField(source="facts.written_off")

    def get_month(self, row: Consequence) -> str:
        return f"{date.fromisoformat(row.facts['month']):%Y-%m}"


class ManifestPosition(Serializer):
    node = serializers.CharField()
    day = DayField(source="facts.day")
    settled = serializers.BooleanField(source="facts.settled", help_text="Its window has closed.")
    sites = serializers.IntegerField(source="facts.sites")
    net_kwh = ExactField(source="difference")
    kwh_by_class = serializers.DictField(child=ExactField())


class ManifestCrossing(Serializer):
    site = serializers.CharField()
    threshold_kw = ExactField(source="facts.threshold_kw")
    peak_before_kw = ExactField(source="facts.peak_before_kw")
    peak_after_kw = ExactField(source="facts.peak_after_kw")


class ManifestNotice(Serializer):
    site = serializers.CharField()
    notice = serializers.IntegerField(source="facts.notice")
    loses_ground = serializers.BooleanField(source="facts.loses_ground")


class AddedMeterPoint(Serializer):
    code = serializers.CharField()
    direction = serializers.CharField()


class CrossedBoundary(Serializer):
    name = serializers.CharField()
    owner = serializers.CharField()
    cost = serializers.CharField()


class ManifestAssertion(Serializer):
    number = serializers.IntegerField(source="assertion.number")
    author = UserField(source="assertion.author")
    summary = serializers.CharField(source="assertion.summary")
    effect = serializers.ChoiceField(["brought_in", "undone"])
    declined_in = serializers.IntegerField(source="declined_in.pk", allow_null=True)


class UpcomingReader(Serializer):
    job = serializers.ChoiceField(["bill_run", "market_window", "eligibility_run"])
    day = DayField()
    effect = serializers.CharField()


class ManifestConsequences(Serializer):
    past_finality = serializers.BooleanField()
    boundaries = CrossedBoundary(many=True)
    released_half_hours = serializers.IntegerField(source="preview.released_half_hours")
    import_difference_kwh = ExactField()
    invoices = serializers.IntegerField(source="totals.invoices")
    invoice_difference = MoneyField(source="preview.invoice_difference")
    written_off = MoneyField(source="totals.written_off")
    positions = serializers.IntegerField(source="totals.positions")
    unreconciled_lines = serializers.IntegerField(source="totals.unreconciled_lines")
    crossings = serializers.IntegerField(source="totals.crossings")
    notices = serializers.IntegerField(source="totals.notices")
    retractions = serializers.IntegerField(source="totals.retractions")
    assertions = ManifestAssertion(many=True)
    upcoming = UpcomingReader(many=True)
    closed_months = serializers.ListField(
        child=MonthField(), help_text="Closed accounting months. Rebills post to the open one."
    )
    reaches_earlier_days = serializers.BooleanField(
        help_text="Days before `bills_from` are not in `invoices`. See `earlier-corrections/`."
    )


class PassedCheck(Serializer):
    check = serializers.CharField()
    site_days = serializers.IntegerField()


class VerificationReport(Serializer):
    digest = serializers.CharField()
    checks = PassedCheck(many=True, source="verification")


def _outcome(manifest: Manifest) -> summaries.PreviewSummary:
    if outcome := summaries.PreviewSummary.of(manifest):
        return outcome
    raise refusals.NotPreviewed(state=manifest.get_state_display().lower())


class Consequences(ManifestRoute):
    """Show the boundaries, totals, assertions, and the jobs that read the result next."""

    @route(answers=ManifestConsequences)
    def get(self, pk: int) -> Any:
        return _outcome(self.object)


class Verification(ManifestRoute):
    """List the checks that the stored rows passed. A failed check refuses the manifest."""

    @route(answers=VerificationReport)
    def get(self, pk: int) -> Any:
        return _outcome(self.object).preview


class _ResultList(ManifestRoute, ListRoute):
    queryset: Any = Consequence.objects.none()
    filterset_class: Any = filters.SiteFilters
    kind: Consequence.Kind

    def get_queryset(self) -> Any:
        return self.queryset if getattr(self, "swagger_fake_view", False) else self.rows()

    def rows(self) -> Any:
        return summaries.consequences(self.object, self.kind)


class Differences(_ResultList):
    """List each site-day that changes, before and after."""

    queryset = Revision.objects.none()
    serializer_class, filterset_class = SiteDayDifference, filters.DifferenceFilters

    def rows(self) -> Any:
        return differences.site_days(self.object)

    def enrich(self, records: list[Any]) -> None:
        differences.attach_before(records)


class DifferencesFile(ManifestRoute):
    """Download every site-day that changes, as CSV."""

    @route(answers="text/csv")
    def get(self, pk: int) -> Any:
        return csv_download(differences.csv_rows(self.object), f"manifest-{pk}-differences.csv")


class OneDifference(ManifestRoute):
    """Show a changed site-day by the half-hour."""

    @route(answers=SiteDayDifferenceInFull)
    def get(self, pk: int, site: str, day: date) -> Any:
        difference = differences.one(self.object, site, day)
        difference.half_hours = differences.compared(difference)
        return difference


class Invoices(_ResultList):
    """List the issued invoices that are credited and rebilled. Totals include tax."""

    kind, serializer_class = Kind.INVOICE, ManifestInvoice


class Positions(_ResultList):
    """List the change to each submitted position: a revision or an unreconciled line."""

    kind, serializer_class, filterset_class = Kind.MARKET, ManifestPosition, filters.PositionFilters

    def enrich(self, records: list[Any]) -> None:
        for row in records:
            row.kwh_by_class = summaries.market_kwh_by_class(row)


class Crossings(_ResultList):
    """List the sites whose twelve-month peak crosses their threshold, either way."""

    kind, serializer_class = Kind.CROSSING, ManifestCrossing


class Notices(_ResultList):
    """List the live notices whose twelve months include a day with a changed peak."""

    kind, serializer_class = Kind.NOTICE, ManifestNotice


class AddedMeterPoints(_ResultList):
    """List the meter points that widening to whole site-days added to the scope."""

    queryset = MeterPoint.objects.none()
    serializer_class, filterset_class = AddedMeterPoint, filters.MeterPointFilters

    def rows(self) -> Any:
        return summaries.added_meter_points(self.object)
