"""The real client, against librdkafka's mock cluster."""

import os
import signal
import subprocess
from datetime import date, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db.models import Sum

from billing.metering.models import Delivery
from billing.metering.streams import operations
from billing.metering.streams.models import BadMessage, Partition
from billing.metering.streams.operations import consumer
from billing.metering.streams.operations.consumer import Follower, Stream
from billing.metering.streams.refusals import TopicCompacted, TopicReplaced
from larkspur.core import jobs
from larkspur.runtime import services
from larkspur.runtime.children import wait_until
from tests.metering.streams.kafka import TOPIC, Cluster, read
from tests.rating.factories import deliver, one_read, site_day

pytestmark = pytest.mark.full


def catch_up(source, cluster, group, settings=(), **options):
    client = {"bootstrap.servers": cluster.brokers, "group.id": group, **dict(settings)}
    Follower(Stream(source, TOPIC, client, 1000, 1, **options), print).run(until_caught_up=True)
    jobs.drain()


def kwh(day="2026-06-08"):
    return site_day("A", day).import_kwh


def test_a_group_rewound_to_the_start_counts_nothing_twice(gridpost, cluster):
    cluster.send(read("08:00", 5), None, read("09:00", 1))
    catch_up(gridpost, cluster, "first")
    assert (kwh(), cluster.committed("first")) == (6, {0: 3})
    deliver(one_read("A-M", "2026-06-08", "09:00", "2"))
    cluster.send(read("10:00", 10))

    catch_up(gridpost, cluster, "with-no-offsets")

    assert (kwh(), BadMessage.objects.count()) == (17, 1)
    assert cluster.committed("with-no-offsets") == {0: 4}


def test_a_topic_made_again_is_noticed_instead_of_being_skipped(gridpost, cluster):
    cluster.send(read("08:00", 1))
    cluster.send(read("09:00", 2), read("09:30", 4), partition=1)
    catch_up(gridpost, cluster, "first")
    again = Cluster()
    again.send(read("10:00", 8), read("10:30", 16))
    again.send(read("11:00", 32), partition=1)

    with pytest.raises(TopicReplaced):
        catch_up(gridpost, again, "second")
    assert kwh() == 7
    catch_up(gridpost, again, "third", start_over=True)

    assert (kwh(), Partition.objects.filter(retired=True).count()) == (63, 2)


def test_messages_that_kafka_deleted_unread_are_counted(gridpost, cluster):
    cluster.send(read("08:00", 1))
    catch_up(gridpost, cluster, "first")
    for _ in range(120):  # The mock keeps the last 5 MB of a partition.
        cluster.send(read("09:00", 2) + b" " * 60_000)

    catch_up(gridpost, cluster, "second")

    held = Partition.objects.get(number=0)
    assert held.expired_offsets > 0
    assert (held.expired_offsets + held.messages, kwh()) == (121, 3)


def test_messages_deleted_while_the_topic_is_followed_are_counted(gridpost, cluster, monkeypatch):
    cluster.send(read("08:00", 1))
    catch_up(gridpost, cluster, "first")
    note_expiry, flood = operations.note_expiry, [read("09:00", 2) + b" " * 60_000] * 120

    def deleted_before_the_fetch(partition, earliest_offset):
        note_expiry(partition, earliest_offset)
        while flood:
            cluster.send(flood.pop())

    monkeypatch.setattr(operations, "note_expiry", deleted_before_the_fetch)
    # The mock lets a member join again only when its earlier session would have ended.
    brief = {"session.timeout.ms": 3000, "heartbeat.interval.ms": 500}
    catch_up(gridpost, cluster, "second", brief)

    held = Partition.objects.get(number=0)
    assert held.expired_offsets > 0
    assert (held.expired_offsets + held.messages, kwh()) == (121, 3)


def test_killed_again_and_again_the_command_loses_nothing(committed, gridpost, cluster, tmp_path):
    """Each half-hour of eight days comes as 9 kWh, and is then corrected to 1."""
    days = [date(2026, 6, 1) + timedelta(n) for n in range(8)]
    times = [f"{n // 2:02}:{n % 2 * 30:02}" for n in range(48)]
    for n, day in enumerate(days):
        reads = [read(time, value, day=day) for value in (9, 1) for time in times]
        cluster.send(*reads, b"garbled", partition=n % 4)
    config = tmp_path / "kafka.properties"
    config.write_text(f"# The mock\nbootstrap.servers = {cluster.brokers}\n")

    def start(group, *options):
        command = ["consume", TOPIC, "--source=gridpost", f"--config={config}", f"--group={group}"]
        env = services.environment(os.environ | {"DATABASE_URL": committed})
        return subprocess.Popen(services.django_command(*command, *options), env=env)

    def stored():
        return Partition.objects.aggregate(all=Sum("messages"))["all"] or 0

    # A killed member holds its group's partitions until its session ends, so each run has its own.
    for run in range(2):
        process, before = start(run, "--batch-messages=3"), stored()
        wait_until(lambda: stored() > before, 120)  # noqa: B023
        process.kill()
        assert process.wait() == -signal.SIGKILL and before < stored() < 776
    rivals = [start(group, "--batch-messages=100", "--batch-seconds=1") for group in ("a", "b")]
    wait_until(
        lambda: cluster.committed("a") == cluster.committed("b") == dict.fromkeys(range(4), 194),
        120,
    )
    for process in rivals:
        process.terminate()
    assert [process.wait(60) for process in rivals] == [0, 0]
    jobs.drain()

    assert [kwh(day) for day in days] == [48] * 8
    outcomes = Delivery.objects.aggregate(Sum("applied"), Sum("duplicate"))
    assert list(outcomes.values()) == [768, 0]
    assert BadMessage.objects.count() == 8


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["--source=gridpost"], "Say where Kafka is"),
        (["--source=nobody", "--brokers={brokers}"], "There is no source called nobody"),
        (["--source=gridpost", "--brokers={brokers}", "--config={config}"], "No such config"),
        (["--source=gridpost", "--config={config}.gone"], "Can't read"),
    ],
)
def test_wrong_options_get_advice(gridpost, cluster, tmp_path, arguments, advice):
    config = tmp_path / "kafka.properties"
    config.write_text("sasl.usrname=larkspur")
    filled = [argument.format(brokers=cluster.brokers, config=config) for argument in arguments]

    with pytest.raises(CommandError, match=advice):
        call_command("consume", TOPIC, *filled)


def test_a_compacted_topic_is_refused(gridpost, cluster, monkeypatch):
    """The mock cluster can't describe a topic, so its answer is supplied."""
    cluster.send(read("08:00", 1))
    monkeypatch.setattr(consumer, "cleanup_policy", lambda stream: "compact,delete")

    with pytest.raises(TopicCompacted):
        catch_up(gridpost, cluster, "first")
    assert not Delivery.objects.exists()
