import base64
import hashlib
import hmac
import json
import threading
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from larkspur.core import tasks
from larkspur.core.events import operations, store
from larkspur.core.events.models import Attempt, Endpoint, Event, Message
from larkspur.core.events.operations import posting, sending
from tests.clients import browsing, calling, csv_rows, every_result
from tests.core.events.receiver import receiving
from tests.factories import at

ISSUED = Event.Type.INVOICE_ISSUED


@pytest.fixture
def receiver(settings):
    settings.LARKSPUR_PRIVATE_WEBHOOKS = True
    with receiving() as server:
        yield server


def hook(receiver, name="Ledger"):
    return operations.add_endpoint(name=name, url=receiver.url, types=[ISSUED], by=None)


@pytest.fixture
def endpoint(db, receiver):
    at("2026-07-04T06:00")
    return hook(receiver)


def issue(*numbers):
    store.record(ISSUED, [{"number": number} for number in numbers])


def send_as_if_due(endpoint):
    now = timezone.now()
    Endpoint.objects.update(rests_until=now)
    Message.objects.filter(state="pending").update(due_at=now)
    sending.send_due(endpoint.pk)


def signature(secret, headers, body):
    content = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.{body.decode()}"
    digest = hmac.new(base64.b64decode(secret[6:]), content.encode(), hashlib.sha256).digest()
    return f"v1,{base64.b64encode(digest).decode()}"


def test_chosen_events_are_posted_once_in_order_and_signed(endpoint, receiver):
    issue(7)
    store.record(Event.Type.NOTICE_SENT, [{"id": 1}])
    issue(8)

    sending.send_due(endpoint.pk)
    sending.send_due(endpoint.pk)

    headers, body = receiver.posts[0]
    assert receiver.numbers == [1, 3]
    assert json.loads(body) == {
        "type": "invoice.issued",
        "timestamp": "2026-07-04T06:00:00+00:00",
        "number": 1,
        "data": {"number": 7},
    }
    assert headers["webhook-signature"] == signature(endpoint.signing_secret, headers, body)
    assert abs(int(headers["webhook-timestamp"]) - timezone.now().timestamp()) < 300


def test_after_a_new_secret_both_sign(endpoint, receiver):
    new = operations.rotate_secret(endpoint=endpoint, by=None).signing_secret
    issue(1)
    sending.send_due(endpoint.pk)

    [(headers, body)] = receiver.posts
    expected = [signature(secret, headers, body) for secret in (new, endpoint.signing_secret)]
    assert headers["webhook-signature"].split() == expected


def test_retries_back_off_for_days_under_one_id_and_can_then_be_replayed(endpoint, receiver):
    receiver.status, waited = 503, timedelta()
    issue(1)
    for _ in range(12):
        send_as_if_due(endpoint)
        sending.send_due(endpoint.pk)
        waited += max(Message.objects.get().due_at - timezone.now(), timedelta())

    assert (len(receiver.posts), Message.objects.get().state, waited.days) == (10, "failed", 3)
    assert "Ledger is not taking its events" in browsing("admin").get("/").text

    receiver.status, url = 200, f"/api/v1/webhooks/{endpoint.pk}/"
    assert calling("admin").post(f"{url}replay/", {}, format="json").json() == {"replayed": 1}
    sending.send_due(endpoint.pk)
    attempts = every_result(calling("auditor"), f"{url}attempts/")
    assert [attempt["status"] for attempt in attempts] == [200] + [503] * 10
    assert len({headers["webhook-id"] for headers, _ in receiver.posts}) == 1
    assert "not taking its events" not in browsing("admin").get("/").text


@pytest.mark.parametrize(("due", "rests"), [(9, 5), (5, 9)])
def test_a_failing_endpoints_page_says_when_it_is_next_tried(endpoint, receiver, due, rests):
    receiver.status, admin, url = 503, browsing("admin"), endpoint.get_absolute_url()
    issue(1)
    send_as_if_due(endpoint)
    Message.objects.update(due_at=datetime(2040, 1, due, 12, tzinfo=UTC))
    Endpoint.objects.update(rests_until=datetime(2040, 1, rests, 12, tzinfo=UTC))

    assert "The next is due on 9 Jan 2040" in admin.get(url).text

    Endpoint.objects.update(state="paused")
    assert "The last attempt failed. Nothing is tried while it is paused." in admin.get(url).text


def test_a_test_goes_ahead_of_the_events_that_keep_failing(endpoint, receiver):
    receiver.status = 500
    issue(1, 2, 3)
    sending.send_due(endpoint.pk)

    operations.send_test(endpoint=endpoint, by=None)
    sending.send_due(endpoint.pk)

    types = [json.loads(body)["type"] for _, body in receiver.posts]
    assert types == [ISSUED, "webhook.test"]


def test_a_redirect_is_not_followed(endpoint, receiver):
    with receiving() as other:
        receiver.status, receiver.location = 307, other.url
        issue(1)
        sending.send_due(endpoint.pk)

    assert other.posts == [] and "redirect" in Attempt.objects.get().error


def test_an_answer_that_trickles_is_cut_off(endpoint, receiver, monkeypatch):
    monkeypatch.setattr(posting, "PATIENCE_SECONDS", 0.3)
    receiver.trickles = True
    issue(1)
    sending.send_due(endpoint.pk)
    assert "did not answer" in Attempt.objects.get().error


def test_gone_pauses_it_and_it_catches_up_when_resumed(endpoint, receiver):
    receiver.status = 410
    issue(1)
    sending.send_due(endpoint.pk)
    issue(2)
    send_as_if_due(endpoint)
    assert (receiver.numbers, Endpoint.objects.get().state) == ([1], "paused")

    receiver.status = 200
    calling("admin").patch(f"/api/v1/webhooks/{endpoint.pk}/", {"paused": False}, format="json")
    send_as_if_due(endpoint)
    assert receiver.numbers == [1, 1, 2]


def test_a_private_address_is_refused_when_added_and_again_when_sending(
    endpoint, receiver, settings
):
    settings.LARKSPUR_PRIVATE_WEBHOOKS = False
    sent = {"name": "CRM", "url": receiver.url, "types": ["notice.sent"]}
    answer = calling("admin").post("/api/v1/webhooks/", sent, format="json")
    issue(1)
    sending.send_due(endpoint.pk)

    assert answer.json()["code"] == "private_webhook_address"
    assert receiver.posts == [] and "not a public address" in Attempt.objects.get().error


@pytest.mark.parametrize("address", ["::ffff:127.0.0.1", "64:ff9b::7f00:1", "2002:7f00:1::"])
def test_loopback_written_as_ipv6_is_not_public(address):
    assert not posting.is_public(address)


@pytest.mark.parametrize(
    ("old", "new"), [("http:", "ftp:"), ("//", "//me:word@"), ("hooks", "a b"), ("/hooks", "x/")]
)
def test_a_malformed_address_is_refused(db, receiver, old, new):
    sent = {"name": "CRM", "url": receiver.url.replace(old, new), "types": ["notice.sent"]}
    answer = calling("admin").post("/api/v1/webhooks/", sent, format="json")
    assert answer.json()["code"] == "bad_webhook_address"


def test_an_admin_adds_tests_and_replays_by_page_and_only_admins_see_secrets(db, receiver):
    admin = browsing("admin")
    url = admin.post("/webhooks/new/", {"name": "CRM", "url": receiver.url, "types": ISSUED}).url
    endpoint = Endpoint.objects.get()
    admin.post(f"{url}test/")
    sending.send_due(endpoint.pk)
    admin.post(f"/webhooks/replay/?selected={Attempt.objects.get().pk}")
    sending.send_due(endpoint.pk)

    assert [json.loads(body)["type"] for _, body in receiver.posts] == ["webhook.test"] * 2
    assert "It answered 204." in admin.get(f"{url}attempts/").text
    assert endpoint.signing_secret in admin.get(url).text
    auditor = calling("auditor")
    seen = browsing("auditor").get(url).text + auditor.get(f"/api/v1{url}").text
    assert "whsec_" not in seen and "key=hidden" not in seen
    assert auditor.get(f"/api/v1{url}secret/").status_code == 403

    admin.post(f"{url}remove/")
    issue(1)
    sending.send_due(endpoint.pk)
    assert len(receiver.posts) == 2


def test_an_endpoint_that_hangs_delays_neither_the_worker_nor_another(committed, receiver):
    receiver.hangs = True
    with receiving() as quick:
        slow, _ = hook(receiver, "Slow"), hook(quick)
        issue(1, 2)

        senders = {sender.name: sender for sender in sending.start_due()}
        stuck = senders.pop(f"webhook-{slow.pk}")
        senders.popitem()[1].join(20)
        assert receiver.reached.wait(20) and sending.start_due() == []
        assert (quick.numbers, receiver.numbers) == ([1, 2], [1])

    receiver.let_go.set()
    stuck.join(20)
    assert receiver.numbers == [1, 2]


def test_the_workers_sweep_sends_what_is_due(committed, receiver):
    endpoint = hook(receiver)
    issue(1)

    tasks.sweep()

    for thread in threading.enumerate():
        if thread.name == f"webhook-{endpoint.pk}":
            thread.join(20)
    assert receiver.numbers == [1]


def test_what_a_paused_endpoint_has_missed_counts_as_waiting(endpoint):
    operations.change_endpoint(endpoint=endpoint, paused=True, by=None)
    issue(1, 2)
    store.record(Event.Type.NOTICE_SENT, [{"id": 1}])
    store.number_new_events()
    issue(3)

    assert calling("auditor").get(f"/api/v1/webhooks/{endpoint.pk}/").json()["pending"] == 3


def test_the_page_of_events_begins_with_the_newest_and_sorts_as_asked(db):
    issue(7, 8)
    auditor = browsing("auditor")

    for query, numbers in ("", ["2", "1"]), ("&sort=number", ["1", "2"]):
        rows = csv_rows(auditor.get(f"/events/?export=csv{query}"))
        assert [row[0] for row in rows[1:]] == numbers
