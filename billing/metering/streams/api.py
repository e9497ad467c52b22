from typing import Any

from rest_framework import serializers

from billing.metering.streams import operations, queries
from billing.metering.streams.web import tables
from larkspur.core.api.fields import InstantField
from larkspur.core.api.routes import ListRoute, Route, Serializer, route
from larkspur.core.roles import Role
from larkspur.core.web.downloads import download


class StreamPartitionSerializer(Serializer):
    source = serializers.CharField()  # type: ignore[assignment]
    topic = serializers.CharField()
    partition = serializers.IntegerField(source="number")
    next_offset = serializers.IntegerField()
    messages = serializers.IntegerField()
    bad_messages = serializers.IntegerField()
    expired_offsets = serializers.IntegerField(help_text="Deleted by Kafka before they were read.")
    skipped_offsets = serializers.IntegerField(help_text="Gaps: transactions, or compaction.")
    stored_at = InstantField(allow_null=True)
    retired = serializers.BooleanField(help_text="It was started over.")


class _InAPartition(Serializer):
    source = serializers.CharField(source="partition.source")  # type: ignore[assignment]
    topic = serializers.CharField(source="partition.topic")
    partition = serializers.IntegerField(source="partition.number")


class StreamBatchSerializer(_InAPartition):
    delivery = serializers.IntegerField(source="delivery_id")
    first_offset = serializers.IntegerField()
    last_offset = serializers.IntegerField()
    messages = serializers.IntegerField()


class BadMessageSerializer(_InAPartition):
    id = serializers.IntegerField()
    offset = serializers.IntegerField()
    key = serializers.CharField(source="key_text")
    excerpt = serializers.CharField()
    cause = serializers.CharField()
    arrived_at = InstantField()
    dismissed_because = serializers.CharField(allow_null=True)


class Partitions(ListRoute):
    """How far each partition of each Kafka topic has been stored."""

    queryset = queries.PARTITIONS
    serializer_class, filterset_class = StreamPartitionSerializer, tables.PartitionFilters


class Spans(ListRoute):
    """The offsets that each delivery holds, newest first."""

    queryset = queries.SPANS
    serializer_class, filterset_class = StreamBatchSerializer, tables.SpanFilters


class BadMessages(ListRoute):
    """Messages that could not be read, newest first."""

    queryset = queries.BAD_MESSAGES
    serializer_class, filterset_class = BadMessageSerializer, tables.BadMessageFilters


class BadMessageFile(Route):
    """The message's value, byte for byte."""

    queryset = queries.BAD_MESSAGES

    @route(answers="application/octet-stream")
    def get(self, pk: int) -> Any:
        return download(self.object.value, f"message-{pk}.txt")


class MessagesToDismiss(Serializer):
    ids = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**63 - 1), max_length=10_000
    )
    reason = serializers.CharField(max_length=2000)


class DismissedMessages(Serializer):
    dismissed = serializers.IntegerField()


class DismissBadMessages(Route):
    """Takes bad messages off Home. They are kept."""

    roles = [Role.ANALYST]

    @route(takes=MessagesToDismiss, answers=DismissedMessages)
    def post(self, data: dict[str, Any]) -> Any:
        return {"dismissed": operations.dismiss(by=self.user, **data)}
