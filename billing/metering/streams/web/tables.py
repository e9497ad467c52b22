"""The lists of partitions, their batches and their bad messages: columns and filters."""

from collections.abc import Callable
from urllib.parse import urlencode

from django.urls import reverse
from django_tables2 import A

from billing.metering.streams.models import Partition
from larkspur.core.web import filters, markup, tables


class PartitionFilters(filters.FilterSet):
    source = filters.CodeFilter("source__code", label="Source")
    topic = filters.CharFilter(label="Topic")


class _OfAPartition(filters.FilterSet):
    source = filters.CodeFilter("partition__source__code", label="Source")
    topic = filters.CharFilter("partition__topic", label="Topic")
    partition = filters.IntegerFilter("partition__number", label="Partition")


class SpanFilters(_OfAPartition):
    delivery = filters.IntegerFilter("delivery_id", label="Delivery")


class BadMessageFilters(_OfAPartition):
    q = filters.SearchFilter("cause", label="Cause")
    open = filters.YesNoFilter("dismissal", "isnull", label="Not dismissed")


def _listed(url_name: str) -> Callable[[Partition], str]:
    def url(record: Partition) -> str:
        query = {"source": record.source.code, "topic": record.topic, "partition": record.number}
        return f"{reverse(url_name)}?{urlencode(query)}"

    return url


class PartitionTable(tables.Table):
    topic = tables.Column()
    number = tables.NumberColumn("Partition")
    source = tables.Column(linkify=True, order_by="source__code")
    next_offset = tables.NumberColumn("Next offset")
    messages = tables.NumberColumn(linkify=_listed("stream-batches"))
    bad_messages = tables.NumberColumn("Bad", linkify=_listed("bad-messages"))
    expired_offsets = tables.NumberColumn("Deleted unread")
    skipped_offsets = tables.NumberColumn("Gaps in offsets")
    stored_at = tables.InstantColumn("Last stored")
    retired = tables.Column("State")

    def render_retired(self, value: bool) -> str:
        return markup.badge("replaced" if value else "active")


class _InAPartition(tables.Table):
    topic = tables.Column("Topic", accessor="partition__topic")
    number = tables.NumberColumn("Partition", accessor="partition__number")


class SpanTable(_InAPartition):
    first_offset = tables.NumberColumn("First offset")
    last_offset = tables.NumberColumn("Last offset")
    messages = tables.NumberColumn()
    delivery = tables.Column(linkify=True)
    arrived_at = tables.InstantColumn("Arrived", accessor="delivery__arrived_at", order_by="id")


class BadMessageTable(_InAPartition):
    offset = tables.NumberColumn()
    key_text = tables.Column("Key")
    cause = tables.Column()
    excerpt = tables.Column(
        "Message",
        linkify=("bad-message-file", {"pk": A("pk")}),
        attrs={"td": {"class": "text-break font-monospace small"}},
    )
    arrived_at = tables.InstantColumn("Arrived", order_by="id")
    dismissed_because = tables.Column("Dismissed")
