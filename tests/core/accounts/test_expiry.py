"""Sessions and tokens end on time, by the real clock."""

import time
from datetime import timedelta

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from larkspur.core.accounts import operations
from tests.clients import calling
from tests.core.accounts.steps import PASSWORD, code_of, enrol, is_signed_in, with_password

pytestmark = pytest.mark.django_db


@pytest.fixture
def analyst():
    return operations.add_user("analyst", ["analyst"], PASSWORD)


@pytest.fixture
def after(monkeypatch):
    """`after(hours=1)` puts the real clock that far past where it would be."""
    now, seconds = timezone.now, time.time

    def move(**span):
        monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(**span))
        monkeypatch.setattr(time, "time", lambda: seconds() + timedelta(**span).total_seconds())

    return move


def test_a_session_ends_after_twelve_hours_however_it_is_used(analyst, after):
    client = with_password("analyst")

    after(hours=11, minutes=58)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})  # This writes to the session.
    assert is_signed_in(client)

    after(hours=12, minutes=1)
    assert client.get("/jobs/").url == "/accounts/login/?next=/jobs/"


def test_a_sign_in_that_waits_too_long_for_its_code_starts_again(analyst, after):
    secret = enrol(with_password("analyst"))
    client = with_password("analyst")

    after(minutes=16)
    client.post("/accounts/2fa/authenticate/", code_of(secret))

    assert not is_signed_in(client)


def test_an_old_code_is_refused(analyst, after):
    code = code_of(enrol(with_password("analyst")))

    after(minutes=2)
    client = with_password("analyst")
    client.post("/accounts/2fa/authenticate/", code)

    assert not is_signed_in(client)


def test_a_token_works_until_its_last_day_is_over(analyst, after):
    token, secret = operations.issue_token(analyst, days=2)
    client, auditor = APIClient(headers={"Authorization": f"Bearer {secret}"}), calling("auditor")

    after(hours=47, minutes=58)
    assert client.get("/api/v1/jobs/").status_code == 200

    after(hours=48, minutes=1)
    assert client.get("/api/v1/jobs/").status_code == 401
    (listed,) = auditor.get("/api/v1/tokens/?user=analyst").json()["results"]
    assert (listed["id"], listed["state"]) == (token.pk, "expired")
