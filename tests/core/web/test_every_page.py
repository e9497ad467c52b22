import re
from pathlib import Path

import pytest
from django.conf import settings as django_settings
from django.contrib.staticfiles import finders
from django.test import Client

from larkspur.console.web.navigation import MENU
from tests import factories
from tests.clients import browsing


def test_a_visitor_is_sent_to_sign_in_and_a_poll_reloads_its_page():
    assert Client().get("/jobs/").url == "/accounts/login/?next=/jobs/"
    assert Client().get("/jobs/1/progress/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"


@pytest.mark.parametrize("roles", [("feed",), ()])
def test_without_a_role_that_reads_there_is_only_the_way_out(roles):
    client = browsing(*roles)

    page = client.get("/jobs/")

    assert page.status_code == 403
    assert "Sign out" in page.text and 'href="/users/"' not in page.text
    assert client.post("/accounts/logout/").url == "/accounts/login/"


def test_the_sandbox_shows_its_clock():
    factories.at("2026-06-08T17:30")

    assert "<b>8 Jun 2026, 17:30 UTC</b>" in browsing("auditor").get("/jobs/").text


def test_the_policy_allows_nothing_inline_and_pages_are_not_stored():
    page = browsing("auditor").get("/jobs/")

    assert "default-src 'none'" in page["Content-Security-Policy"]
    assert "unsafe" not in page["Content-Security-Policy"]
    assert "no-store" in page["Cache-Control"]


@pytest.mark.parametrize(
    ("url", "status", "words"),
    [
        ("/nowhere/", 404, "There is nothing at this address."),
        (f"/jobs/{10**30}/", 404, "There is nothing at this address."),
        ("/failing/refusal/", 404, "There is no site &lt;b&gt;9&lt;/b&gt;."),
        ("/failing/a%00/", 400, "malformed"),
        ("/jobs/?anything=%00", 400, "malformed"),
        ("/failing/bug/", 500, "Something went wrong on our side."),
    ],
)
def test_a_failure_is_a_page_with_a_sentence(url, status, words):
    client = browsing("auditor")
    client.raise_request_exception = False

    page = client.get(url)

    assert (page.status_code, words in page.text, "secret" in page.text) == (status, True, False)


def test_a_value_that_postgresql_cannot_hold_is_bad_input(committed):
    assert browsing("auditor").get("/failing/overflow/").status_code == 400


def test_a_form_from_elsewhere_changes_nothing():
    client = Client(enforce_csrf_checks=True)
    client.force_login(factories.user("admin"))

    page = client.post("/users/add/", {"name": "feed", "roles": ["feed"]})

    assert page.status_code == 403 and "This form has expired" in page.text


def test_every_icon_that_is_named_is_in_the_sprite():
    sprite = Path(finders.find("vendor/tabler/icons.svg")).read_text()
    named = {item.icon for section in MENU.values() for item in section}
    for template in Path(django_settings.TEMPLATES_DIR).rglob("*.html"):
        named |= set(re.findall(r'(?:{% icon | icon=| symbol=)"([\w-]+)"', template.read_text()))

    assert named - set(re.findall(r'id="([\w-]+)"', sprite)) == set()


def test_the_menu_puts_a_roles_own_work_first_and_folds_the_rest():
    def menu(path):
        html = browsing("tariff").get(path).text.partition('aria-label="Main"')[2]
        own, _, others = html.partition("</nav>")[0].partition("<details")
        return re.findall("</svg> (.*?)</a>", own), others

    own, others = menu("/plans/")

    assert own == ["Home", "Sites", "Calendars", "Plans", "Compare plans", "Assertions"]
    assert 'href="/jobs/"' in others and 'href="/plans/"' not in others
    assert " open>" not in others and " open>" in menu("/jobs/")[1]
