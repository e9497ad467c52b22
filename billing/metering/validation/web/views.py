"""The analyst's queue of findings, and the pages that set the rules."""

from functools import cached_property
from typing import Any

from django import forms
from django.contrib.postgres.forms import SimpleArrayField
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import Http404, QueryDict

from billing.metering.validation import queries
from billing.metering.validation.engine import ABSENCES, LIMIT_RANGES, Mode, Rule, Setting
from billing.metering.validation.models import ReadFinding
from billing.metering.validation.operations import actions
from billing.metering.validation.web import charts
from billing.metering.validation.web.lists import ReadFindingFilters, ReadFindingTable
from larkspur.core.engine.halfhours import Days
from larkspur.core.models import Job
from larkspur.core.roles import Role
from larkspur.core.web.actions import FormPage
from larkspur.core.web.forms import DayField, ReasonField
from larkspur.core.web.lists import ListPage, selected_ids
from larkspur.core.web.pages import Page

FINDINGS = ("Findings", "read-findings")
RULES = ("Validation rules", "validation-rules")
MOST_SHOWN = 50
_LIMIT_LABELS = {
    "kwh": "Least kWh in the half-hour",
    "times": "Times the usual highest",
    "half_hours": "Fewest reads",
    "days": "Days",
}


class ChosenForm(forms.Form):
    """Carries the findings that were shown, so a filter that matches more later adds none."""

    finding_ids = SimpleArrayField(
        forms.IntegerField(min_value=1, max_value=2**63 - 1),
        required=False,
        widget=forms.HiddenInput,
    )
    reason = ReasonField()


class SubstituteForm(ChosenForm):
    kwh = forms.DecimalField(
        label="kWh in each flagged half-hour",
        required=False,
        min_value=0,
        max_digits=12,
        decimal_places=6,
        help_text="Leave it empty to take what is usual at that time of day.",
    )
    field_order = ["kwh", "reason"]


class RuleForm(forms.Form):
    mode = forms.TypedChoiceField(
        label="This rule",
        choices=[
            (Mode.OFF.value, "Is off"),
            (Mode.WARNS.value, "Warns: it raises a finding, and the reads count as usual"),
            (Mode.HOLDS.value, "Holds: the reads feed no estimate, notice or invoice meanwhile"),
        ],
        coerce=Mode,
        widget=forms.RadioSelect,
    )

    def __init__(self, setting: Setting, **kwargs: Any) -> None:
        super().__init__(initial={"mode": setting.mode.value, **setting.limits}, **kwargs)
        for name in setting.limits:
            least, most = LIMIT_RANGES[name]
            label = _LIMIT_LABELS[name]
            self.fields[name] = forms.IntegerField(label=label, min_value=least, max_value=most)


class DaysForm(forms.Form):
    first_day = DayField()
    last_day = DayField()


class FindingList(ListPage):
    template_name = "validation/list.html"
    title = "Findings"
    intro = "Reads that look wrong. Accept them if they are right, or else correct them."
    queryset = queries.FINDINGS
    table_class, filterset_class = ReadFindingTable, ReadFindingFilters
    bulk_actions = ["findings-accept", "findings-substitute", "findings-withdraw"]
    empty = "Each read is checked as it arrives, and none has broken a rule."


class FindingPage(Page):
    template_name = "validation/finding.html"
    title = "{object.rule_label} at {object.meter_point}"
    queryset = queries.FINDINGS
    parent = FINDINGS

    def facts(self) -> dict[str, Any]:
        drawn = [charts.by_half_hour(self.object), charts.by_day(self.object)]
        following = queries.OPEN.exclude(pk=self.object.pk).order_by("-holds", "id").first()
        return {"charts": [chart for chart in drawn if chart], "following": following}


class ChosenFindingsPage(FormPage):
    """Acts on the ticked findings, or on all that the filters in `matching` find."""

    template_name = "validation/chosen.html"
    roles = [Role.ANALYST]
    parent = FINDINGS
    form_class: type[ChosenForm] = ChosenForm
    changes_reads = False

    @cached_property
    def asked(self) -> QuerySet[ReadFinding]:
        if "matching" not in self.request.GET:
            return queries.FINDINGS.filter(pk__in=selected_ids(self.request))
        matching = ReadFindingFilters(QueryDict(self.request.GET.get("matching")), queries.FINDINGS)
        if not matching.is_valid():
            raise BadRequest("The filters are not valid.")
        found: QuerySet[ReadFinding] = matching.qs
        return found

    @cached_property
    def chosen(self) -> QuerySet[ReadFinding]:
        still_open = self.asked.filter(state=ReadFinding.State.OPEN)
        return still_open.exclude(rule__in=ABSENCES) if self.changes_reads else still_open

    def get_initial(self) -> dict[str, Any]:
        return {"finding_ids": list(self.chosen.values_list("pk", flat=True))}

    def facts(self) -> dict[str, Any]:
        count = self.chosen.count()
        shown = ReadFindingTable(self.chosen[:MOST_SHOWN], orderable=False)
        return {"count": count, "left_out": self.asked.count() - count, "shown": shown}


class Accept(ChosenFindingsPage):
    title = button = "Accept"
    intro = "The reads stand as they are, and any invoice that waited for them is issued."
    done = "Accepted."

    def perform(self, data: dict[str, Any]) -> None:
        actions.accept(**data, by=self.user)


class Substitute(ChosenFindingsPage):
    title = button = "Substitute"
    intro = "Only the flagged half-hours change. A closed day waits for a manifest."
    done = "The substitutes are entered. Each finding is resolved once its days have changed."
    form_class = SubstituteForm
    changes_reads = True

    def perform(self, data: dict[str, Any]) -> None:
        actions.substitute(**data, by=self.user)


class Withdraw(ChosenFindingsPage):
    title = button = "Withdraw"
    intro = (
        "The flagged half-hours fall back to an earlier read, or are estimated. Nothing is erased. "
        "A closed day waits for a manifest."
    )
    done = "The reads are withdrawn. Each finding is resolved once its days have changed."
    danger = changes_reads = True

    def perform(self, data: dict[str, Any]) -> None:
        actions.withdraw(**data, by=self.user)


class RuleList(Page):
    template_name = "validation/rules.html"
    title = "Validation rules"
    intro = "A rule never alters a read. It raises a finding, which a person accepts or resolves."
    parent = FINDINGS

    def facts(self) -> dict[str, Any]:
        return {"settings": list(queries.settings().values())}


class EditRule(FormPage):
    roles = [Role.ANALYST]
    parent = RULES
    done = "Saved. Reads that are already stored are checked again only if you ask."
    success_url = "validation-rules"
    template_name = "validation/rule.html"
    title = "Change a rule"

    @cached_property
    def setting(self) -> Setting:
        if self.kwargs["rule"] not in list(Rule):
            raise Http404
        return queries.settings()[Rule(self.kwargs["rule"])]

    def get_title(self) -> str:
        return self.setting.rule.label

    def get_form(self, **kwargs: Any) -> forms.BaseForm:
        return RuleForm(self.setting, **kwargs)

    def perform(self, data: dict[str, Any]) -> None:
        actions.set_rule(rule=self.setting.rule, mode=data.pop("mode"), limits=data, by=self.user)


class CheckStored(FormPage):
    title = "Check stored reads"
    intro = "Runs the rules, as they are set now, over reads that came earlier. No figure changes."
    button = "Check"
    roles = [Role.ANALYST]
    parent = RULES
    form_class = DaysForm

    def perform(self, data: dict[str, Any]) -> Job:
        days = Days.checked(data["first_day"], data["last_day"])
        return actions.start_check(days=days, by=self.user)
