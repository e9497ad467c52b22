"""Following a topic: gather messages, store them, and only then tell Kafka."""

import logging
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

from confluent_kafka import Consumer, KafkaError, KafkaException, TopicPartition
from confluent_kafka.admin import AdminClient, ConfigResource

from billing.metering.models import Source
from billing.metering.streams import operations
from billing.metering.streams.formats import Message
from billing.metering.streams.models import Partition
from billing.metering.streams.refusals import KafkaFailed, TopicCompacted, TopicReplaced

logger = logging.getLogger(__name__)

BATCH_BYTES = 32 * 2**20
PATIENCE_SECONDS = 15
DESCRIBE_SECONDS = 3
POLL_SECONDS = 0.2
DENIED = (KafkaError.TOPIC_AUTHORIZATION_FAILED, KafkaError.GROUP_AUTHORIZATION_FAILED)
FIXED = {
    "enable.auto.commit": False,
    "enable.partition.eof": True,
    # An offset that Kafka no longer has needs a decision, not a silent jump.
    "auto.offset.reset": "error",
    "isolation.level": "read_committed",
    # The other ways to rebalance would need `incremental_assign`.
    "group.protocol": "classic",
    "partition.assignment.strategy": "range,roundrobin",
}


@dataclass(frozen=True)
class Stream:
    """`client` holds librdkafka's settings, the brokers and the group among them."""

    source: Source
    topic: str
    client: Mapping[str, Any]
    batch_messages: int
    batch_seconds: float
    start_over: bool = False


class Follower:
    """Calls `report` after each batch."""

    def __init__(self, stream: Stream, report: Callable[[operations.Stored], None]) -> None:
        self.stream, self.report = stream, report
        self._stopping = False
        self._gathered: list[Message] = []
        self._gathered_bytes = 0
        self._behind: set[int] | None = None
        self._positions: dict[int, Partition] = {}

    def run(self, *, until_caught_up: bool = False) -> None:
        operations.require_fit(self.stream.source)
        with _saying("The Kafka settings can't be used"):
            self._kafka = Consumer({**self.stream.client, **FIXED}, logger=logger)
        with closing(self._kafka), _saying(f"Can't read the topic {self.stream.topic}"):
            self._subscribe()
            if "compact" in cleanup_policy(self.stream):
                raise TopicCompacted(topic=self.stream.topic)
            due = time.monotonic() + self.stream.batch_seconds
            while not self._stopping and not (until_caught_up and self._behind == set()):
                if (event := self._kafka.poll(POLL_SECONDS)) is not None:
                    self._take(event)
                if self._is_full() or time.monotonic() >= due:
                    self._store()
                    due = time.monotonic() + self.stream.batch_seconds
            self._store()

    def stop(self) -> None:
        """Ask `run` to end once it has stored the messages that it has fetched."""
        self._stopping = True

    def _subscribe(self) -> None:
        topic = self.stream.topic
        if error := self._kafka.list_topics(topic, PATIENCE_SECONDS).topics[topic].error:
            raise KafkaException(error)
        self._kafka.subscribe([topic], on_assign=self._assigned)

    def _rejoin(self) -> None:
        """Assign the partition again.

        The client stops a partition whose offset is gone, and refuses to seek in it.
        """
        self._store()
        self._behind = None
        self._kafka.unsubscribe()
        self._subscribe()

    def _assigned(self, _: Consumer, partitions: list[TopicPartition]) -> None:
        self._store()
        self._behind = {partition.partition for partition in partitions}
        self._kafka.assign([self._starting_point(number) for number in self._behind])

    def _starting_point(self, number: int) -> TopicPartition:
        """Return where to start: at the last message stored, to check that it is still the same."""
        held = operations.position(self.stream.source, self.stream.topic, number)
        place = TopicPartition(self.stream.topic, number)
        watermarks = self._kafka.get_watermark_offsets(place, PATIENCE_SECONDS)
        if watermarks is None:
            raise KafkaException(KafkaError(KafkaError._TIMED_OUT))
        earliest, end = watermarks
        if end < held.next_offset:
            return self._started_over(held)
        operations.note_expiry(held, earliest)
        self._positions[number] = held
        return TopicPartition(self.stream.topic, number, max(held.next_offset - 1, earliest))

    def _started_over(self, held: Partition) -> TopicPartition:
        if not self.stream.start_over:
            raise TopicReplaced(partition=held, offset=held.next_offset - 1)
        operations.start_over(held)
        return self._starting_point(held.number)

    def _take(self, event: Any) -> None:
        number, error = event.partition(), event.error()
        if error is None:
            self._gather(Message(number, event.offset(), event.key() or b"", event.value() or b""))
        elif error.code() == KafkaError._PARTITION_EOF:
            self._behind = self._behind and self._behind - {number}
        elif error.code() == KafkaError._AUTO_OFFSET_RESET:
            self._rejoin()
        elif error.fatal() or error.code() in DENIED:
            raise KafkaException(error)
        else:
            logger.warning("Kafka: %s", error.str())

    def _gather(self, message: Message) -> None:
        held = self._positions[message.partition]
        was_last = message.offset == held.next_offset - 1 and held.last_fingerprint
        if was_last and message.fingerprint != held.last_fingerprint:
            self._kafka.seek(self._started_over(held))
            return
        self._gathered.append(message)
        self._gathered_bytes += len(message.key) + len(message.value)

    def _is_full(self) -> bool:
        many = len(self._gathered) >= self.stream.batch_messages
        return many or self._gathered_bytes >= BATCH_BYTES

    def _store(self) -> None:
        if not self._gathered:
            return
        stored = operations.store(self.stream.source, self.stream.topic, self._gathered)
        self._gathered, self._gathered_bytes = [], 0
        self.report(stored)
        offsets = [TopicPartition(self.stream.topic, *at) for at in stored.next_offsets.items()]
        try:
            self._kafka.commit(offsets=offsets, asynchronous=False)
        except KafkaException as error:
            # Usual during a rebalance. Only Kafka's own view of the lag is affected.
            logger.warning("The offsets are stored, but Kafka did not take them: %s", error)


def cleanup_policy(stream: Stream) -> str:
    """Return the topic's `cleanup.policy`, or nothing, with a warning, if Kafka won't say."""
    topic = ConfigResource(ConfigResource.Type.TOPIC, stream.topic)
    settings = {name: value for name, value in stream.client.items() if name != "group.id"}
    admin = AdminClient(settings, logger=logger)
    try:
        answer = admin.describe_configs([topic], request_timeout=DESCRIBE_SECONDS)[topic].result()
        return str(answer["cleanup.policy"].value)
    except (KafkaException, KeyError) as error:
        logger.warning("Can't check that %s is not compacted: %s", stream.topic, error)
        return ""


@contextmanager
def _saying(what: str) -> Iterator[None]:
    try:
        yield
    except KafkaException as error:
        raise KafkaFailed(what=what, cause=error.args[0].str()) from error
