from typing import Any

from rest_framework import serializers

from billing.metering import queries
from billing.metering.api.deliveries import RejectedLine
from billing.metering.api.sources import LayoutFields, SourceSettings
from billing.metering.formats.previews import FilePreview
from billing.metering.operations.mapping import map_columns, preview_mapping
from larkspur.core.api.fields import DayField, ExactField, InstantField
from larkspur.core.api.routes import Made, Route, Serializer, route, started
from larkspur.core.roles import Role

_OF_THE_SOURCE = ("time_zone", "date_order", "decimal_mark", "stamps")


class ColumnMapping(LayoutFields):
    """The time zone, date order, decimal mark and stamps are kept for all the source's files."""

    meter_point = serializers.CharField(
        max_length=64, required=False, help_text="For a file that names none."
    )

    def get_fields(self) -> dict[str, Any]:
        settings = SourceSettings().get_fields()
        return super().get_fields() | {name: settings[name] for name in _OF_THE_SOURCE}


class PreviewedMeterPoint(Serializer):
    code = serializers.CharField()
    direction = serializers.CharField()
    first_day = DayField()
    last_day = DayField()
    half_hours = serializers.IntegerField()
    estimated = serializers.IntegerField()
    kwh = ExactField()


class PreviewedRejection(RejectedLine):
    interval_start = InstantField(source="start", allow_null=True)


class MappingPreview(Serializer):
    complete = serializers.BooleanField(help_text="False if only a large file's start was read.")
    meter_point_count = serializers.IntegerField()
    meter_points = PreviewedMeterPoint(many=True, help_text="The first 20.")
    kwh = serializers.DictField(child=ExactField(), help_text="`import` and `export`.")
    rejected = serializers.IntegerField()
    rejections = PreviewedRejection(many=True, help_text="The first 5.")
    notes = serializers.ListField(child=serializers.CharField())
    ignored_columns = serializers.ListField(child=serializers.CharField())
    sample_day = DayField(allow_null=True, help_text="The first meter point's fullest day.")
    sample = serializers.ListField(child=ExactField(allow_null=True), help_text="Its kWh.")


class PreviewMapping(Route):
    """Shows what the file would give under a mapping, and stores nothing."""

    roles = [Role.ANALYST]
    queryset = queries.deliveries()

    @route(takes=ColumnMapping, answers=MappingPreview)
    def post(self, data: dict[str, Any], pk: int) -> FilePreview:
        return preview_mapping(delivery=self.object, by=self.user, **data)


class MapColumns(Route):
    """Keeps a mapping for the source's files with these headers, and reads this one again."""

    roles = [Role.ANALYST]
    queryset = queries.deliveries()

    @route(takes=ColumnMapping, answers=Made)
    def post(self, data: dict[str, Any], pk: int) -> Any:
        delivery = map_columns(delivery=self.object, by=self.user, **data)
        return started(delivery.job, delivery)
