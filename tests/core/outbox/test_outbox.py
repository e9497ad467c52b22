import smtplib
from datetime import timedelta

import psycopg
import pytest
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from larkspur.core import clock, jobs
from larkspur.core.models import Job
from larkspur.core.outbox import operations
from larkspur.core.outbox.documents import Attachment, MailKind
from larkspur.core.outbox.models import Mail, Outage
from larkspur.core.outbox.operations import sending, smtp
from tests.clients import browsing, calling
from tests.support.configured import use_mail_server
from tests.support.mail import MailServer, parsed

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def server(settings):
    server = MailServer()
    server.start()
    use_mail_server(settings, f"smtp://127.0.0.1:{server.port}")
    yield server
    server.stop()


@pytest.fixture
def production(monkeypatch):
    monkeypatch.setattr(clock, "is_sandbox", lambda: False)


@pytest.fixture
def rendered():
    rendered = []

    def attachments(mail):
        rendered.append(mail.about_id)
        return [Attachment("../bill\r\n.pdf", b"%PDF " + str(mail.about_id).encode())]

    def recheck(mails):
        return {mail.pk: "It was paid." for mail in mails if mail.about_id == 13}

    MailKind("bill", attachments, recheck)
    return rendered


def queue(to="bakery@example.com", **fields):
    words = {"subject": "Your bill", "body": "It is attached.", **fields}
    return operations.queue([Mail(to_address=to, **words)])[0]


def states():
    return list(Mail.objects.order_by("id").values_list("state", flat=True))


def test_mail_is_rechecked_rendered_and_announced_as_it_goes(
    server, production, rendered, settings
):
    heard = []
    jobs.JobKind("test.heard", "Heard", lambda job: heard.append(job.args))
    settings.SUBSCRIBERS = {"mail_accepted": ["test.heard"]}
    bill, _ = queue(kind="bill", about_id=7), queue(kind="bill", about_id=13)
    assert (states(), rendered) == (["queued", "queued"], [])

    jobs.drain()

    [(recipients, message)] = server.received
    [attachment] = message.iter_attachments()
    assert recipients == ["bakery@example.com"]
    assert (attachment.get_filename(), attachment.get_content()) == (".._bill_.pdf", b"%PDF 7")
    assert states() == ["accepted", "withdrawn"]
    assert heard == [{"kind": "bill", "mail_ids": [bill.pk]}]


def test_a_refusal_shows_its_cause_holds_up_no_other_mail_and_can_be_retried(server, production):
    server.answers["gone@example.com"] = "550 No such mailbox"
    refused, _, _ = queue("gone@example.com"), queue(), queue("a@example.com\nBcc: b@example.com")
    jobs.drain()
    assert states() == ["refused", "accepted", "refused"]
    assert "550 No such mailbox" in browsing("auditor").get(refused.get_absolute_url()).text

    server.answers.clear()
    assert calling("auditor").post(f"/api/v1/outbox/{refused.pk}/retry/").status_code == 403
    browsing("billing_ops").post(f"/outbox/{refused.pk}/retry/")
    jobs.drain()

    assert states() == ["accepted", "accepted", "refused"]
    again = calling("billing_ops").post(f"/api/v1/outbox/{refused.pk}/retry/")
    assert again.json()["code"] == "nothing_refused"


def test_mail_waits_out_an_outage_with_pauses_of_at_most_half_a_minute(server, production):
    server.stop()
    mail, pauses = queue(), []
    for _ in range(7):
        pauses.append(sending.send_some([mail.pk]).seconds)
        Outage.objects.update(next_try_at=timezone.now())
    page = browsing("auditor").get("/outbox/").text
    server.start()

    assert all(p <= most for p, most in zip(pauses, [1, 2, 4, 8, 16, 30, 30], strict=True))
    assert pauses[-1] > 16 and "ConnectionRefusedError" in page and states() == ["queued"]
    jobs.drain()
    assert (states(), len(server.received), Outage.objects.count()) == (["accepted"], 1, 0)


def test_a_mail_that_the_server_defers_is_offered_again(server, production):
    server.answers["bakery@example.com"] = "451 Try later"
    mail = queue()
    assert sending.send_some([mail.pk]) is not None and states() == ["queued"]

    server.answers.clear()
    Mail.objects.update(due_at=timezone.now())

    assert sending.send_some([mail.pk]) is None and states() == ["accepted"]


def test_deferred_mail_is_offered_for_five_days_and_at_least_every_half_hour(server, production):
    server.answers["bakery@example.com"] = "452 Mailbox full"
    mail, pauses = queue(), []
    while mail.state == "queued":
        smtp.hand_over([mail])
        pauses.append(mail.due_at - timezone.now())

    assert timedelta(days=4.9) < sum(pauses, timedelta()) < timedelta(days=5.1)
    assert max(pauses) <= timedelta(minutes=30)
    assert (mail.state, mail.cause) == ("refused", "The mail server said: 452 Mailbox full")


def test_the_page_of_a_deferred_mail_says_when_it_is_tried_again(server, production):
    server.answers["bakery@example.com"] = "451 Try later"
    sending.send_some([(mail := queue()).pk])

    page = browsing("auditor").get(mail.get_absolute_url()).text

    assert "451 Try later" in page and "Next try" in page


@pytest.mark.parametrize(("deferrals", "is_shown"), [(3, False), (20, True)])
def test_the_outbox_warns_of_mail_that_has_been_put_off_for_hours(deferrals, is_shown):
    queue(deferrals=deferrals)

    assert ("keeps putting off" in browsing("auditor").get("/outbox/").text) is is_shown


def test_the_server_has_ten_minutes_to_accept_a_message(server, production, monkeypatch):
    patience, getreply = {}, smtplib.SMTP.getreply

    def noting(client):
        seconds = client.sock.gettimeout()
        code, words = getreply(client)
        patience[code, len(server.received)] = seconds
        return code, words

    monkeypatch.setattr(smtplib.SMTP, "getreply", noting)
    sending.send_some([queue().pk])

    assert (patience[220, 0], patience[250, 0], patience[250, 1]) == (300, 300, 600)


def steps_without_pauses(count):
    for _ in range(count):
        sending.send_some(list(Mail.objects.values_list("pk", flat=True)))
        Outage.objects.update(next_try_at=timezone.now())


def test_mail_that_gets_no_answer_goes_three_times_at_most_and_holds_up_none(server, production):
    server.hangs_up_on.add("odd@example.com")
    odd, _ = queue("odd@example.com"), queue()

    steps_without_pauses(3)
    assert (states(), len(server.received)) == (["queued", "accepted"], 2)

    for _ in range(4):
        Mail.objects.filter(pk=odd.pk).update(due_at=timezone.now())
        steps_without_pauses(1)

    assert (states(), len(server.received)) == (["refused", "accepted"], 4)
    assert "did not say whether it took it" in Mail.objects.get(pk=odd.pk).cause


def test_mail_over_which_the_server_closes_down_goes_to_the_back(server, production):
    server.answers["odd@example.com"] = "421 Closing down"
    queue("odd@example.com"), queue()

    steps_without_pauses(2)

    assert states() == ["queued", "accepted"]


def test_one_worker_at_a_time_tries_a_server_that_was_down(committed, server, production):
    Outage.objects.create(pk=1, cause="It timed out")
    mail = queue()

    with psycopg.connect(committed) as other_worker, transaction.atomic():
        other_worker.execute("SELECT FROM outbox_outage FOR UPDATE")
        connection.cursor().execute("SET LOCAL lock_timeout = '1s'")
        assert (sending.send_some([mail.pk]).seconds, server.received) == (1, [])
    jobs.drain()

    assert states() == ["accepted"]


@pytest.mark.parametrize(
    ("address", "goes_to"),
    [
        ("a@faß.de", "a@xn--fa-hia.de"),
        ("a@BÜCHER.example", "a@xn--bcher-kva.example"),
        ("a@βόλος.example", "a@xn--nxasmm1c.example"),
        ("a@☃.example", None),
        ("ſam@example.com", None),
    ],
)
def test_mail_goes_to_the_domain_as_it_is_spelt_or_nowhere(server, production, address, goes_to):
    mail = queue(address)
    jobs.drain()
    mail.refresh_from_db()

    reached = [(to, message["To"].addresses[0].addr_spec) for to, message in server.received]
    assert reached == ([([goes_to], goes_to)] if goes_to else [])
    assert mail.cause == ("" if goes_to else "That is not an email address.")


def test_the_senders_domain_is_spelt_in_the_same_way(server, production, settings):
    settings.DEFAULT_FROM_EMAIL = "Faß Energie <post@faß.de>"
    queue()
    jobs.drain()

    [(_, message)] = server.received
    assert message["From"] == "Faß Energie <post@xn--fa-hia.de>"
    assert message["Message-ID"].endswith("@xn--fa-hia.de>")


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("Ann\r\nBcc: other@example.com", "Ann Bcc: other@example.com"),
        ('"A" <other@example.com>, B\\', '"A" <other@example.com>, B\\'),
        ('Zoë "Ü", <other@example.com>', 'Zoë "Ü", <other@example.com>'),
        ("=?utf-8?q?A=0ABcc:_x?=", "= ?utf-8?q?A=0ABcc:_x?="),
    ],
)
def test_hostile_names_and_subjects_stay_text(server, production, words, shown):
    queue(to_name=words, subject=words)
    jobs.drain()

    [(recipients, message)] = server.received
    [to] = message["To"].addresses
    assert recipients == [to.addr_spec] == ["bakery@example.com"]
    assert (to.display_name, message["Subject"], message["Bcc"]) == (shown, shown, None)


def test_a_sandbox_keeps_its_mail_and_renders_it_only_on_request(server, rendered):
    mail = queue(kind="bill", about_id=7)
    jobs.drain()
    assert (states(), server.received, rendered) == (["accepted"], [], [])
    assert not Job.objects.active().exists()

    file = calling("auditor").get(f"/api/v1/outbox/{mail.pk}/eml/").getvalue()

    assert [part.get_content() for part in parsed(file).iter_attachments()] == [b"%PDF 7"]


def test_without_a_mail_server_mail_waits_until_there_is_one(server, production, settings):
    settings.HAS_MAIL_SERVER = False
    MailKind("reminder", can_wait=False)
    queue(), queue(kind="reminder")
    jobs.drain()
    assert (states(), Job.objects.active().count()) == (["waiting", "withdrawn"], 0)
    assert "No mail server is set" in browsing("auditor").get("/outbox/").text

    settings.HAS_MAIL_SERVER = True
    assert "1 message waiting to be sent" in browsing("admin").get("/").text
    browsing("admin").post("/outbox/retry-refused/")
    jobs.drain()

    assert (states(), len(server.received)) == (["accepted", "withdrawn"], 1)


def test_accepted_mail_can_be_neither_withdrawn_nor_changed():
    gone = queue()
    jobs.drain()
    waiting = queue()

    assert operations.withdraw([gone.pk, waiting.pk], "Not needed.") == {waiting.pk}
    with pytest.raises(DatabaseError):
        Mail.objects.filter(pk=gone.pk).update(body="Other words")
