from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.response import Response

from larkspur.console.schedule import operations, queries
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


class GoLive(Serializer):
    go_live = fields.DayField(allow_null=True)
    bills_from = fields.DayField(
        allow_null=True, required=False, help_text="Earlier days were billed elsewhere."
    )


class UpcomingSerializer(Serializer):
    at = fields.InstantField()
    kind = serializers.CharField()
    title = serializers.CharField()


class ScheduleSerializer(GoLive):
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
        with transaction.atomic():
            if "bills_from" in data:
                operations.set_bills_from(bills_from=data.pop("bills_from"), by=self.user)
            operations.set_go_live(**data, by=self.user)
        return _standing()


def _standing() -> dict[str, Any]:
    failed = queries.stopped_by()
    return {
        "go_live": queries.go_live(),
        "bills_from": queries.bills_from(),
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
