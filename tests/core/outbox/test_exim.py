"""The outbox against a mail server that others wrote."""

import pytest
from django.utils import timezone

from larkspur.core import clock
from larkspur.core.outbox import operations
from larkspur.core.outbox.documents import Attachment, MailKind
from larkspur.core.outbox.models import Mail, Outage
from larkspur.core.outbox.operations import sending
from tests.core.outbox.exim import Exim
from tests.support.configured import use_mail_server

pytestmark = [pytest.mark.full, pytest.mark.usefixtures("db")]

FILE = bytes(range(256))
MailKind("with_file", lambda mail: [Attachment("bill.pdf", FILE * mail.about_id)])


@pytest.fixture
def exim(request, settings, monkeypatch):
    monkeypatch.setattr(clock, "is_sandbox", lambda: False)
    with Exim(*getattr(request, "param", ())) as server:
        use_mail_server(settings, server.url())
        settings.LARKSPUR_CA_FILE = str(server.authority)
        yield server


def queue(to="bakery@example.com", **fields):
    operations.queue([Mail(to_address=to, **{"subject": "Your bill", "body": "Hello", **fields})])


def step():
    """Takes one step of sending, and gives each email's state."""
    mails = Mail.objects.order_by("id")
    sending.send_some(list(mails.values_list("pk", flat=True)))
    return list(mails.values_list("state", flat=True))


@pytest.mark.parametrize("scheme", ["smtps", "smtp+tls"])
def test_email_arrives_whole_over_tls_and_with_a_password(exim, settings, scheme):
    use_mail_server(settings, exim.url(scheme))
    subject, body = "Rechnung für Juni " * 8 + "€", "Grüße\n.\n.and a line after a dot\n"
    queue(
        "a@faß.example", to_name="Zoë, Ü", subject=subject, body=body, kind="with_file", about_id=9
    )

    assert step() == ["accepted"]

    [message] = exim.messages()
    [to] = message["To"].addresses
    assert exim.recipients() == [to.addr_spec] == ["a@xn--fa-hia.example"]
    assert (to.display_name, message["Subject"].strip()) == ("Zoë, Ü", subject)
    assert message.get_body().get_content() == body
    assert [part.get_content() for part in message.iter_attachments()] == [FILE * 9]
    assert " P=esmtpsa X=TLS1." in exim.log


@pytest.mark.parametrize("scheme", ["smtps", "smtp+tls"])
@pytest.mark.parametrize(
    ("exim", "is_authority_named", "password", "cause"),
    [
        ([], False, None, "unable to get local issuer certificate"),
        (["other.example"], True, None, "certificate is not valid for '127.0.0.1'"),
        ([], True, "mistyped", "535"),
    ],
    indirect=["exim"],
)
def test_email_waits_while_either_side_does_not_trust_the_other(
    exim, settings, scheme, is_authority_named, password, cause
):
    use_mail_server(settings, exim.url(scheme, password))
    settings.LARKSPUR_CA_FILE = settings.LARKSPUR_CA_FILE if is_authority_named else ""
    queue()

    assert (step(), exim.recipients()) == (["queued"], [])
    assert cause in Outage.objects.get().cause


def test_email_that_is_deferred_refused_or_too_large_holds_up_no_other(exim):
    queue("greylisted@example.com")
    queue("gone@example.com")
    queue(kind="with_file", about_id=1000)
    queue("last@example.com")

    assert step() == ["queued", "refused", "refused", "accepted"]
    causes = list(Mail.objects.order_by("id").values_list("cause", flat=True))
    assert [cause.removeprefix("The mail server said: ")[:14] for cause in causes] == [
        "451 Greylisted",
        "550 No such ma",
        "552 Message si",
        "",
    ]

    exim.stop_greylisting()
    Mail.objects.filter(state="queued").update(due_at=timezone.now())

    assert step()[0] == "accepted"
    assert exim.recipients() == ["last@example.com", "greylisted@example.com"]


def test_a_slow_server_gets_an_email_once_and_that_is_recorded_before_the_next(exim):
    queue("slow@example.com")
    queue("next@example.com")

    assert step() == ["accepted", "queued"]
    assert step() == ["accepted", "accepted"]
    assert exim.recipients() == ["slow@example.com", "next@example.com"]
