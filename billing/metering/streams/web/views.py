from typing import Any

from django.http import HttpRequest

from billing.metering.streams import operations, queries
from billing.metering.streams.web import tables
from larkspur.core.roles import Role
from larkspur.core.web.actions import ReasonPage
from larkspur.core.web.downloads import download
from larkspur.core.web.lists import ListPage, selected_ids
from larkspur.core.web.pages import Page

STREAMS = ("Streams", "streams")


class PartitionList(ListPage):
    title = "Streams"
    intro = (
        "How far each partition of each Kafka topic has been stored. Gaps in offsets are normal "
        "only where the sender uses transactions; otherwise compaction has removed reads."
    )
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
    bulk_actions = ["bad-messages-dismiss"]
    empty = "Every message so far could be read."


class DismissMessages(ReasonPage):
    title = "Dismiss bad messages"
    intro = "The messages that you ticked are kept, and no longer show on Home."
    roles = [Role.ANALYST]
    parent = ("Bad messages", "bad-messages")
    button = "Dismiss"
    done = "Bad messages dismissed: {result:,}."

    def perform(self, data: dict[str, Any]) -> int:
        return operations.dismiss(ids=selected_ids(self.request), by=self.user, **data)


class BadMessageFile(Page):
    queryset = queries.BAD_MESSAGES

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return download(self.object.value, f"message-{self.object.pk}.txt")
