import pytest

from billing.metering.models import Delivery
from billing.metering.operations import change_source
from billing.metering.streams import operations
from billing.metering.streams.formats import Message
from billing.metering.streams.models import BadMessage, Partition, Span
from billing.metering.streams.refusals import UnfitSource
from larkspur.core import jobs
from tests.clients import browsing, calling, every_result
from tests.metering.streams.kafka import TOPIC, read
from tests.rating.factories import D, counts, deliver, one_read, site_day
from tests.support.faults import failing_each_statement


def store(source, *values, first_offset=0):
    messages = [Message(0, n, b"A-M", value) for n, value in enumerate(values, first_offset)]
    stored = operations.store(source, TOPIC, messages)
    jobs.drain()
    return [counts(Delivery.objects.get(pk=delivery.pk)) for delivery in stored.deliveries]


def kwh():
    return site_day("A", "2026-06-08").import_kwh


def test_a_correction_in_the_same_poll_wins_instead_of_contradicting(gridpost):
    values = [read("08:00", 5), read("08:00", 7), read("09:00", 1), read("09:00", 1)]

    assert store(gridpost, *values) == [{"applied": 2}, {"applied": 1, "duplicate": 1}]
    assert kwh() == 8
    assert [
        (span["first_offset"], span["last_offset"], span["messages"])
        for span in every_result(calling("auditor"), "/api/v1/streams/batches/")
    ] == [(1, 3, 2), (0, 2, 2)]


def test_a_deliverys_page_gives_its_offsets(gridpost):
    store(gridpost, read("08:00", 5), read("09:00", 1), first_offset=40)

    page = browsing("auditor").get(Delivery.objects.get().get_absolute_url()).content.decode()

    assert f"Partition 0 of {TOPIC}" in page and "Offsets 40 to 41" in page


def test_an_old_message_read_again_does_not_outrank_a_newer_correction(gridpost):
    store(gridpost, read("08:00", 5))
    deliver(one_read("A-M", "2026-06-08", "08:00", "7"))

    assert store(gridpost, read("08:00", 5), read("09:00", "0.25")) == [{"applied": 1}]
    assert kwh() == D("7.25")


BAD = {
    b"": "It is empty.",
    b"<b>{": "Its JSON can't be read: expecting value.",
    b"\xff\x00": "Its JSON can't be read: it is not UTF-8 text.",
    b"[]": "It is not a read: it is not an object with meter_point_id, interval_start and kwh.",
    read("08:00", "\0\ud800"): "It is not a read: '\\x00\\ud800' is not a number.",
    read("08:15", 1): (
        "Its interval_start, 2026-06-08T08:15:00+00:00, is not the start of a half-hour."
    ),
}


def test_bad_messages_are_kept_and_listed_and_the_rest_are_delivered(gridpost):
    assert store(gridpost, *BAD, read("08:00", 5)) == [{"applied": 1}]

    auditor = calling("auditor")
    listed = every_result(auditor, "/api/v1/streams/bad-messages/?source=gridpost")[::-1]
    files = [auditor.get(f"/api/v1/streams/bad-messages/{m['id']}/file/") for m in listed]
    assert {f.getvalue(): m["cause"] for f, m in zip(files, listed, strict=True)} == BAD
    [partition] = every_result(auditor, "/api/v1/streams/")
    assert (partition["next_offset"], partition["bad_messages"]) == (7, 6)
    assert "&lt;b&gt;{" in browsing("auditor").get("/streams/bad-messages/").text


def test_an_absurd_read_never_takes_its_batch_down(gridpost):
    absurd = [
        read("01:00", -1),
        read("02:00", None),
        read("03:00", "1e300"),
        read("04:00", 1, day="1901-01-01"),
        read("05:00", 1, day="2999-12-31"),
    ]

    outcomes = store(gridpost, *absurd, read("08:00", 1, "STRANGER"), b" \n" + read("08:00", 5))

    assert outcomes == [{"rejected": 5, "unmatched": 1, "applied": 1}]


def test_a_fault_at_any_statement_stores_nothing_and_a_repeat_stores_all(gridpost):
    messages = [Message(0, n, b"", v) for n, v in enumerate([read("08:00", 5), b"?"] * 2)]

    faults = 0
    for _ in failing_each_statement(lambda: operations.store(gridpost, TOPIC, messages)):
        assert not any(model.objects.exists() for model in (Delivery, Partition, Span, BadMessage))
        faults += 1

    assert faults >= 20
    assert (Delivery.objects.count(), BadMessage.objects.count()) == (2, 2)
    assert Partition.objects.get().next_offset == 4


@pytest.mark.parametrize("setting", [{"encoding": "utf-16"}, {"interval_minutes": 15}])
def test_a_source_whose_settings_would_misread_messages_is_refused(gridpost, setting):
    change_source(source=gridpost, by=None, **setting)

    with pytest.raises(UnfitSource):
        store(gridpost, read("08:00", 5))


def test_a_dismissed_message_is_kept_and_leaves_home(gridpost):
    store(gridpost, b"", b"[]")
    first, second = BadMessage.objects.order_by("id").values_list("id", flat=True)
    analyst, url = browsing("analyst"), "/api/v1/streams/bad-messages/"

    sent = {"ids": [first], "reason": "Sent again"}
    answers = [calling("analyst").post(f"{url}dismiss/", sent, format="json") for _ in range(2)]
    assert [answer.json()["dismissed"] for answer in answers] == [1, 0]
    assert "1 bad Kafka message" in analyst.get("/").text
    analyst.post(f"/streams/bad-messages/dismiss/?selected={second}", {"reason": "A test"})

    assert "bad Kafka message" not in analyst.get("/").text
    listed = every_result(calling("auditor"), url)
    assert [message["dismissed_because"] for message in listed] == ["A test", "Sent again"]


def test_offsets_that_compaction_removed_are_counted(gridpost):
    store(gridpost, read("08:00", 5), first_offset=10)
    store(gridpost, read("09:00", 5), first_offset=14)
    assert Partition.objects.get().skipped_offsets == 3
