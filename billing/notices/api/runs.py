from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from billing.notices import operations, queries
from billing.notices.api.notices import CitationSerializer
from billing.notices.engine.peaks import Hold
from billing.notices.models import EligibilityRun, Finding
from billing.notices.web.filters import FindingFilters
from larkspur.core.api.fields import DayField, UserField
from larkspur.core.api.routes import DetailRoute, ListRoute, Made, Serializer, route, started
from larkspur.core.roles import Role


class NewEligibilityRun(Serializer):
    dry_run = serializers.BooleanField(default=False)


class EligibilityRunSerializer(Serializer):
    id = serializers.IntegerField()
    job = serializers.IntegerField(source="job_id")
    run_day = DayField()
    dry_run = serializers.BooleanField()
    started_by = UserField()
    sites_checked = serializers.IntegerField()
    notices = serializers.IntegerField(source="notice_count")
    held = serializers.IntegerField(source="held_count")


class EligibilityFindingSerializer(CitationSerializer):
    outcome = serializers.ChoiceField(Finding.Outcome.values)
    holds = serializers.ListField(child=serializers.ChoiceField([hold.value for hold in Hold]))
    manifests = serializers.ListField(child=serializers.IntegerField())
    notice = serializers.IntegerField(source="notice_id", allow_null=True)


class Runs(ListRoute):
    """Eligibility runs, newest first. A dry run records its findings and gives no notice."""

    roles = [Role.BILLING_OPS]
    queryset = queries.runs()
    serializer_class = EligibilityRunSerializer

    @route(takes=NewEligibilityRun, answers=Made)
    def post(self, data: dict[str, Any]) -> Any:
        run = operations.start_eligibility_run(**data, by=self.user)
        return started(run.job, run)


class RunDetail(DetailRoute):
    """A run and its counts."""

    queryset = queries.runs()
    serializer_class = EligibilityRunSerializer


class Findings(ListRoute):
    """The sites that a run found above their threshold, highest first."""

    queryset = queries.findings()
    serializer_class, filterset_class = EligibilityFindingSerializer, FindingFilters

    def get_queryset(self) -> QuerySet[Finding]:
        if getattr(self, "swagger_fake_view", False):
            return queries.findings()
        return queries.findings().filter(run=get_object_or_404(EligibilityRun, **self.kwargs))
