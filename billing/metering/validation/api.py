from typing import Any

from django.http import Http404
from rest_framework import serializers

from billing.metering.validation import queries
from billing.metering.validation.engine import Mode, Rule, Setting
from billing.metering.validation.models import ReadFinding
from billing.metering.validation.operations import actions
from billing.metering.validation.web.lists import ReadFindingFilters
from larkspur.core.api.fields import DayField, ExactField, InstantField, UserField
from larkspur.core.api.routes import (
    DetailRoute,
    ListRoute,
    Reason,
    Route,
    Serializer,
    Started,
    route,
    started,
)
from larkspur.core.engine.halfhours import Days
from larkspur.core.roles import Role

MOST_AT_ONCE = 50_000


class ReadFindingSerializer(Serializer):
    id = serializers.IntegerField()
    rule = serializers.CharField(help_text="One of `validation-rules/`.")
    site = serializers.CharField(allow_null=True)
    meter_point = serializers.CharField()
    first_day = DayField()
    last_day = DayField()
    holds = serializers.BooleanField(help_text="Whether it holds its reads while it is open.")
    state = serializers.CharField(help_text="`open`, `accepted` or `resolved`.")
    detail = serializers.CharField()
    delivery = serializers.IntegerField(source="delivery_id", allow_null=True)
    correction = serializers.IntegerField(
        source="correction_id", allow_null=True, help_text="The delivery that an analyst made."
    )
    raised_at = InstantField()
    closed_at = InstantField(allow_null=True)
    closed_by = UserField()
    reason = serializers.CharField()


class ChosenReadFindings(Reason):
    findings = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**63 - 1), max_length=MOST_AT_ONCE
    )


class FindingSubstitutes(ChosenReadFindings):
    kwh = ExactField(
        min_value=0, required=False, help_text="For each half-hour. By default, the usual."
    )


class ChangedReadFindings(Serializer):
    results = ReadFindingSerializer(many=True)


class ValidationRuleEdit(Serializer):
    mode = serializers.ChoiceField([mode.value for mode in Mode])
    limits = serializers.DictField(child=serializers.IntegerField(), required=False)


class ValidationRuleSerializer(ValidationRuleEdit):
    rule = serializers.CharField()
    sentence = serializers.CharField(help_text="What it finds, with its limits.")


class ValidationRules(Serializer):
    results = ValidationRuleSerializer(many=True)
    next = serializers.CharField(allow_null=True)


class NewReadCheck(Serializer):
    first_day = DayField()
    last_day = DayField()


class Findings(ListRoute):
    """What validation found, newest first."""

    queryset = queries.FINDINGS
    serializer_class, filterset_class = ReadFindingSerializer, ReadFindingFilters


class FindingDetail(DetailRoute):
    """A finding, and who closed it."""

    queryset = queries.FINDINGS
    serializer_class = ReadFindingSerializer


class Accept(Route):
    """Records that the reads are right as they stand, which ends any hold on them."""

    roles = [Role.ANALYST]
    queryset = queries.FINDINGS

    @route(takes=Reason, answers=ReadFindingSerializer)
    def post(self, data: dict[str, Any], pk: int) -> ReadFinding:
        return actions.accept(finding_ids=[self.object.pk], **data, by=self.user)[0]


class AcceptMany(Route):
    """Accepts all of these findings, or none."""

    roles = [Role.ANALYST]
    operation_id = "read_findings_accept_several"

    @route(takes=ChosenReadFindings, answers=ChangedReadFindings)
    def post(self, data: dict[str, Any]) -> Any:
        return {"results": actions.accept(finding_ids=data.pop("findings"), **data, by=self.user)}


class Substitute(Route):
    """Puts substitutes in the flagged half-hours. Those of closed days wait for a manifest."""

    roles = [Role.ANALYST]

    @route(takes=FindingSubstitutes, answers=ChangedReadFindings)
    def post(self, data: dict[str, Any]) -> Any:
        changed = actions.substitute(finding_ids=data.pop("findings"), **data, by=self.user)
        return {"results": changed}


class Withdraw(Route):
    """Withdraws the flagged half-hours. Those of closed days wait for a manifest."""

    roles = [Role.ANALYST]

    @route(takes=ChosenReadFindings, answers=ChangedReadFindings)
    def post(self, data: dict[str, Any]) -> Any:
        return {"results": actions.withdraw(finding_ids=data.pop("findings"), **data, by=self.user)}


class Rules(Route):
    """Every rule, with its mode and limits."""

    @route(answers=ValidationRules)
    def get(self) -> Any:
        return {"results": list(queries.settings().values()), "next": None}


class RuleDetail(Route):
    """Sets a rule. Limits that are left out stay as they are."""

    roles = [Role.ANALYST]

    @route(takes=ValidationRuleEdit, answers=ValidationRuleSerializer)
    def put(self, data: dict[str, Any], rule: str) -> Setting:
        if rule not in list(Rule):
            raise Http404
        return actions.set_rule(rule=Rule(rule), mode=Mode(data.pop("mode")), **data, by=self.user)


class Checks(Route):
    """Runs the rules, as they are set now, over the stored reads of these days."""

    roles = [Role.ANALYST]

    @route(takes=NewReadCheck, answers=Started)
    def post(self, data: dict[str, Any]) -> Any:
        days = Days.checked(data["first_day"], data["last_day"])
        return started(actions.start_check(days=days, by=self.user))
