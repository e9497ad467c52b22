"""The routes of notices that an old system sent."""

from typing import Any

from django.db import transaction
from rest_framework import serializers

from billing.notices.operations import earlier
from billing.notices.web.views.earlier import ALL, EarlierFilters
from larkspur.core.api.fields import DayField
from larkspur.core.api.routes import ListRoute, Reason, Route, Serializer, route
from larkspur.core.roles import Role
from tariffs.formats.uploads import DATE_ORDERS, with_options


class EarlierNoticeSerializer(Serializer):
    id = serializers.IntegerField()
    site = serializers.CharField(source="site.code")
    customer = serializers.CharField(source="customer.code")
    plan = serializers.CharField(source="plan.code")
    sent_on = DayField()
    effective_on = DayField(allow_null=True)
    reference = serializers.CharField()


class SheetOfNotices(Reason):
    file = serializers.FileField()
    date_order = serializers.ChoiceField(DATE_ORDERS, required=False)
    encoding = serializers.CharField(required=False, max_length=40)
    dry_run = serializers.BooleanField(default=False)


class LoadedNoticesSerializer(Serializer):
    loaded = serializers.IntegerField()
    already_loaded = serializers.IntegerField()
    voided = serializers.ListField(
        child=serializers.IntegerField(), help_text="Unsent notices that would have repeated one."
    )
    still_to_move = serializers.ListField(
        child=serializers.CharField(), help_text="Sites whose change of plan is not yet entered."
    )


class RemovedNoticeSerializer(Serializer):
    id = serializers.IntegerField()


class EarlierNotices(ListRoute):
    """List the notices that an old system sent."""

    roles = [Role.BILLING_OPS]
    queryset = ALL
    serializer_class, filterset_class = EarlierNoticeSerializer, EarlierFilters

    @route(takes=SheetOfNotices, answers=LoadedNoticesSerializer)
    def post(self, data: dict[str, Any]) -> Any:
        """Load a sheet with `site` and `sent_on`, and optionally `effective_on` and `reference`."""
        dry_run = data.pop("dry_run")
        with transaction.atomic():
            result = earlier.load_earlier_notices(**with_options(data), by=self.user)
            transaction.set_rollback(dry_run)
        self.ignore(result.ignored_columns)
        return result


class RemoveEarlierNotice(Route):
    """Remove one that was loaded by mistake."""

    roles = [Role.BILLING_OPS]
    queryset = ALL

    @route(takes=Reason, answers=RemovedNoticeSerializer)
    def post(self, data: dict[str, Any], pk: int) -> Any:
        earlier.remove_earlier_notice(notice=self.object, **data, by=self.user)
        return {"id": pk}
