import io
import json

import pytest
from allauth.mfa.models import Authenticator
from django.core.management import call_command

from larkspur.core.accounts import operations
from larkspur.core.events import operations as webhooks
from larkspur.core.events.models import Attempt, Endpoint
from larkspur.core.events.operations import sending
from tests.clients import browsing, calling
from tests.core.accounts.steps import PASSWORD, code_of, enrol, is_signed_in, with_password
from tests.core.events.receiver import receiving
from tests.support.databases import using_database

FIRST_KEY, SECOND_KEY = "a" * 50, "b" * 50
FIRST_FINGERPRINT = "160b4e433e38"  # printf %s "$FIRST_KEY" | sha256sum
TOTP_SECRET, SEED = "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP", "5" * 80


@pytest.fixture
def analyst(db, settings):
    settings.SECRET_KEY = FIRST_KEY
    return operations.add_user("analyst", ["analyst"], PASSWORD)


@pytest.fixture
def endpoint(analyst, settings):
    settings.LARKSPUR_PRIVATE_WEBHOOKS = True
    with receiving() as receiver:
        yield webhooks.add_endpoint(name="CRM", url=receiver.url, types=["job.failed"], by=None)


def as_the_first_release_stored_it(user):
    Authenticator.objects.create(user=user, type="totp", data={"secret": TOTP_SECRET})
    codes = Authenticator.objects.create(
        user=user, type="recovery_codes", data={"seed": SEED, "used_mask": 1}
    )
    return codes.wrap().get_unused_codes()


def stored():
    return json.dumps(list(Authenticator.objects.values_list("data")))


def signs_in_with(code):
    client = with_password("analyst")
    client.post("/accounts/2fa/authenticate/", code)
    return is_signed_in(client)


def output_of(*command):
    call_command(*command, stdout=(said := io.StringIO()), stderr=said)
    return said.getvalue()


def test_the_database_holds_no_secret_that_can_be_read(endpoint):
    secret = enrol(with_password("analyst"))
    route = f"/api/v1/webhooks/{endpoint.pk}/secret/"
    first, second = calling("admin").get(route).json(), calling("admin").post(route).json()

    assert secret not in stored() and stored().count(f"fernet:{FIRST_FINGERPRINT}:") == 2
    for shown in first["secret"], second["secret"]:
        assert shown.startswith("whsec_") and shown[6:] not in str(Endpoint.objects.values().get())


def test_after_an_upgrade_the_same_app_and_recovery_codes_work(analyst):
    codes = as_the_first_release_stored_it(analyst)

    assert f"Encrypted 2 secrets under the secret key {FIRST_FINGERPRINT}" in output_of("install")
    assert "Encrypted" not in output_of("install")

    assert TOTP_SECRET not in stored() and SEED not in stored()
    assert signs_in_with(code_of(TOTP_SECRET)) and signs_in_with({"code": codes[0]})


def test_an_upgrade_run_without_the_servers_key_leaves_the_encrypting_to_them(analyst, settings):
    as_the_first_release_stored_it(analyst)
    settings.SECRET_KEY, settings.LARKSPUR_KEY_IS_GUESSED = SECOND_KEY, True
    output_of("install")

    settings.SECRET_KEY, settings.LARKSPUR_KEY_IS_GUESSED = FIRST_KEY, False

    assert signs_in_with(code_of(TOTP_SECRET))
    assert stored().count(FIRST_FINGERPRINT) == 2


def test_the_key_can_be_changed(endpoint, settings):
    secret, signing_secret = enrol(with_password("analyst")), endpoint.signing_secret
    settings.SECRET_KEY, settings.LARKSPUR_OLD_SECRET_KEYS = SECOND_KEY, [FIRST_KEY]
    assert "missing" not in output_of("install")

    settings.LARKSPUR_OLD_SECRET_KEYS = []

    assert signs_in_with(code_of(secret))
    assert Endpoint.objects.get().signing_secret == signing_secret


def test_with_the_key_lost_nobody_slips_in_and_an_admin_can_start_afresh(
    analyst, endpoint, settings
):
    secret = enrol(with_password("analyst"))
    settings.SECRET_KEY = SECOND_KEY
    client, admin = with_password("analyst"), browsing("admin")
    assert FIRST_FINGERPRINT in client.post("/accounts/2fa/authenticate/", code_of(secret)).text
    assert not is_signed_in(client)
    assert FIRST_FINGERPRINT in admin.get(endpoint.get_absolute_url()).text

    for _ in range(2):
        webhooks.send_test(endpoint=endpoint, by=None)
        sending.send_due(endpoint.pk)
        webhooks.rotate_secret(endpoint=endpoint, by=None)
    admin.post(f"/users/{analyst.pk}/remove-totp/")

    failed, delivered = Attempt.objects.order_by("id")
    assert FIRST_FINGERPRINT in failed.error and delivered.status == 204
    assert is_signed_in(with_password("analyst"))
    assert "missing" not in output_of("install")


@pytest.mark.full
def test_a_backup_and_its_restore_say_which_key_they_need(committed, postgres, settings, tmp_path):
    settings.SECRET_KEY = FIRST_KEY
    operations.add_user("analyst", ["analyst"], PASSWORD)
    secret = enrol(with_password("analyst"))
    assert f"secret key {FIRST_FINGERPRINT}" in output_of("backup", tmp_path / "backup")
    settings.SECRET_KEY = SECOND_KEY
    postgres.create_database("restored")

    with using_database("restored"):
        said = output_of("restore", tmp_path / "backup")
        settings.LARKSPUR_OLD_SECRET_KEYS = [FIRST_KEY]
        works_with_the_key = signs_in_with(code_of(secret))

    postgres.drop_database("restored")
    assert f"key {FIRST_FINGERPRINT} is missing" in said and "analyst's authenticator app" in said
    assert works_with_the_key
