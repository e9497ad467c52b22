"""Storing messages. A partition's row is locked throughout, so two consumers can't both do it."""

import codecs
import io
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.db import transaction

from billing.metering.formats import ReadOptions
from billing.metering.models import Delivery, Source
from billing.metering.operations import deliver
from billing.metering.streams import formats
from billing.metering.streams.formats import Message
from billing.metering.streams.models import BadMessage, Dismissal, Partition, Span
from billing.metering.streams.refusals import UnfitSource
from larkspur.core import activity, clock
from larkspur.core.engine.wording import counted
from larkspur.core.models import User
from larkspur.core.refusals import require_reason
from larkspur.core.roles import Role, require_role

Partitions = Mapping[int, Partition]


@dataclass(frozen=True)
class Stored:
    deliveries: list[Delivery]
    reads: int
    bad: int
    next_offsets: dict[int, int]


def require_fit(source: Source) -> Source:
    if codecs.lookup(source.encoding).name not in ("utf-8", "utf-8-sig"):
        raise UnfitSource(source=source, setting=source.encoding)
    if source.interval_minutes not in (None, formats.MINUTES):
        raise UnfitSource(source=source, setting=f"{source.interval_minutes}-minute intervals")
    return source


@transaction.atomic
def position(source: Source, topic: str, number: int) -> Partition:
    locked = Partition.objects.select_for_update(no_key=True)
    return locked.get_or_create(source=source, topic=topic, number=number, retired=False)[0]


@transaction.atomic
def store(source: Source, topic: str, messages: Sequence[Message]) -> Stored:
    """Store deliveries, bad messages and offsets together, skipping what was stored before."""
    source = require_fit(Source.objects.get(pk=source.pk))
    numbers = sorted({message.partition for message in messages})
    partitions = {number: position(source, topic, number) for number in numbers}
    good, bad = formats.sort_out(_advance(partitions, messages), _options(source))
    deliveries = [_deliver(source, batch, partitions) for batch in good]
    _keep(bad, partitions)
    for partition in partitions.values():
        partition.save()
    offsets = {number: partition.next_offset for number, partition in partitions.items()}
    return Stored(deliveries, sum(map(len, good)), len(bad), offsets)


@transaction.atomic
def note_expiry(partition: Partition, earliest_offset: int) -> None:
    """Record that Kafka has deleted everything before this offset."""
    partition = position(partition.source, partition.topic, partition.number)
    if partition.messages and (lost := earliest_offset - partition.next_offset) > 0:
        offsets = f"offsets {partition.next_offset} to {earliest_offset - 1} of {partition}"
        text = f"found that Kafka had deleted {offsets} before they were read"
        activity.log("stream.expired", text, by=None, subject=partition.source)
        partition.expired_offsets += lost
        partition.next_offset, partition.last_fingerprint = earliest_offset, ""
        partition.save()


@transaction.atomic
def start_over(partition: Partition) -> None:
    Partition.objects.filter(pk=partition.pk).update(retired=True)
    text = f"started {partition} over, as it no longer held the messages that were stored"
    activity.log("stream.started_over", text, by=None, subject=partition.source)


@transaction.atomic
def dismiss(*, ids: Sequence[int], reason: str, by: User | None) -> int:
    """Dismiss those of these bad messages that are not yet dismissed, and return how many."""
    require_role(by, Role.ANALYST)
    details = {"reason": require_reason(reason), "dismissed_by": by, "dismissed_at": clock.now()}
    chosen = BadMessage.objects.filter(id__in=ids, dismissal=None).values_list("id", flat=True)
    new = [Dismissal(message_id=pk, **details) for pk in chosen]
    if new:
        Dismissal.objects.bulk_create(new, 1000, ignore_conflicts=True)
        text = f"dismissed {counted(len(new), 'bad message')}: {details['reason']}"
        activity.log("stream.dismissed", text, by=by)
    return len(new)


def _advance(partitions: Partitions, messages: Iterable[Message]) -> list[Message]:
    new, now = [], clock.now()
    for message in messages:
        partition = partitions[message.partition]
        if message.offset >= partition.next_offset:
            if partition.messages:
                partition.skipped_offsets += message.offset - partition.next_offset
            partition.next_offset, partition.stored_at = message.offset + 1, now
            partition.last_fingerprint = message.fingerprint
            partition.messages += 1
            new.append(message)
    return new


def _options(source: Source) -> ReadOptions:
    zones = clock.zone(), source.zone
    return ReadOptions(*zones, now=clock.now(), date_order=source.date_order)


def _deliver(source: Source, batch: Sequence[Message], partitions: Partitions) -> Delivery:
    first, partition = batch[0], partitions[batch[0].partition]
    delivery = deliver(
        source=source,
        file=io.BytesIO(formats.as_json(batch)),
        file_name=f"{partition.topic[:200]}-{first.partition}-{first.offset}.json",
        reference=f"kafka-{partition.pk}-{first.offset}",
        by=None,
    )
    offsets = defaultdict(list)
    for message in batch:
        offsets[message.partition].append(message.offset)
    Span.objects.bulk_create(
        Span(
            partition=partitions[number],
            delivery=delivery,
            first_offset=held[0],
            last_offset=held[-1],
            messages=len(held),
        )
        for number, held in offsets.items()
    )
    return delivery


def _keep(bad: Mapping[Message, str], partitions: Partitions) -> None:
    now = clock.now()
    for message in bad:
        partitions[message.partition].bad_messages += 1
    kept = (
        BadMessage(
            partition=partitions[message.partition],
            offset=message.offset,
            key=message.key,
            value=message.value,
            cause=cause,
            arrived_at=now,
        )
        for message, cause in bad.items()
    )
    BadMessage.objects.bulk_create(kept, 1000)
