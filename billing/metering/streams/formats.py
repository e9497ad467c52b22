"""Sorting messages into the batches that become deliveries, and those that can't be read."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from billing.metering.formats import ReadOptions, ReadRecord, parse_message
from billing.metering.formats.refusals import BadJson, BadRecord

MINUTES = 30


@dataclass(frozen=True, slots=True)
class Message:
    partition: int
    offset: int
    key: bytes
    value: bytes

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.key + b"\0" + self.value).hexdigest()


class _Bad(Exception):
    pass


def sort_out(
    messages: Iterable[Message], options: ReadOptions
) -> tuple[list[list[Message]], dict[Message, str]]:
    """Sort messages into batches, and return the unreadable ones with their causes.

    Within a delivery two values for a half-hour contradict each other, while a later delivery
    corrects an earlier one. So a half-hour's second message goes in the second batch, and so on.
    """
    batches: list[list[Message]] = []
    bad, seen = {}, Counter[object]()
    for message in messages:
        try:
            read = _read(message, options)
        except _Bad as fault:
            bad[message] = str(fault)
            continue
        half_hour = read.meter_point_id, read.interval_start
        if seen[half_hour] == len(batches):
            batches.append([])
        batches[seen[half_hour]].append(message)
        seen[half_hour] += 1
    return batches, bad


def as_json(batch: Sequence[Message]) -> bytes:
    """Return a JSON batch that has each message as it came."""
    reads = b",\n".join(message.value for message in batch)
    return b'{"interval_minutes": %d, "reads": [\n%s\n]}\n' % (MINUTES, reads)


def _read(message: Message, options: ReadOptions) -> ReadRecord:
    if not message.value:
        raise _Bad("It is empty.")
    try:
        read = parse_message(message.value, options)
    except BadJson as refusal:
        raise _Bad(f"Its JSON can't be read: {refusal.facts['cause']}.") from None
    except BadRecord as refusal:
        raise _Bad(f"It is not a read: {refusal.facts['cause']}.") from None
    start = read.interval_start.astimezone(options.zone)
    if start.minute % MINUTES or start.second:
        raise _Bad(f"Its interval_start, {start.isoformat()}, is not the start of a half-hour.")
    return read
