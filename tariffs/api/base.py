"""What every asserting route takes and answers."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from larkspur.core.api.fields import DayField
from larkspur.core.api.routes import Reason, Route, Serializer
from tariffs.engine import remarks
from tariffs.engine.time_of_use import RateClass
from tariffs.formats.uploads import DATE_ORDERS
from tariffs.models import Assertion
from tariffs.operations import dry_runs
from tariffs.queries import effects, horizons


@extend_schema_field({"oneOf": [{"type": "integer"}, {"type": "string", "format": "date-time"}]})
class HorizonField(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> int | datetime:
        return horizons.parse(data, self.field_name)

    def to_representation(self, value: int) -> int:
        return value


class RateClassField(serializers.ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__([rate_class.name for rate_class in RateClass], **kwargs)

    def to_internal_value(self, data: Any) -> Any:
        return RateClass[super().to_internal_value(data)]

    def to_representation(self, value: Any) -> str:
        return RateClass(value).name


class AtHorizon(Serializer):
    horizon = HorizonField(default=None, help_text="An assertion or an instant; else the latest.")


class Asserting(Reason):
    dry_run = serializers.BooleanField(
        default=False, help_text="Say what it would do; save nothing."
    )
    unchanged_since = serializers.IntegerField(
        default=None,
        min_value=0,
        max_value=2**31 - 1,
        help_text="Refuse if an assertion after this one changed the same thing.",
    )


class Redating(Asserting):
    moved_from = DayField(
        default=None, help_text="The day for which this was entered before, to move it from there."
    )


class AssertingUpload(Asserting):
    file = serializers.FileField()
    date_order = serializers.ChoiceField(DATE_ORDERS, required=False)
    encoding = serializers.CharField(required=False, max_length=40)


class TouchedSerializer(Serializer):
    sites = serializers.IntegerField()
    open_site_days = serializers.IntegerField()
    closed_site_days = serializers.IntegerField()
    first_day = DayField(allow_null=True)
    last_day = DayField(allow_null=True)
    boundaries = serializers.ListField(child=serializers.CharField())
    complete = serializers.BooleanField(help_text="If not, the counts are lower bounds.")


class DateOfferSerializer(Serializer):
    what = serializers.CharField()
    moved_from = DayField(help_text="Send the same request with this, to move the date.")
    moved_to = DayField()


class AssertedSerializer(Serializer):
    assertion = serializers.IntegerField(allow_null=True, help_text="Null if nothing was saved.")
    summary = serializers.CharField(help_text="Empty if nothing differs.")
    changed_days = serializers.ListField(child=DayField(), help_text="Of a calendar or series.")
    changes = serializers.ListField(child=serializers.CharField(), required=False)
    notes = serializers.ListField(
        child=serializers.CharField(), help_text="Where it stops, what it replaces or leaves out."
    )
    offers = DateOfferSerializer(many=True, help_text="If nothing differs: what could be moved.")
    ignored_columns = serializers.ListField(child=serializers.CharField(), help_text="Of a sheet.")
    touches = TouchedSerializer(
        required=False, allow_null=True, help_text="Only in a dry run that would change something."
    )


class AssertingRoute(Route):
    def act(
        self, operation: Callable[..., Assertion | None], data: dict[str, Any], **more: Any
    ) -> dict[str, Any]:
        if "dry_run" in self.request.query_params:
            raise serializers.ValidationError({"dry_run": "Send it in the body, not the address."})
        arguments = data | more
        dry_run, seen = arguments.pop("dry_run"), arguments.pop("unchanged_since")
        call = partial(operation, **arguments, by=self.user)
        answer: dict[str, Any]
        with remarks.collecting() as heard:
            if dry_run:
                answer = {"assertion": None, **vars(dry_runs.dry_run(call, seen=seen))}
            else:
                answer = _saved(dry_runs.perform(call, seen=seen))
        self.ignore(heard.ignored_columns)
        answer["notes"] = [*heard.notes, *answer["notes"]]
        offers = [] if answer["summary"] else heard.offers
        return answer | {"offers": offers, "ignored_columns": heard.ignored_columns}


def _saved(assertion: Assertion | None) -> dict[str, Any]:
    return {
        "assertion": assertion and assertion.number,
        "summary": assertion.summary if assertion else "",
        "changed_days": dry_runs.changed_days(assertion),
        "notes": effects.notes_on(assertion) if assertion else [],
    }
