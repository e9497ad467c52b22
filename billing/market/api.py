from datetime import date
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from billing.market import documents, operations, queries
from billing.market.models import Omission, Submission, UnreconciledLine
from billing.market.queries.runs import runs_of
from billing.market.web import filters
from billing.rating.queries import latest_snapshot
from larkspur.core.api import fields
from larkspur.core.api.routes import (
    DetailRoute,
    ListRoute,
    Route,
    Serializer,
    Started,
    route,
    started,
)
from larkspur.core.engine.halfhours import Days
from larkspur.core.roles import Role

MOST_AT_ONCE = 50_000


class NewSubmissionRun(Serializer):
    first_day = fields.DayField()
    last_day = fields.DayField()


class ChosenSubmissions(Serializer):
    submissions = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**63 - 1), max_length=MOST_AT_ONCE
    )


class NewReceipt(Serializer):
    reference = serializers.CharField(max_length=200)


class ReceiptSerializer(NewReceipt):
    recorded_at = fields.InstantField()
    recorded_by = fields.UserField()


class SubmittedDaySerializer(Serializer):
    day = fields.DayField()
    state = serializers.ChoiceField(["open", "settled"])
    window_closes = fields.InstantField()
    submitted_at = fields.InstantField()
    submitted_by = fields.UserField()


class RunPositionSerializer(Serializer):
    run = serializers.CharField()
    cut_off = fields.InstantField()
    taken = serializers.BooleanField(help_text="If not, the figures are the position as it stands.")
    is_last = serializers.BooleanField(help_text="Only the last run is the `MARKET` boundary.")
    node = serializers.CharField()
    submission = serializers.IntegerField(source="submission.pk", allow_null=True)
    revision = serializers.IntegerField(source="submission.revision", allow_null=True)
    sent = serializers.BooleanField()
    net_kwh = fields.KwhField(source="net_micro_kwh", allow_null=True)
    change_kwh = fields.KwhField(
        source="change_micro_kwh", allow_null=True, help_text="From the run before."
    )


class RunPositions(Serializer):
    results = RunPositionSerializer(many=True)


class _AtNode(Serializer):
    node = serializers.CharField()
    day = fields.DayField()


class _ByClass(_AtNode):
    net_kwh = fields.KwhField(source="net_micro_kwh")
    kwh_by_class = serializers.DictField(child=fields.ExactField())


class _Entry(_ByClass):
    id = serializers.IntegerField()
    snapshot = serializers.IntegerField(source="snapshot_id")
    kwh_by_half_hour = serializers.ListField(child=fields.KwhField(), source="half_hours")
    changed_sites = serializers.IntegerField()
    made_at = fields.InstantField()


class SubmissionSerializer(_Entry):
    revision = serializers.IntegerField()
    sites = serializers.IntegerField()
    receipt = ReceiptSerializer(allow_null=True)
    sent_at = fields.InstantField(allow_null=True, help_text="When it was recorded as sent.")


class SentSubmissions(Serializer):
    results = SubmissionSerializer(many=True)


class NeverSentSerializer(_AtNode):
    id = serializers.IntegerField(help_text="Of the last submission that was made.")
    revision = serializers.IntegerField()
    net_kwh = fields.KwhField(source="net_micro_kwh")
    sent_revision = serializers.IntegerField(allow_null=True, help_text="Null if none was sent.")
    sent_kwh = fields.KwhField(source="sent_micro_kwh", allow_null=True)
    unsent_kwh = fields.KwhField(source="unsent_micro_kwh")


class UnreconciledLineSerializer(_Entry):
    manifest = serializers.IntegerField(allow_null=True)
    cause = serializers.CharField()
    reason = serializers.CharField(source="cause.reason")


class OmittedSiteSerializer(_AtNode):
    site = serializers.CharField()


class ReconciliationSerializer(_AtNode):
    settled_kwh = fields.KwhField(source="settled_micro_kwh")
    unreconciled_kwh = fields.KwhField(source="unreconciled_micro_kwh")
    current_kwh = fields.KwhField(source="current_micro_kwh")
    variance_percent = fields.ExactField(allow_null=True, help_text="Null if nothing was settled.")
    flagged = serializers.BooleanField()
    differing_sites = serializers.IntegerField()
    never_sent = serializers.BooleanField(help_text="`settled_kwh` is of a revision never sent.")


class DifferingSiteSerializer(_ByClass):
    site = serializers.CharField()
    settled_kwh = fields.KwhField(source="settled_micro_kwh")
    gross_kwh = fields.KwhField(source="gross_micro_kwh")
    reclassed_kwh = fields.KwhField(source="reclassed_micro_kwh")


class SubmissionRuns(Route):
    """Submits the days that have a closed site-day and were not submitted before."""

    roles = [Role.ANALYST]

    @route(takes=NewSubmissionRun, answers=Started)
    def post(self, data: dict[str, Any]) -> Any:
        days = Days.checked(data["first_day"], data["last_day"])
        return started(operations.start_submission_run(days=days, by=self.user))


class SubmittedDays(ListRoute):
    """The days that went to the market, and when each one's window closes."""

    queryset = queries.DAYS
    serializer_class, filterset_class = SubmittedDaySerializer, filters.DayFilters

    def enrich(self, records: list[Any]) -> None:
        queries.add_states(records)


class SubmittedDayFile(Route):
    """The file to send, with the last revision of every node."""

    queryset = queries.DAYS

    @route(answers=documents.CSV)
    def get(self, day: date) -> Any:
        return documents.of_day(self.object.day)


class SubmittedDayRuns(Route):
    """The position that each of the market's runs took of the day, by run and node."""

    queryset = queries.DAYS

    @route(answers=RunPositions)
    def get(self, day: date) -> Any:
        return {"results": [each for run in runs_of(self.object) for each in run.positions]}


class Submissions(ListRoute):
    """Every revision of every position, by day, node and revision."""

    queryset = queries.SUBMISSIONS.select_related("receipt__recorded_by").order_by(
        "day", "node__code", "revision"
    )
    serializer_class, filterset_class = SubmissionSerializer, filters.SubmissionFilters


class SubmissionDetail(DetailRoute):
    """A node's whole position for a day."""

    queryset = queries.SUBMISSIONS
    serializer_class = SubmissionSerializer


class SubmissionFile(Route):
    """The file to send."""

    queryset = queries.SUBMISSIONS

    @route(answers=documents.CSV)
    def get(self, pk: int) -> Any:
        return documents.of_submission(self.object)


class MarkSent(Route):
    """Records that the files went to the market operator. Saying so again changes nothing."""

    roles = [Role.ANALYST]

    @route(takes=ChosenSubmissions, answers=SentSubmissions)
    def post(self, data: dict[str, Any]) -> Any:
        return {"results": operations.mark_sent(submission_ids=data["submissions"], by=self.user)}


class SubmissionReceipt(Route):
    """Records the market operator's receipt. The same one again changes nothing."""

    roles = [Role.ANALYST]
    queryset = queries.SUBMISSIONS

    @route(takes=NewReceipt, answers=SubmissionSerializer)
    def post(self, data: dict[str, Any], pk: int) -> Any:
        operations.record_receipt(submissions=[self.object], **data, by=self.user)
        return self.get_object()


class UnreconciledLines(ListRoute):
    """What each publication changed in a settled position, oldest first."""

    queryset = queries.LINES.order_by("snapshot_id", "day", "node__code")
    serializer_class, filterset_class = UnreconciledLineSerializer, filters.PositionFilters


class OmittedSites(ListRoute):
    """Sites that had supply on a submitted day, and whose site-day is still not closed."""

    queryset = Omission.objects.none()
    serializer_class, filterset_class = OmittedSiteSerializer, filters.SiteFilters

    def get_queryset(self) -> QuerySet[Any]:
        is_schema = getattr(self, "swagger_fake_view", False)
        return queries.omissions(0 if is_schema else latest_snapshot())


class Reconciliation(ListRoute):
    """Each position that changed after it was settled. `flagged` means beyond the alarm."""

    queryset = UnreconciledLine.objects.none()
    serializer_class, filterset_class = ReconciliationSerializer, filters.ReconciliationFilters

    def get_queryset(self) -> QuerySet[Any]:
        is_schema = getattr(self, "swagger_fake_view", False)
        return self.queryset if is_schema else queries.reconciliation()

    def enrich(self, records: list[Any]) -> None:
        queries.add_variance(records)


class NeverSent(ListRoute):
    """Each last revision that was not sent before its window closed, and what was sent instead."""

    queryset = Submission.objects.none()
    serializer_class, filterset_class = NeverSentSerializer, filters.PositionFilters

    def get_queryset(self) -> QuerySet[Any]:
        return self.queryset if getattr(self, "swagger_fake_view", False) else queries.never_sent()


class DifferingSites(ListRoute):
    """Every site-day that differs at all from what was settled, the largest first."""

    queryset = queries.DIFFERING_SITES
    serializer_class, filterset_class = DifferingSiteSerializer, filters.SiteFilters
