"""Webhooks over TLS and from real workers, checked by the convention's own library."""

from datetime import timedelta

import pytest
import trustme
from django.utils import timezone
from standardwebhooks import Webhook

from larkspur.core import tasks
from larkspur.core.events import operations, store
from larkspur.core.events.models import Attempt, Endpoint, Event, Message
from larkspur.core.events.operations import posting, sending
from larkspur.runtime.children import wait_until
from tests.core.events.receiver import receiving

ISSUED = Event.Type.INVOICE_ISSUED


@pytest.fixture
def authority(settings, tmp_path):
    settings.LARKSPUR_PRIVATE_WEBHOOKS, settings.LARKSPUR_CA_FILE = True, str(tmp_path / "ca.pem")
    made = trustme.CA()
    made.cert_pem.write_to_path(settings.LARKSPUR_CA_FILE)
    return made


@pytest.fixture
def worker_env(authority, settings):
    return {"LARKSPUR_PRIVATE_WEBHOOKS": "true", "LARKSPUR_CA_FILE": settings.LARKSPUR_CA_FILE}


def hook(url):
    return operations.add_endpoint(name="Ledger", url=url, types=[ISSUED], by=None)


def attempt_at(url):
    endpoint = hook(url)
    store.record(ISSUED, [{"customer": "Café Ødegård"}])
    sending.send_due(endpoint.pk)
    return Attempt.objects.get()


def verified(endpoint, receiver):
    check = Webhook(endpoint.signing_secret).verify
    return [check(body, dict(headers)) for headers, body in receiver.posts]


def test_a_receiver_with_a_trusted_certificate_gets_what_its_library_accepts(db, authority):
    with receiving(authority.issue_cert("127.0.0.1")) as receiver:
        assert attempt_at(receiver.url).status == 204

    (message,) = verified(Endpoint.objects.get(), receiver)
    assert message["data"] == {"customer": "Café Ødegård"}


@pytest.mark.parametrize("fault", ["local issuer", "mismatch", "expired"])
def test_a_bad_certificate_gets_nothing_and_the_attempt_says_why(db, authority, fault):
    yesterday = timezone.now() - timedelta(days=1)
    certificate = {
        "local issuer": trustme.CA().issue_cert("127.0.0.1"),
        "mismatch": authority.issue_cert("ledger.invalid"),
        "expired": authority.issue_cert("127.0.0.1", not_after=yesterday),
    }[fault]

    with receiving(certificate) as receiver:
        error = attempt_at(receiver.url).error

    assert error.startswith("Its certificate was refused") and fault in error
    assert (receiver.posts, Message.objects.get().state) == ([], "pending")


def test_a_receiver_that_speaks_no_https_is_named(db, authority):
    with receiving() as receiver:
        assert "Does it speak https?" in attempt_at(receiver.url.replace("http", "https")).error


def test_an_answer_that_trickles_is_cut_off_over_tls_too(db, authority, monkeypatch):
    monkeypatch.setattr(posting, "PATIENCE_SECONDS", 0.5)
    with receiving(authority.issue_cert("127.0.0.1")) as receiver:
        receiver.trickles = True

        assert "did not answer" in attempt_at(receiver.url).error


@pytest.mark.full
def test_workers_deliver_past_hanging_endpoints_and_after_being_killed(workers, authority):
    def sweep_until(condition):
        for _ in range(90):
            tasks.sweep.delay()
            if wait_until(condition, 1):
                return
        pytest.fail(workers.child.log.read_text())

    certificate = authority.issue_cert("127.0.0.1")
    with receiving(certificate) as slow, receiving(certificate) as quick:
        slow.hangs = True
        for _ in range(3):  # One more than there are workers.
            hook(slow.url)
        endpoint = hook(quick.url)
        store.record(ISSUED, [{}])
        sweep_until(lambda: len(slow.posts) == 3)
        store.record(ISSUED, [{}] * 19)
        sweep_until(lambda: Message.objects.filter(state="delivered").count() == 20)
        assert [each["number"] for each in verified(endpoint, quick)] == list(range(1, 21))
        assert slow.numbers == [1, 1, 1]

        workers.kill()
        slow.hangs = False
        Endpoint.objects.update(leased_until=timezone.now())  # As two minutes later.
        workers.start()
        sweep_until(lambda: Message.objects.filter(state="delivered").count() == 80)

    assert (len(quick.posts), len(slow.posts)) == (20, 63)
    assert len({headers["webhook-id"] for headers, _ in slow.posts}) == 60
