"""The schedule's page, and the forms for going live, pausing and moving a sandbox's clock."""

from collections import Counter
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django import forms

from larkspur.console.queries import checklist
from larkspur.console.schedule import operations, queries
from larkspur.console.schedule.engine import Due, Duty
from larkspur.console.schedule.forecast import Forecast
from larkspur.console.schedule.models import Pause
from larkspur.core import clock
from larkspur.core.models import Job
from larkspur.core.roles import Role
from larkspur.core.web import filters, formats, tables
from larkspur.core.web.actions import ActionPage, FormPage, ReasonPage
from larkspur.core.web.forms import DayField, InstantField
from larkspur.core.web.lists import ListPage


class GoLiveForm(forms.Form):
    go_live = DayField(
        label="Go-live day",
        required=False,
        help_text="The first day that the schedule closes and submits. Empty turns it off.",
    )
    billed_before = forms.ChoiceField(
        label="Did another system bill the earlier days?",
        widget=forms.RadioSelect,
        choices=[
            ("until_go_live", "Yes, every day before the go-live day"),
            ("until_another_day", "Yes, every day before the one that I give below"),
            ("never", "No. Larkspur bills every day of supply"),
        ],
        error_messages={"required": "Say who billed the earlier days."},
    )
    bills_from = DayField(
        label="First day that Larkspur bills",
        required=False,
        help_text="Only for the second answer. A site that has a day of its own keeps it.",
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        meant = {
            "until_go_live": data["go_live"],
            "until_another_day": data["bills_from"],
            "never": None,
        }[answer := data.pop("billed_before")]
        if answer == "until_another_day" and not meant:
            self.add_error("bills_from", "Give the first day that Larkspur bills.")
        elif data["bills_from"] not in (None, meant):
            self.add_error("bills_from", "Choose the second answer above, or leave this empty.")
        return data | {"bills_from": meant}


class ClockForm(forms.Form):
    now = InstantField(label="Move to")
    run_schedule = forms.BooleanField(
        label="Run what falls due on the way",
        required=False,
        initial=True,
        help_text="Otherwise nothing runs, as in an outage. A later move can catch up.",
    )


SCHEDULE = ("Schedule", "schedule")


class RunFilters(filters.FilterSet):
    duty = filters.ChoiceFilter(label="Duty", choices=[(d, formats.words(d)) for d in Duty])
    state = filters.ChoiceFilter("job__state", label="State", choices=Job.State.choices)
    day = filters.DayFilter(label="Due on")


class RunTable(tables.Table):
    title = tables.Column(
        "What ran",
        accessor="due__title",
        order_by="duty",
        linkify=lambda record: record.job.get_absolute_url(),
    )
    state = tables.StateColumn(order_by="job__state")
    due_at = tables.InstantColumn("Due")
    started_at = tables.InstantColumn("Started")
    outcome = tables.Column("Outcome", accessor="job", orderable=False)

    def render_outcome(self, value: Job) -> str:
        facts = (
            f"{formats.words(name)}: {formats.number(fact) if isinstance(fact, int) else fact}"
            for name, fact in value.result.items()
            if fact
        )
        return value.error or ", ".join(facts) or formats.NOTHING


class SchedulePage(ListPage):
    template_name = "schedule/schedule.html"
    title = "Schedule"
    intro = "Each run starts once the one before it, and all that it set off, has ended."
    queryset = queries.RUNS.exclude(job=None)
    table_class, filterset_class = RunTable, RunFilters
    empty = "Once the go-live day has passed, each close, submission and bill run is listed here."
    per_page = 20

    def facts(self) -> dict[str, Any]:
        return {
            "now": (now := clock.now()),
            "is_sandbox": clock.is_sandbox(),
            "go_live": queries.go_live(),
            "bills_from": queries.bills_from(),
            "pause": queries.pause(),
            "has_run": queries.RUNS.exists(),
            "upcoming": queries.upcoming(now),
            "failed_run": queries.failed_run(),
            "stopped_by": queries.stopped_by(),
            "keeper": queries.keeper(),
        }


def _tally(runs: Iterable[Due]) -> dict[str, Any]:
    runs = list(runs)
    return {
        "days": Counter(due.duty for due in runs)[Duty.CLOSE],
        "monthly": [due for due in runs if due.duty in (Duty.BILL, Duty.ELIGIBILITY)],
    }


class SetGoLive(FormPage):
    title = "Set the go-live day"
    template_name = "schedule/go_live.html"
    intro = "Load sites and their reads first: a day with missing reads is closed on estimates."
    roles = [Role.ADMIN]
    parent = SCHEDULE
    form_class = GoLiveForm
    consequences_template = "schedule/_go_live.html"
    button = "Set the go-live day"
    done = "The go-live day is saved."

    def get_initial(self) -> dict[str, Any]:
        go_live, bills_from = queries.go_live(), queries.bills_from()
        initial: dict[str, Any] = {"go_live": go_live or bills_from or clock.today()}
        if bills_from and bills_from != initial["go_live"]:
            initial |= {"billed_before": "until_another_day", "bills_from": bills_from}
        elif go_live or bills_from:
            initial["billed_before"] = "until_go_live" if bills_from else "never"
        return initial | super().get_initial()

    def facts(self) -> dict[str, Any]:
        return {"steps": checklist.before_go_live()}

    def consequences(self, data: dict[str, Any]) -> dict[str, Any]:
        return _foreseen(operations.preview_go_live(**data, by=self.user), queries.pause())

    def perform(self, data: dict[str, Any]) -> None:
        operations.cut_over(**data, by=self.user)


def _foreseen(forecast: Forecast | None, pause: Pause | None = None) -> dict[str, Any]:
    when = "when the clock is next moved with the schedule" if clock.is_sandbox() else "at once"
    return {"forecast": forecast, "catches_up": "when the schedule is resumed" if pause else when}


class PauseSchedule(ReasonPage):
    title = "Pause the schedule"
    intro = (
        "It starts no close, submission, bill run or eligibility run until it is resumed. A run "
        "that has started goes on to its end. Reads still arrive, and people can still run things."
    )
    roles = [Role.ADMIN]
    parent = SCHEDULE
    button = "Pause"
    done = "The schedule is paused."

    def perform(self, data: dict[str, Any]) -> None:
        operations.pause(**data, by=self.user)


class ResumeSchedule(ActionPage):
    title = "Resume the schedule"
    intro = "It catches up what it missed, in order."
    template_name = "schedule/resume.html"
    roles = [Role.ADMIN]
    parent = SCHEDULE
    button = "Resume"
    done = "The schedule is running again."

    def facts(self) -> dict[str, Any]:
        if not queries.pause():
            return {}
        return {"is_paused": True} | _foreseen(operations.preview_resume(by=self.user))

    def perform(self, data: dict[str, Any]) -> None:
        operations.resume(by=self.user)


class MoveClock(FormPage):
    title = "Move the clock"
    intro = "A sandbox's clock stands still until it is moved. It never goes back."
    roles = [Role.ADMIN]
    parent = SCHEDULE
    form_class = ClockForm
    consequences_template = "schedule/_move.html"
    button = "Move the clock"
    success_url = "schedule"

    def get_initial(self) -> dict[str, Any]:
        return {"now": clock.now() + timedelta(days=1)} | super().get_initial()

    def consequences(self, data: dict[str, Any]) -> dict[str, Any]:
        return _tally(operations.due_on_the_way(**data, by=self.user)) | {"to": data["now"]}

    def perform(self, data: dict[str, Any]) -> Job | None:
        return operations.move_clock(**data, by=self.user)


class PassOver(ReasonPage):
    title = "Pass over the failed run"
    intro = "The schedule goes on without it. Its job stays failed, and can still be retried."
    roles = [Role.ADMIN]
    parent = SCHEDULE
    button = "Pass over"
    danger = True
    done = "The schedule goes on without “{result}”."

    def perform(self, data: dict[str, Any]) -> Any:
        return operations.pass_over_failed_run(**data, by=self.user)
