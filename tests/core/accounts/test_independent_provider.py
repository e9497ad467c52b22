"""Single sign-on against oidc-provider-mock, which others wrote on Authlib.

It checks the client's secret and redirect URI, uses each code once, and issues real ID tokens.
"""

import time
from contextlib import ExitStack
from datetime import timedelta

import pytest
import requests
from django.test import Client

from larkspur.core.accounts import operations
from tests.clients import calling
from tests.core.accounts.steps import (
    PASSWORD,
    code_of,
    enrol,
    is_signed_in,
    use_provider,
    with_password,
)

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.full,
    pytest.mark.filterwarnings("ignore::DeprecationWarning:(authlib|oidc_provider_mock).*"),
]

HOST = {"Host": "127.0.0.1"}
CALLBACK = "http://127.0.0.1/accounts/oidc/sso/login/callback/"


@pytest.fixture
def start_provider(settings, monkeypatch):
    from oidc_provider_mock import User, run_server_in_thread

    people = [
        User(sub="verified", claims={"email": "analyst@example.org", "email_verified": True}),
        User(sub="as-entra-sends-it", claims={"email": "analyst@example.org"}),
    ]
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")

    def start(ending="", secret=None, **options):
        running = run_server_in_thread(
            require_client_registration=True, user_claims=people, **options
        )
        url = f"http://127.0.0.1:{stack.enter_context(running).server_port}"
        client = requests.post(f"{url}/oauth2/clients", json={"redirect_uris": [CALLBACK]}).json()
        secret = secret or client["client_secret"]
        use_provider(url + ending, settings, monkeypatch, client["client_id"], secret)

    with ExitStack() as stack:
        yield start


@pytest.fixture
def analyst():
    return operations.add_user("analyst", ["analyst"], PASSWORD, email="analyst@example.org")


def at_the_provider(client, path="/accounts/oidc/sso/login/", **form):
    """Leave Larkspur, fill in the provider's form, and return where it sends the browser."""
    leaving = client.post(path, headers=HOST)
    return requests.post(leaving.url, form, allow_redirects=False).headers["location"]


def sign_in_as(sub, client=None, **form):
    client = client or Client()
    client.get(at_the_provider(client, sub=sub, **form), headers=HOST)
    return client


@pytest.mark.parametrize("ending", ["", "/"])
def test_a_verified_address_signs_in_however_the_issuer_ends(start_provider, analyst, ending):
    start_provider(ending)

    assert is_signed_in(sign_in_as("verified"))


def test_without_email_verified_an_admin_links_the_identity(start_provider, analyst):
    start_provider()
    assert not is_signed_in(sign_in_as("as-entra-sends-it"))

    calling("admin").put(f"/api/v1/users/{analyst.pk}/identity/", {"identity": "as-entra-sends-it"})

    assert is_signed_in(sign_in_as("as-entra-sends-it"))


def test_or_the_user_does_and_is_still_asked_for_their_code(start_provider, analyst):
    start_provider()
    secret = enrol(own := with_password("analyst"))
    sign_in_as("as-entra-sends-it", own, path="/accounts/single-sign-on/")

    client = sign_in_as("as-entra-sends-it")
    assert not is_signed_in(client)
    client.post("/accounts/2fa/authenticate/", code_of(secret))
    assert is_signed_in(client)


def test_declining_at_the_provider_signs_nobody_in(start_provider, analyst):
    start_provider()

    assert not is_signed_in(sign_in_as("verified", action="deny"))


@pytest.mark.parametrize(
    "fault", [{"secret": "mistyped"}, {"access_token_max_age": timedelta(seconds=-5)}]
)
def test_nor_does_a_wrong_client_secret_or_an_expired_token(start_provider, analyst, fault):
    start_provider(**fault)

    client = sign_in_as("verified")

    assert "Single sign-on didn&#x27;t work" in client.get("/accounts/login/").text
    assert not is_signed_in(client)


def test_the_way_back_works_only_in_the_same_browser_and_for_ten_minutes(
    start_provider, analyst, monkeypatch
):
    start_provider()
    way_back = at_the_provider(client := Client(), sub="verified")

    (other := Client()).get(way_back, headers=HOST)
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 601)
    late = client.get(way_back, headers=HOST)

    assert late.url == "/accounts/login/"
    assert not is_signed_in(other) and not is_signed_in(client)
