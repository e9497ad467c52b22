from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.response import Response

from larkspur.console.schedule import operations, queries
from larkspur.console.schedule.forecast import When
from larkspur.core import clock
from larkspur.core.api import fields
from larkspur.core.api.routes import ListRoute, Reason, Route, Serializer, route
from larkspur.core.roles import Role


class ClockMove(Serializer):
    now = fields.InstantField()
    run_schedule = serializers.BooleanField(default=False)


class ClockSerializer(Serializer):
    now = fields.InstantField()
    sandbox = serializers.BooleanField()


class ClockMoved(ClockSerializer):
    job = serializers.IntegerField(allow_null=True, help_text="It takes the clock to `now`.")


class DryRun(Serializer):
    dry_run = serializers.BooleanField(
        default=False, help_text="Change nothing, and answer with a `forecast`."
    )


class ScheduleDays(Serializer):
    go_live = fields.DayField(allow_null=True)
    bills_from = fields.DayField(
        allow_null=True, required=False, help_text="Earlier days were billed elsewhere."
    )


class GoLive(ScheduleDays, DryRun):
    pass


class RunOfDaysSerializer(Serializer):
    first_day = fields.DayField(source="first")
    last_day = fields.DayField(source="last")


class ForecastCloseSerializer(Serializer):
    site_days = serializers.IntegerField(source="closed")
    estimated = serializers.IntegerField()
    without_reads = serializers.IntegerField()
    unrated = serializers.IntegerField()
    sites = serializers.IntegerField()
    sites_counted = serializers.IntegerField(help_text="The counts are of this many sites.")


class ForecastBillsSerializer(Serializer):
    month = fields.MonthField()
    when = serializers.CharField(help_text=", ".join(When))
    runs_on = RunOfDaysSerializer(allow_null=True)
    days = RunOfDaysSerializer(source="bills.days", help_text="What the invoices cover.")
    invoices = serializers.IntegerField(source="bills.invoices")
    by_email = serializers.IntegerField(source="bills.by_email")
    by_post = serializers.IntegerField(source="bills.by_post")
    waiting_for_close = serializers.IntegerField(source="bills.waiting_for_close")
    on_hold = serializers.IntegerField(source="bills.on_hold")


class HandoverSerializer(Serializer):
    overlapping = serializers.ListField(
        child=serializers.CharField(), help_text="Sites whose old invoices reach Larkspur's days."
    )
    short = serializers.ListField(
        child=serializers.CharField(), help_text="Sites whose old invoices stop short of them."
    )


class ForecastSerializer(Serializer):
    closes = RunOfDaysSerializer(allow_null=True, help_text="The days that are overdue.")
    close = ForecastCloseSerializer(allow_null=True)
    days_to_submit = serializers.IntegerField()
    skipped = RunOfDaysSerializer(allow_null=True, help_text="Jumped over by a later `go_live`.")
    billing = ForecastBillsSerializer(many=True)
    handover = HandoverSerializer(help_text="From the sheets of parallel runs.")
    invoices_at_once = serializers.IntegerField()
    emailed_at_once = serializers.IntegerField()
    eligibility_runs = serializers.IntegerField(help_text="Those that are overdue.")
    pending_notices = serializers.IntegerField()
    checks_hold = serializers.BooleanField(help_text="If so, a check may hold some invoices back.")
    sends_mail = serializers.BooleanField()


class PauseSerializer(Serializer):
    reason = serializers.CharField()
    paused_by = fields.UserField()
    paused_at = fields.InstantField()


class UpcomingSerializer(Serializer):
    at = fields.InstantField()
    kind = serializers.CharField()
    title = serializers.CharField()


class ScheduleSerializer(ScheduleDays):
    pause = PauseSerializer(allow_null=True)
    forecast = ForecastSerializer(allow_null=True, help_text="Only in the answer to a dry run.")
    stopped_by = serializers.IntegerField(allow_null=True, help_text="The job that failed.")
    upcoming = UpcomingSerializer(many=True)


class ScheduledRunSerializer(Serializer):
    day = fields.DayField()
    duty = serializers.CharField()
    title = serializers.CharField(source="due.title")
    state = serializers.CharField()
    due_at = fields.InstantField()
    started_at = fields.InstantField()
    job = serializers.IntegerField(source="job_id", allow_null=True)
    passed_over_because = serializers.CharField()


class Clock(Route):
    """The business clock. Only a sandbox's can be moved: anywhere at first, then only forward."""

    roles = [Role.ADMIN]

    @route(answers=ClockSerializer)
    def get(self) -> Any:
        return {"now": clock.now(), "sandbox": clock.is_sandbox()}

    @extend_schema(responses={200: ClockMoved, 202: ClockMoved})
    @route(takes=ClockMove, answers=ClockMoved)
    def put(self, data: dict[str, Any]) -> Any:
        job = operations.move_clock(**data, by=self.user)
        moved = {"now": data["now"], "sandbox": True, "job": job.pk if job else None}
        return Response(ClockMoved(moved).data, 202 if job else 200)


class Schedule(Route):
    """The go-live day, and what comes next. Without a go-live day nothing runs by itself."""

    roles = [Role.ADMIN]

    @route(answers=ScheduleSerializer)
    def get(self) -> Any:
        return _standing()

    @route(takes=GoLive, answers=ScheduleSerializer)
    def put(self, data: dict[str, Any]) -> Any:
        days = {"bills_from": queries.bills_from()} | data
        if days.pop("dry_run"):
            return _standing() | {"forecast": operations.preview_go_live(**days, by=self.user)}
        operations.cut_over(**days, by=self.user)
        return _standing()


class PauseSchedule(Route):
    """Starts no more runs until it is resumed. One that has started goes on to its end."""

    roles = [Role.ADMIN]

    @route(takes=Reason, answers=ScheduleSerializer)
    def post(self, data: dict[str, Any]) -> Any:
        operations.pause(**data, by=self.user)
        return _standing()


class ResumeSchedule(Route):
    """Ends the pause. The schedule catches up what it missed."""

    roles = [Role.ADMIN]

    @route(takes=DryRun, answers=ScheduleSerializer)
    def post(self, data: dict[str, Any]) -> Any:
        if data["dry_run"]:
            return _standing() | {"forecast": operations.preview_resume(by=self.user)}
        operations.resume(by=self.user)
        return _standing()


def _standing() -> dict[str, Any]:
    failed = queries.stopped_by()
    return {
        "go_live": queries.go_live(),
        "bills_from": queries.bills_from(),
        "pause": queries.pause(),
        "forecast": None,
        "stopped_by": failed.pk if failed else None,
        "upcoming": queries.upcoming(clock.now()),
    }


class Runs(ListRoute):
    """What the schedule has started, newest first. `job` is null where there was nothing to do."""

    queryset = queries.RUNS
    serializer_class = ScheduledRunSerializer


class PassOver(Route):
    """Lets the schedule go on past the failed run at which it has stopped."""

    roles = [Role.ADMIN]

    @route(takes=Reason, answers=ScheduledRunSerializer)
    def post(self, data: dict[str, Any]) -> Any:
        return operations.pass_over_failed_run(**data, by=self.user)
