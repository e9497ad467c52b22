from typing import Any

from django.http import HttpRequest

from billing.metering.streams import queries
from billing.metering.streams.web import tables
from larkspur.core.web.downloads import download
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Page

STREAMS = ("Streams", "streams")


class PartitionList(ListPage):
    title = "Streams"
    intro = "How far each partition of each Kafka topic has been stored."
    template_name = "streams/partitions.html"
    queryset = queries.PARTITIONS
    table_class, filterset_class = tables.PartitionTable, tables.PartitionFilters
    empty = "Add a source, then run: larkspur consume TOPIC --source CODE --brokers HOST:PORT"


class SpanList(ListPage):
    title = "Batches"
    intro = "The offsets that each delivery holds."
    parent = STREAMS
    queryset = queries.SPANS
    table_class, filterset_class = tables.SpanTable, tables.SpanFilters
    empty = "No read has come from a stream."


class BadMessageList(ListPage):
    title = "Bad messages"
    intro = "Kept as they came, and counted nowhere. Ask the sender to send the reads again."
    parent = STREAMS
    queryset = queries.BAD_MESSAGES
    table_class, filterset_class = tables.BadMessageTable, tables.BadMessageFilters
    empty = "Every message so far could be read."


class BadMessageFile(Page):
    queryset = queries.BAD_MESSAGES

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return download(self.object.value, f"message-{self.object.pk}.txt")
