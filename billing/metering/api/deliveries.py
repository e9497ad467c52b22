"""A JSON batch posted as the request's body is a delivery like any other, kept byte for byte."""

import json
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser, FormParser, MultiPartParser

from billing.metering import operations, queries
from billing.metering.models import Delivery, Rejection, SignOff, Source
from billing.metering.operations.registration import STARTER_PLAN
from billing.metering.refusals import BatchTooLarge
from billing.metering.web.downloads import kept_file
from billing.metering.web.filters import DeliveryFilters, RejectionFilters
from larkspur.core.accounts.queries import is_reader
from larkspur.core.api.fields import DayField, ExactField, InstantField, UserField
from larkspur.core.api.routes import DetailRoute, ListRoute, Made, Route, Serializer, route, started
from larkspur.core.roles import Role


class NewDelivery(Serializer):
    source = serializers.SlugRelatedField(  # type: ignore[assignment]
        slug_field="code",
        queryset=Source.objects.all(),
        error_messages={"does_not_exist": "There is no source called {value}. Add it first."},
    )
    file = serializers.FileField(allow_empty_file=True)
    reference = serializers.CharField(max_length=200, default="", allow_blank=True, allow_null=True)
    register_plan = serializers.CharField(
        max_length=64,
        default="",
        allow_blank=True,
        allow_null=True,
        help_text=f"Creates unknown sites on this plan, or on `{STARTER_PLAN}`.",
    )
    meter_point = serializers.CharField(
        max_length=64,
        default="",
        allow_blank=True,
        allow_null=True,
        help_text="For a table that names none.",
    )


class SignOffSerializer(Serializer):
    signed_by = serializers.CharField(max_length=200, help_text="Who, at the metering agent.")
    reference = serializers.CharField(max_length=200)
    recorded_by = UserField()
    recorded_at = InstantField(read_only=True)


class DeliverySerializer(Serializer):
    id = serializers.IntegerField()
    source = serializers.CharField()  # type: ignore[assignment]
    reference = serializers.CharField()
    file_name = serializers.CharField()
    size_bytes = serializers.IntegerField()
    content_hash = serializers.CharField(help_text="SHA-256.")
    arrived_at = InstantField()
    delivered_by = UserField()
    job = serializers.IntegerField(source="job_id", allow_null=True)
    state = serializers.ChoiceField(Delivery.State.values)
    kind = serializers.CharField(help_text="`file`, or `substitutes` or `withdrawal` by hand.")
    withdraws = serializers.IntegerField(source="withdraws_id", allow_null=True)
    read_again_of = serializers.IntegerField(source="read_again_of_id", allow_null=True)
    error = serializers.SerializerMethodField()
    error_code = serializers.SerializerMethodField()
    format = serializers.CharField()
    notes = serializers.ListField(child=serializers.CharField())
    ignored_columns = serializers.ListField(
        child=serializers.CharField(), help_text="Columns, or fields of JSON, that were not used."
    )
    first_day = DayField(allow_null=True)
    last_day = DayField(allow_null=True)
    counts = serializers.DictField(
        child=serializers.IntegerField(), help_text="Half-hours by outcome, as first processed."
    )
    still_parked = serializers.IntegerField(help_text="Half-hours that are parked now.")
    still_unmatched = serializers.IntegerField(help_text="Half-hours that wait for a site now.")
    kwh = serializers.DictField(
        child=ExactField(allow_null=True),
        help_text="`import` and `export`: the file's own totals, matched or not.",
    )
    meter_point = serializers.CharField(help_text="As named on delivery.")
    sign_off = SignOffSerializer(allow_null=True)

    def get_error(self, delivery: Delivery) -> str | None:
        return delivery.error or None

    def get_error_code(self, delivery: Delivery) -> str | None:
        return delivery.error_code or None


class RejectedLine(Serializer):
    line = serializers.IntegerField(allow_null=True)
    meter_point = serializers.CharField(source="meter_code")
    interval_start = InstantField(allow_null=True)
    cause = serializers.CharField()


class UnmatchedMeterPoint(Serializer):
    meter_point = serializers.CharField(source="code")
    first_day = DayField()
    last_day = DayField()
    half_hours = serializers.IntegerField(source="total")


class FirstRows(Serializer):
    rows = serializers.ListField(child=serializers.ListField(child=serializers.CharField()))


class Registration(Serializer):
    register_plan = serializers.CharField(max_length=64, help_text=f"A plan, or `{STARTER_PLAN}`.")


class _Visible(Route):
    queryset = queries.deliveries()
    serializer_class: Any = DeliverySerializer
    roles = [Role.ANALYST]
    feed_may_read = True

    def get_queryset(self) -> QuerySet[Any]:
        return self.visible()

    def get_object(self) -> Delivery:
        return get_object_or_404(self.visible(), **self.kwargs)

    def visible(self) -> QuerySet[Delivery]:
        if getattr(self, "swagger_fake_view", False) or is_reader(self.user):
            return queries.deliveries_as_they_stand()
        return queries.deliveries_as_they_stand().filter(delivered_by=self.user)


class BatchParser(BaseParser):
    """Gives the fields beside `reads`, and the whole body as `file`. A worker checks the reads."""

    media_type = "application/json"

    def parse(self, stream: Any, media_type: Any = None, parser_context: Any = None) -> Any:
        body = stream.read(LARGEST_BATCH_BYTES + 1)
        if len(body) > LARGEST_BATCH_BYTES:
            raise BatchTooLarge(limit_mb=LARGEST_BATCH_BYTES >> 20)
        try:
            envelope = json.loads(body, object_hook=_only_the_envelope)
        except (ValueError, RecursionError) as error:
            raise ParseError(f"The body is not valid JSON: {error}.", "bad_json") from error
        if not isinstance(envelope, dict):
            advice = "Send an object with `source` and `reads`, or a multipart `source` and `file`."
            raise ParseError(advice, "not_a_batch")
        return envelope | {"file": SimpleUploadedFile("batch.json", body)}


class Deliveries(_Visible, ListRoute):
    """Newest first. A feed sees only its own."""

    roles = [Role.ANALYST, Role.FEED]
    filterset_class = DeliveryFilters
    parser_classes = [BatchParser, MultiPartParser, FormParser]

    @route(takes=NewDelivery, answers=Made)
    def post(self, data: dict[str, Any]) -> Any:
        """Delivers a file of up to 512 MB. The same delivery again answers with the first one's id.

        Or send JSON of up to 64 MB, with a list `reads` in place of `file`.
        """
        delivery = operations.deliver(
            source=data["source"],
            file=data["file"],
            file_name=data["file"].name,
            reference=data["reference"] or "",
            register_plan=data["register_plan"] or "",
            meter_point=data["meter_point"] or "",
            by=self.user,
        )
        return started(delivery.job, delivery)


class OneDelivery(_Visible, DetailRoute):
    """Its state, its counts, and the cause if it was refused."""


class DeliveredFile(_Visible):
    """The file, byte for byte as it arrived."""

    @route(answers="application/octet-stream")
    def get(self, pk: int) -> Any:
        return kept_file(self.object)


class FirstRowsOfFile(_Visible):
    """What looks like the header, and a few rows below it, for mapping a source's `columns`."""

    @route(answers=FirstRows)
    def get(self, pk: int) -> Any:
        return {"rows": queries.first_rows(self.object)}


class RejectedLines(_Visible, ListRoute):
    """The first 10,000 rejected half-hours, with their lines and causes."""

    serializer_class, filterset_class = RejectedLine, RejectionFilters

    def get_queryset(self) -> QuerySet[Any]:
        if getattr(self, "swagger_fake_view", False):
            return Rejection.objects.none()
        return Rejection.objects.filter(delivery=self.object).order_by("id")


class UnmatchedMeterPoints(_Visible, ListRoute):
    """Meter points whose reads still wait for a site."""

    serializer_class = UnmatchedMeterPoint

    def get_queryset(self) -> QuerySet[Any]:
        if getattr(self, "swagger_fake_view", False):
            return Delivery.objects.none()
        return queries.unmatched(self.object)


class RegisterSites(_Visible):
    """Creates the sites that its unmatched reads name. Jobs then take those reads up."""

    @route(takes=Registration)
    def post(self, data: dict[str, Any], pk: int) -> None:
        operations.register_sites(delivery=self.object, plan=data["register_plan"], by=self.user)


class ReadAgain(_Visible):
    """Tries a refused file under its source's present settings. It keeps its time of arrival."""

    @route(answers=Made)
    def post(self, pk: int) -> Any:
        delivery = operations.read_again(delivery=self.object, by=self.user)
        return started(delivery.job, delivery)


class RecordSignOff(_Visible):
    """Records the metering agent's word that the data is sound, which a manifest needs."""

    @route(takes=SignOffSerializer, answers=SignOffSerializer, status=201)
    def post(self, data: dict[str, Any], pk: int) -> SignOff:
        return operations.sign_off(delivery=self.object, by=self.user, **data)


LARGEST_BATCH_BYTES = 64 * 2**20


def _only_the_envelope(fields: dict[str, Any]) -> dict[str, Any] | None:
    """Drops each read as it is parsed, so that a large batch takes little memory."""
    return fields if isinstance(fields.pop("reads", None), list) else None
