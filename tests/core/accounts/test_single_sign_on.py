"""OpenID Connect, against a small identity provider that the test runs."""

import json
import runpy
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client

from larkspur.core.accounts import operations
from larkspur.core.accounts.queries import version_of
from larkspur.core.models import User
from larkspur.settings import web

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
        monkeypatch.setenv("LARKSPUR_OIDC_ISSUER", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("LARKSPUR_OIDC_CLIENT_ID", "larkspur")
        monkeypatch.setenv("LARKSPUR_OIDC_CLIENT_SECRET", "secret")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        read_again = runpy.run_path(web.__file__)
        settings.SOCIALACCOUNT_PROVIDERS = read_again["SOCIALACCOUNT_PROVIDERS"]
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def analyst():
    return operations.add_user("analyst", ["analyst"], email=ADDRESS)


def signed_in_as():
    client = Client()
    leaving = client.post("/accounts/oidc/sso/login/")
    (state,) = parse_qs(urlsplit(leaving.url).query)["state"]
    client.get("/accounts/oidc/sso/login/callback/", {"code": "c", "state": state}, follow=True)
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
