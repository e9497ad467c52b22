from datetime import timedelta

import pytest
from django.core import serializers
from django.utils import timezone
from knox.models import AuthToken
from rest_framework.test import APIClient

from larkspur.core.accounts.models import IdempotencyKey, Token
from larkspur.core.models import Activity
from tests import factories
from tests.clients import browsing, calling, every_result

pytestmark = pytest.mark.django_db


def status_with(secret):
    return (
        APIClient().get("/api/v1/jobs/", headers={"Authorization": f"Bearer {secret}"}).status_code
    )


def test_a_token_is_given_once_and_kept_nowhere():
    factories.user("feed")
    admin, sent = calling("admin"), {"user": "feed", "name": "Provider"}

    first, replay = (
        admin.post("/api/v1/tokens/", sent, headers={"Idempotency-Key": "k"}).json()
        for _ in range(2)
    )

    assert status_with(first["token"]) == 200
    assert replay == first | {"token": None}
    for model in AuthToken, Token, IdempotencyKey, Activity:
        assert first["token"] not in serializers.serialize("json", model.objects.all())


def test_a_token_follows_real_time_in_a_sandbox():
    client = calling("auditor")

    factories.at("2099-01-01")

    assert every_result(client, "/api/v1/tokens/?active=true")[0]["state"] == "active"
    assert (Token.objects.get().expires_at - timezone.now() + timedelta(minutes=1)).days == 90


def test_revoking_one_token_leaves_the_others():
    factories.user("feed")
    page, admin = browsing("admin"), calling("admin")
    first, second, third = (
        page.post("/tokens/issue/", {"user": "feed", "name": name, "days": 1}).context
        for name in "abc"
    )

    page.post(f"/tokens/revoke/?selected={first['token'].pk}")
    revoked = admin.post(f"/api/v1/tokens/{second['token'].pk}/revoke/").json()

    assert revoked["state"] == "revoked"
    assert [status_with(shown["secret"]) for shown in (first, second, third)] == [401, 401, 200]


def test_a_token_needs_a_user_who_is_known_and_active():
    admin, feed = calling("admin"), factories.user("feed")
    admin.post(f"/api/v1/users/{feed.pk}/deactivate/")

    for name in "feed", "unknown":
        answer = admin.post("/api/v1/tokens/", {"user": name, "name": "Provider"})
        assert list(answer.json()["errors"]) == ["user"]


def test_a_selection_that_is_not_ids_is_refused():
    assert browsing("admin").get("/tokens/revoke/?selected=x").status_code == 400


def test_reloading_the_page_that_shows_a_token_issues_no_other():
    factories.user("feed")
    page = browsing("admin")

    def filled_in():
        form_id = page.get("/tokens/issue/").context["form"]["form_id"].value()
        return {"user": "feed", "name": "Provider", "days": 1, "form_id": form_id}

    form = filled_in()
    secret = page.post("/tokens/issue/", form).context["secret"]
    reloaded = page.post("/tokens/issue/", form, follow=True).text

    assert "issued already" in reloaded and secret not in reloaded
    assert (Token.objects.count(), status_with(secret)) == (1, 200)
    assert status_with(page.post("/tokens/issue/", filled_in()).context["secret"]) == 200
