"""Who issued a signer's credential, and the setting that refuses one admin behind both signers."""

from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.urls import include, path
from rest_framework.test import APIClient

from larkspur.core.accounts import operations
from larkspur.core.accounts.models import Issuance, Token
from larkspur.core.api.routes import Route, route
from larkspur.core.api.signatures import SignatureSerializer
from larkspur.core.models import Job, Signature, User
from larkspur.core.roles import Role
from larkspur.core.signatures import Signable
from tests.core.accounts.steps import PASSWORD, with_password

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]
SIGNERS = [Role.ANALYST, Role.BILLING_LEAD]


def signable():
    return Signable(Job.objects.get(), "digest", SIGNERS)


def sign_by_page(request):
    signable().sign(by=request.user, role=request.user.roles[0], digest="digest", via="page")
    return HttpResponse()


class SignByToken(Route):
    roles = SIGNERS

    @route(answers=SignatureSerializer)
    def post(self):
        signable().sign(by=self.user, role=self.user.roles[0], digest="digest", via="token")
        return Signature.objects.latest("id")


urlpatterns = [
    path("sign/", sign_by_page),
    path("api/v1/sign/", SignByToken.as_view()),
    path("", include("larkspur.urls")),
]


@pytest.fixture(autouse=True)
def two_admins_from_the_command_line(db, settings):
    settings.LARKSPUR_SIGNERS_NEED_SEPARATE_ADMINS = True
    Job.objects.create()
    for name in "ada", "ben":
        operations.add_user(name, ["admin"], PASSWORD)


def add(name, role, by):
    added = {"name": name, "roles": role, "password": PASSWORD}
    assert with_password(by).post("/users/add/", added).status_code == 302


def token_for(name, by):
    page = with_password(by).post("/tokens/issue/", {"user": name, "name": "signing", "days": 1})
    return APIClient(headers={"Authorization": f"Bearer {page.context['secret']}"})


@pytest.fixture
def signed_with_adas_password():
    add("analyst", "analyst", by="ada")
    assert with_password("analyst").post("/sign/").status_code == 200


def test_a_signature_shows_who_issued_the_credential_that_gave_it(settings):
    settings.LARKSPUR_SIGNERS_NEED_SEPARATE_ADMINS = False
    add("deputy", "admin", by="ada")
    add("analyst", "analyst", by="ada")
    add("lead", "billing_lead", by="ben")

    with_password("analyst").post("/sign/")
    answer = token_for("lead", by="deputy").post("/api/v1/sign/").json()
    operations.set_password(User.objects.get(username="analyst"), PASSWORD, by=None)

    assert (answer["credential"], answer["credential_issuers"]) == ("token", ["deputy", "ada"])
    shown = render_to_string("kit/signatures.html", {"signable": signable()})
    assert "Password issued by ada." in shown
    assert "Token issued by deputy, whose own access came from ada." in shown


def test_the_second_credential_must_come_from_another_admin(signed_with_adas_password):
    add("lead", "billing_lead", by="ben")

    refused = token_for("lead", by="ada").post("/api/v1/sign/")
    assert (refused.status_code, refused.json()["code"]) == (409, "one_admin_behind_both")

    with_password("lead").post("/sign/")
    assert signable().missing_roles() == []


def test_changing_the_password_as_its_user_hides_no_admin(signed_with_adas_password):
    add("lead", "billing_lead", by="ada")
    new = {"oldpassword": PASSWORD, "password1": "another phrase", "password2": "another phrase"}
    with_password("lead").post("/accounts/password/change/", new)

    assert (
        "ada could have given both" in with_password("lead", "another phrase").post("/sign/").text
    )


def test_nor_does_an_admin_whom_the_first_one_made(signed_with_adas_password):
    add("deputy", "admin", by="ada")
    add("lead", "billing_lead", by="deputy")

    assert "ada could have given both" in with_password("lead").post("/sign/").text


def test_nor_a_token_that_she_issued_for_another_admin(signed_with_adas_password):
    lead = {"name": "lead", "roles": ["billing_lead"], "password": PASSWORD}
    token_for("ben", by="ada").post("/api/v1/users/", lead)

    assert "ada could have given both" in with_password("lead").post("/sign/").text


def test_an_admin_who_also_signs_counts_as_behind_her_own_signature(signed_with_adas_password):
    User.objects.filter(username="ada").update(roles=["billing_lead", "admin"])

    assert "ada could have given both" in with_password("ada").post("/sign/").text


def test_an_identity_has_behind_it_whoever_set_the_address_or_the_password():
    ada, ben = User.objects.order_by("username")
    first = operations.add_user("first", ["analyst"], by=ada, email="first@example.org")
    second = operations.add_user("second", ["analyst"], PASSWORD, by=ben)

    operations.link_by_address("1", "first@example.org")
    operations.link_own_identity(second, "2")

    linked = Issuance.objects.filter(kind="single_sign_on").values_list("user", "issuers")
    assert dict(linked) == {first.pk: ["ada"], second.pk: ["ben"]}


def test_an_upgrade_finds_the_same_issuers_in_the_activity_log():
    add("deputy", "admin", by="ada")
    add("lead", "billing_lead", by="ben")
    for admin in "ben", "deputy":
        token_for("lead", by=admin)
    lead = User.objects.get(username="lead")
    with_password("deputy").post(f"/users/{lead.pk}/password/", {"password": PASSWORD})
    Issuance.objects.all().delete()
    Token.objects.update(issuers=[])

    apps = MigrationLoader(connection).project_state(("accounts", "0004_issuers_from_the_log")).apps
    migration = import_module("larkspur.core.accounts.migrations.0004_issuers_from_the_log")
    migration.read_the_log(apps, None)

    assert Issuance.objects.get(user=lead, kind="password").issuers == ["deputy", "ada"]
    assert [token.issuers for token in lead.tokens.order_by("id")] == [["ben"], ["deputy", "ada"]]
