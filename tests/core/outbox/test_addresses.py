"""Queued mail of every kind goes to its recipient's present address, or not at all."""

import pytest

from larkspur.core import jobs
from larkspur.core.models import User
from larkspur.core.outbox.models import Mail
from larkspur.core.outbox.operations import sending
from tariffs import operations as tariffs
from tests.factories import user
from tests.invoices.factories import bill, end_of_june
from tests.notices.factories import complete, request, run, sites_with_peaks
from tests.tariffs.factories import SETUP

pytestmark = [pytest.mark.usefixtures("db"), pytest.mark.full(after=2)]


def invoice():
    end_of_june("A")
    return bill


def notice():
    sites_with_peaks(A="12")
    return run


def retraction():
    notice()()
    return lambda: complete(request("A"))


def held_back(monkeypatch, action):
    with monkeypatch.context() as patch:
        patch.setattr(sending, "send_some", lambda mail_ids: None)
        action()
        jobs.drain()
    return Mail.objects.get(state="queued")


def sent(mail):
    sending.send_some([mail.pk])
    jobs.drain()
    mail.refresh_from_db()
    return mail.to_address if mail.state == "accepted" else None


@pytest.mark.parametrize("prepare", [invoice, notice, retraction])
@pytest.mark.parametrize(("email", "goes_to"), [("", None), ("new@example.com", "new@example.com")])
def test_mail_to_a_customer_follows_their_address(monkeypatch, prepare, email, goes_to):
    mail = held_back(monkeypatch, prepare())

    tariffs.update_customer(customer="C-A", email=email, **SETUP)

    assert sent(mail) == goes_to


@pytest.mark.parametrize("change", [{"email": ""}, {"is_active": False}])
def test_a_reminder_does_not_go_to_someone_who_has_left(monkeypatch, change):
    notice()()
    lead = User.objects.filter(pk=user("billing_lead").pk)
    lead.update(email="lead@example.com")
    mail = held_back(monkeypatch, lambda: request("A"))

    lead.update(**change)

    assert sent(mail) is None
