import pytest
from django.db import connection
from django.test import Client

from larkspur.core import activity
from larkspur.core.accounts import operations
from larkspur.core.accounts.operations import setup
from larkspur.core.accounts.refusals import SecondFactorRequired
from larkspur.core.models import Activity, Job, Signature, User
from larkspur.core.roles import Role
from larkspur.core.signatures import Signable
from tests.clients import calling
from tests.core.accounts import steps
from tests.core.accounts.steps import PASSWORD, code_of, is_signed_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def analyst():
    return operations.add_user("analyst", ["analyst"], PASSWORD)


def sign_in(client, password=PASSWORD):
    return client.post("/accounts/login/", {"login": "analyst", "password": password})


def enrol(client):
    sign_in(client)
    return steps.enrol(client)


def logged(user):
    return [(entry.action, entry.text) for entry in activity.about(user).reverse()][1:]


def test_five_wrong_passwords_lock_the_name_and_postgresql_keeps_the_count(analyst):
    for number in range(5):
        sign_in(Client(REMOTE_ADDR=f"192.0.2.{number}"), "wrong")

    assert "Too many failed login attempts" in sign_in(Client()).text

    connection.cursor().execute("DELETE FROM accounts_cache")
    assert sign_in(Client()).url == "/"


def test_nobody_signs_themselves_up(client):
    for path in "signup", "password/reset", "email":
        assert client.get(f"/accounts/{path}/").status_code == 404


def test_a_user_changes_their_own_password(analyst, client):
    sign_in(client)
    new = {"oldpassword": PASSWORD, "password1": "another phrase", "password2": "another phrase"}

    assert client.post("/accounts/password/change/", new).url == "/"
    assert activity.about(analyst)[0].text == "changed their password"
    assert sign_in(Client(), "another phrase").url == "/"


def test_with_an_authenticator_app_the_password_is_not_enough(analyst, client):
    secret = enrol(Client())

    assert sign_in(client).url == "/accounts/2fa/authenticate/"
    client.post("/accounts/2fa/authenticate/", {"code": "wrong"})
    assert not is_signed_in(client)

    client.post("/accounts/2fa/authenticate/", code_of(secret))
    assert is_signed_in(client)


def test_an_admin_removes_a_lost_authenticator(analyst, client):
    enrol(Client())

    calling("admin").post(f"/api/v1/users/{analyst.pk}/remove-totp/")

    assert sign_in(client).url == "/"


def test_an_authenticator_app_can_be_required_of_signers(analyst, client, settings):
    settings.LARKSPUR_SIGNERS_NEED_TOTP = True
    signable = Signable(Job.objects.create(), "digest", [Role.ANALYST])
    signing = {"by": analyst, "role": "analyst", "digest": "digest", "via": "token"}
    with pytest.raises(SecondFactorRequired):
        signable.sign(**signing)

    enrol(client)
    signable.sign(**signing)

    assert Signature.objects.get().signer == analyst


def test_the_first_admin_needs_the_code_which_then_stops_working(client):
    typed = {"name": "admin", "password": PASSWORD}
    link = setup.path()
    code = link.partition("code=")[2]
    assert client.get("/", follow=True).redirect_chain[-1][0] == "/setup/"
    assert code not in client.get("/setup/").text

    assert list(client.post("/setup/", typed | {"code": "é"}).context["form"].errors) == ["code"]
    assert client.post(link, typed | {"code": code}).url == "/"
    assert is_signed_in(client)

    Client().post(link, typed | {"code": code, "name": "second-admin"})
    assert [(user.username, user.roles) for user in User.objects.all()] == [("admin", ["admin"])]
    assert (setup.path(), Client().get(link).status_code) == (None, 409)


def test_a_code_may_be_typed_with_the_space_that_the_app_shows(analyst, client):
    code = code_of(enrol(Client()))["code"]
    sign_in(client)

    client.post("/accounts/2fa/authenticate/", {"code": f"{code[:3]} {code[3:]}"})

    assert is_signed_in(client)


@pytest.mark.parametrize("address", ["192.0.2.7", "::ffff:192.0.2.7"])
def test_sign_ins_and_refusals_are_logged_but_nothing_that_was_typed(analyst, address):
    client = Client(REMOTE_ADDR=address)
    client.post("/accounts/login/", {"login": PASSWORD, "password": "analyst"})
    sign_in(client, "mistyped")
    sign_in(client)
    client.post("/accounts/logout/")

    assert logged(analyst) == [
        ("sign_in.refused", "refused a wrong password for analyst, from 192.0.2.7"),
        ("sign_in.succeeded", "signed in with a password, from 192.0.2.7"),
        ("sign_in.ended", "signed out"),
    ]
    assert Activity.objects.count() == 4


def test_what_a_user_does_with_their_authenticator_is_logged(analyst, client):
    enrol(enrolled := Client())
    enrolled.post("/accounts/2fa/recovery-codes/generate/")
    code = enrolled.get("/accounts/2fa/recovery-codes/").context["unused_codes"][0]
    sign_in(client)
    client.post("/accounts/2fa/authenticate/", {"code": "wrong"})
    client.post("/accounts/2fa/authenticate/", {"code": code})
    enrolled.post("/accounts/2fa/totp/deactivate/")

    assert [text for _, text in logged(analyst)] == [
        "signed in with a password, from 127.0.0.1",
        "set up an authenticator app",
        "made new recovery codes",
        "made new recovery codes",
        "refused a wrong code for analyst, from 127.0.0.1",
        "signed in with a password and a recovery code, from 127.0.0.1",
        "removed their authenticator app",
    ]
