"""What people do to sign in, for the tests in this folder."""

import runpy
import time

from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.test import Client

from larkspur.settings import web

PASSWORD = "a long enough phrase"


def with_password(name, password=PASSWORD):
    client = Client()
    client.post("/accounts/login/", {"login": name, "password": password})
    return client


def is_signed_in(client):
    return client.get("/jobs/").status_code == 200


def code_of(secret):
    return {"code": format_hotp_value(hotp_value(secret, int(time.time()) // 30))}


def enrol(client):
    """Set up an authenticator app for whoever is signed in, and return its secret."""
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret
    page = client.post("/accounts/2fa/totp/activate/", code_of(secret), follow=True)
    assert page.status_code == 200
    return secret


def use_provider(issuer, settings, monkeypatch, client_id="larkspur", secret="secret"):
    monkeypatch.setenv("LARKSPUR_OIDC_ISSUER", issuer)
    monkeypatch.setenv("LARKSPUR_OIDC_CLIENT_ID", client_id)
    monkeypatch.setenv("LARKSPUR_OIDC_CLIENT_SECRET", secret)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    settings.SOCIALACCOUNT_PROVIDERS = runpy.run_path(web.__file__)["SOCIALACCOUNT_PROVIDERS"]
