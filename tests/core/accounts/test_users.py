from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from larkspur.core import activity
from larkspur.core.accounts import operations
from larkspur.core.accounts.queries import admins, version_of
from larkspur.core.accounts.refusals import LastAdmin
from larkspur.core.models import User
from larkspur.core.roles import WrongRole
from tests import factories
from tests.clients import browsing, calling

pytestmark = pytest.mark.django_db

PASSWORD = "a long enough phrase"


def test_an_admin_adds_a_user_who_can_then_sign_in(client):
    typed = {"name": "lead", "roles": ["billing_lead", "analyst"], "password": PASSWORD}

    page = browsing("admin").post("/users/add/", typed, follow=True)

    assert "<strong>admin</strong> added lead as analyst, billing_lead" in page.text
    assert client.post("/accounts/login/", {"login": "Lead", "password": PASSWORD}).url == "/"


@pytest.mark.parametrize(
    ("sent", "field"),
    [
        ({"name": "ADMIN"}, "name"),
        ({"name": "two words"}, "name"),
        ({"roles": []}, "roles"),
        ({"password": "short"}, "password"),
        ({"email": "Taken@example.org"}, "email"),
        ({"email": "a" * 250 + "@example.org"}, "email"),
    ],
)
def test_the_page_and_the_api_refuse_alike(sent, field):
    page, api = browsing("admin"), calling("admin")
    User.objects.update(email="taken@example.org")
    sent = {"name": "feed", "roles": ["feed"]} | sent

    assert list(page.post("/users/add/", sent).context["form"].errors) == [field]
    assert list(api.post("/api/v1/users/", sent).json()["errors"]) == [field]
    assert User.objects.count() == 1


def test_the_operations_themselves_are_for_admins():
    analyst = factories.user("analyst")

    with pytest.raises(WrongRole):
        operations.add_user("feed", ["feed"], by=analyst)
    with pytest.raises(WrongRole):
        operations.issue_token(analyst, by=analyst)


def test_a_form_opened_before_another_edit_does_not_overwrite_it():
    user, page, api = factories.user("analyst"), browsing("admin"), calling("admin")
    opened = page.get(f"/users/{user.pk}/edit/").context["form"].initial
    edit = {"roles": ["auditor"], "email": "", "version": version_of(user)}
    assert api.put(f"/api/v1/users/{user.pk}/", edit).json()["roles"] == ["auditor"]

    refused = page.post(f"/users/{user.pk}/edit/", opened | {"email": "analyst@example.org"})

    assert "Someone else changed analyst after you began." in refused.text
    assert api.put(f"/api/v1/users/{user.pk}/", edit).json()["code"] == "edited_meanwhile"
    assert [entry.text for entry in activity.about(user)] == [
        "changed analyst's roles from analyst to auditor"
    ]


def test_deactivation_ends_sessions_and_tokens_for_good():
    user, admin = factories.user("analyst"), calling("admin")
    session, token = browsing("analyst"), calling("analyst")

    assert admin.post(f"/api/v1/users/{user.pk}/deactivate/").json()["active"] is False
    assert admin.post(f"/api/v1/users/{user.pk}/reactivate/").json()["active"] is True

    assert session.get("/jobs/").status_code == 302
    assert token.get("/api/v1/jobs/").status_code == 401


def test_a_new_password_from_an_admin_ends_the_users_sessions():
    user, session = factories.user("analyst"), browsing("analyst")

    browsing("admin").post(f"/users/{user.pk}/password/", {"password": PASSWORD})

    assert User.objects.get(pk=user.pk).check_password(PASSWORD)
    assert session.get("/jobs/").status_code == 302


def test_the_last_admin_stays():
    admin, api = factories.user("admin"), calling("admin")
    edit = {"roles": ["auditor"], "email": "", "version": version_of(admin)}

    assert api.put(f"/api/v1/users/{admin.pk}/", edit).json()["code"] == "last_admin"
    assert api.post(f"/api/v1/users/{admin.pk}/deactivate/").json()["code"] == "last_admin"


def test_two_admins_cannot_remove_each_other_at_once(committed):
    first, second = factories.user("admin"), factories.user("admin", name="second-admin")

    def linger(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if sql.startswith('UPDATE "core_user"'):
            execute("SELECT pg_sleep(0.3)", None, False, context)
        return result

    def remove(user, by):
        try:
            with connection.execute_wrapper(linger):
                operations.deactivate_user(user, by=by)
        except LastAdmin:
            return "refused"
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        outcomes = set(pool.map(remove, [first, second], [second, first]))

    assert (outcomes, admins().count()) == ({None, "refused"}, 1)


def test_a_full_name_is_shown_beside_the_user_name_and_outlasts_an_edit_that_omits_it():
    admin = calling("admin")
    sent = {"name": "xm", "full_name": "王小明", "roles": ["admin"]}
    added = admin.post("/api/v1/users/", sent).json()

    edit = {"roles": ["admin"], "email": "xm@example.com", "version": added["version"]}
    edited = admin.put(f"/api/v1/users/{added['id']}/", edit).json()

    assert (edited["name"], edited["full_name"]) == ("xm", "王小明")
    calling(name="xm").post("/api/v1/users/", {"name": "other", "roles": ["feed"]})
    assert "王小明 (xm)" in browsing("admin").get("/activity/").text
