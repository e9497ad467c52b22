import pytest
from django.db import DatabaseError
from django.utils import timezone

from larkspur.core import clock, jobs
from larkspur.core.models import Job
from larkspur.core.outbox import operations
from larkspur.core.outbox.documents import Attachment, MailKind
from larkspur.core.outbox.models import Mail, Outage
from larkspur.core.outbox.operations import sending
from tests.clients import browsing, calling
from tests.support.mail import MailServer, parsed

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def server(settings):
    server = MailServer()
    server.start()
    settings.HAS_MAIL_SERVER = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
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
