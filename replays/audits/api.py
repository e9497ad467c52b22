from typing import Any

from rest_framework import serializers

from larkspur.core.api.fields import DayField, ExactField, InstantField, KwField, UserField
from larkspur.core.api.routes import DetailRoute, ListRoute, Made, Route, Serializer, route, started
from larkspur.core.roles import Role
from larkspur.core.web.downloads import download
from replays.audits import operations, queries, store
from replays.audits.models import Side, Verdict
from replays.audits.web import tables
from replays.audits.web.forms import DECIMAL_MARKS
from tariffs.api.base import HorizonField
from tariffs.formats.uploads import DATE_ORDERS


class NewAudit(Serializer):
    file = serializers.FileField()
    plan = serializers.CharField(max_length=64)
    original_horizon = HorizonField()
    current_horizon = HorizonField()
    time_zone = serializers.CharField(required=False, max_length=64)
    date_order = serializers.ChoiceField(DATE_ORDERS, required=False)
    decimal_mark = serializers.ChoiceField(DECIMAL_MARKS, required=False)
    encoding = serializers.CharField(required=False, max_length=40)


class AuditSummary(Serializer):
    first_day = DayField()
    last_day = DayField()
    site_days = serializers.IntegerField()
    sites = serializers.IntegerField()
    mixed_sites = serializers.IntegerField()
    rerated_sites = serializers.IntegerField()
    findings = serializers.DictField(child=serializers.IntegerField(), help_text="Site-days.")
    sides = serializers.DictField(child=serializers.IntegerField(), help_text="Sites.")
    above = serializers.DictField(child=serializers.IntegerField(), help_text="Sites, each way.")


class AuditSerializer(Serializer):
    id = serializers.IntegerField()
    file_name = serializers.CharField()
    plan = serializers.CharField()
    original_horizon = serializers.IntegerField(source="original_id")
    current_horizon = serializers.IntegerField(source="current_id")
    job = serializers.IntegerField(source="job_id")
    state = serializers.CharField(source="job.state", help_text="That of its job.")
    error = serializers.SerializerMethodField()
    started_by = UserField()
    started_at = InstantField()
    summary = AuditSummary(allow_null=True)

    def get_error(self, audit: Any) -> str | None:
        return audit.job.error or None


class _Peaks(Serializer):
    site = serializers.CharField()
    node = serializers.CharField(help_text="Empty where neither the file nor Larkspur knows it.")
    as_rated_kw = KwField(source="as_rated_pico_kw")
    reproduced_kw = KwField(source="reproduced_pico_kw")
    restated_kw = KwField(source="restated_pico_kw")


class AuditedDaySerializer(_Peaks):
    day = DayField()
    mixed = serializers.BooleanField()
    finding = serializers.ChoiceField(Verdict.values)
    meter_points = serializers.IntegerField()
    as_rated_at = InstantField(allow_null=True)
    reproduced_at = InstantField(allow_null=True)
    restated_at = InstantField(allow_null=True)


class AuditedSiteSerializer(_Peaks):
    side = serializers.ChoiceField(Side.values)
    mixed_days = serializers.IntegerField()
    rerated_days = serializers.IntegerField()


class AuditedNodeSerializer(Serializer):
    node = serializers.CharField()
    sites = serializers.IntegerField()
    dependent_sites = serializers.IntegerField(help_text="Whose side depends on the choice.")
    as_rated_weighted_kwh = ExactField()
    reproduced_weighted_kwh = ExactField()
    restated_weighted_kwh = ExactField()
    variance_kwh = ExactField(help_text="As rated, less reproduced.")
    variance_percent = ExactField(allow_null=True, help_text="To four places.")


class Audits(ListRoute):
    """List the audits of another system's rated intervals, newest first."""

    roles = [Role.ANALYST]
    queryset = queries.AUDITS
    serializer_class, filterset_class = AuditSerializer, tables.AuditFilters

    @route(takes=NewAudit, answers=Made)
    def post(self, data: dict[str, Any]) -> Any:
        audit = operations.start_audit(**data, by=self.user)
        return started(audit.job, audit)


class AuditDetail(DetailRoute):
    """Show what was audited and, once its job is done, the totals."""

    queryset = queries.AUDITS
    serializer_class = AuditSerializer


class AuditFile(Route):
    """Download the export as it was uploaded."""

    queryset = queries.AUDITS

    @route(answers="application/octet-stream")
    def get(self, pk: int) -> Any:
        return download(store.opened(self.object), self.object.file_name)


class _ResultList(ListRoute):
    def get_queryset(self) -> Any:
        rows = super().get_queryset()
        return queries.found(rows, self.kwargs["pk"]) if self.kwargs else rows


class AuditedDays(_ResultList):
    """List each site-day's peak three ways. It answers 409 until the audit's job is done."""

    queryset = queries.DAYS
    serializer_class, filterset_class = AuditedDaySerializer, tables.DayFilters


class AuditedSites(_ResultList):
    """List each site's highest peak three ways, and its side of the threshold."""

    queryset = queries.SITES
    serializer_class, filterset_class = AuditedSiteSerializer, tables.SiteFilters


class AuditedNodes(_ResultList):
    """List each node's imported kWh times their multipliers, three ways."""

    queryset = queries.NODES
    serializer_class = AuditedNodeSerializer
