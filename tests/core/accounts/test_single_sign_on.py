"""OpenID Connect, against a small identity provider that the test runs."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client

from larkspur.core import activity
from larkspur.core.accounts import operations
from larkspur.core.accounts.queries import identity_of, version_of
from larkspur.core.models import User
from tests.clients import browsing, calling
from tests.core.accounts.steps import PASSWORD, is_signed_in, use_provider, with_password

pytestmark = pytest.mark.django_db

ADDRESS = "analyst@example.org"


class Provider(BaseHTTPRequestHandler):
    def do_GET(self):
        url = f"http://127.0.0.1:{self.server.server_port}"
        answers = {
            "/.well-known/openid-configuration": {
                f"{name}_endpoint": f"{url}/{name}"
                for name in ("authorization", "token", "userinfo")
            },
            "/token": {"access_token": "granted"},
            "/userinfo": self.server.claims,
        }
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answers[self.path]).encode())

    do_POST = do_GET


@pytest.fixture
def provider(settings, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Provider) as server:
        server.claims = {"sub": "1", "email": ADDRESS.upper(), "email_verified": True}
        use_provider(f"http://127.0.0.1:{server.server_port}", settings, monkeypatch)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def analyst():
    return operations.add_user("analyst", ["analyst"], email=ADDRESS)


def there_and_back(client, path="/accounts/oidc/sso/login/"):
    (state,) = parse_qs(urlsplit(client.post(path).url).query)["state"]
    callback = "/accounts/oidc/sso/login/callback/"
    return client.get(callback, {"code": "c", "state": state}, follow=True)


def signed_in_as():
    there_and_back(client := Client())
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


def test_a_verified_address_signs_in_as_the_user_who_has_it(provider, analyst):
    assert "Continue with single sign-on" in Client().get("/accounts/login/").text
    assert signed_in_as() == analyst

    provider.claims["email"] = "renamed@example.org"
    assert signed_in_as() == analyst


@pytest.mark.parametrize("claims", [{"email_verified": False}, {"email": "other@example.org"}])
def test_anyone_else_gets_neither_a_session_nor_an_account(provider, analyst, claims):
    provider.claims |= claims

    assert (signed_in_as(), User.objects.count()) == (None, 1)


def test_whoever_is_given_the_address_later_does_not_take_over_its_user(provider, analyst):
    signed_in_as()
    provider.claims["sub"] = "2"
    assert "linked to another identity" in there_and_back(Client()).text
    assert signed_in_as() is None

    provider.claims["sub"] = "1"
    assert signed_in_as() == analyst


def test_a_deactivated_user_stays_out(provider, analyst):
    signed_in_as()
    operations.deactivate_user(analyst, by=None)

    assert signed_in_as() is None


def test_a_new_address_unlinks_the_old_identity(provider, analyst):
    signed_in_as()

    operations.edit_user(
        analyst, roles=["analyst"], email="new@example.org", version=version_of(analyst), by=None
    )

    assert signed_in_as() is None


def test_without_a_password_one_can_add_an_authenticator_but_no_password(analyst, client):
    client.force_login(analyst)

    assert "Authenticator secret" in client.get("/accounts/2fa/totp/activate/").text
    assert client.get("/accounts/password/change/", follow=True).status_code == 403


def test_a_provider_that_is_down_gets_a_message(provider, analyst):
    provider.shutdown()
    provider.server_close()

    page = Client().post("/accounts/oidc/sso/login/", follow=True)

    assert "Single sign-on didn&#x27;t work" in page.text


def test_without_a_provider_there_is_no_such_page():
    assert Client().post("/accounts/oidc/sso/login/").status_code == 404


def test_an_admin_links_the_identity_that_the_refusal_shows(provider, analyst):
    provider.claims = {"sub": "AAAA-bbbb", "email": ADDRESS}
    assert "give an admin your identity: AAAA-bbbb" in there_and_back(Client()).text

    browsing("admin").post(f"/users/{analyst.pk}/link-identity/", {"identity": " AAAA-bbbb "})

    assert signed_in_as() == analyst
    assert [entry.text for entry in activity.about(analyst)[:2]] == [
        "signed in with single sign-on, from 127.0.0.1",
        "linked analyst to the identity AAAA-bbbb",
    ]
    assert "Issued by admin" in browsing("auditor").get(f"/users/{analyst.pk}/").text


def test_an_identity_is_one_users_and_unlinking_ends_its_sessions(provider, analyst):
    provider.claims = {"sub": "7"}
    admin, other = calling("admin"), operations.add_user("other", ["auditor"])
    route = f"/api/v1/users/{analyst.pk}/identity/"
    assert admin.put(route, {"identity": "7"}).json() == {"identity": "7"}
    there_and_back(client := Client())
    taken = admin.put(f"/api/v1/users/{other.pk}/identity/", {"identity": "7"})
    assert (taken.json()["code"], is_signed_in(client)) == ("identity_taken", True)

    admin.delete(route)

    assert admin.get(route).json() == {"identity": None}
    assert (is_signed_in(client), signed_in_as()) == (False, None)


def test_a_user_links_their_own_identity_after_giving_their_password_again(provider):
    provider.claims = {"sub": "7"}
    user = operations.add_user("analyst", ["analyst"], PASSWORD)
    client = with_password("analyst")
    assert "/accounts/single-sign-on/" in client.get("/jobs/").text
    assert client.post("/accounts/single-sign-on/").url.startswith("/accounts/reauthenticate/")
    there_and_back(client, "/accounts/oidc/sso/login/?process=connect")
    assert identity_of(user) is None

    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert "Linked." in there_and_back(client, "/accounts/single-sign-on/").text

    assert signed_in_as() == user
