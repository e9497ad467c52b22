"""Changing users and resetting are the demo's alone."""

import pytest
from django.test import Client

from larkspur.console.schedule.operations import move_clock
from larkspur.core import clock
from larkspur.runtime import demo
from tests.clients import browsing
from tests.factories import instant, user

pytestmark = pytest.mark.django_db


@pytest.fixture
def in_the_demo(monkeypatch, tmp_path):
    monkeypatch.setenv("LARKSPUR_DATA_DIR", str(tmp_path))
    monkeypatch.setenv(demo.FLAG, "1")


def switch(client, name, next=""):
    user(name)
    return client.post("/demo/switch/", {"name": name, "next": next})


def test_outside_the_demo_nobody_can_switch_or_reset():
    assert switch(browsing("auditor"), "admin").status_code == 404
    assert browsing("admin").post("/demo/reset/").status_code == 404
    assert "Switch role" not in browsing("admin").get("/").text


def test_one_of_the_demos_users_becomes_another_and_stays_on_this_server(in_the_demo):
    client = browsing("auditor")

    assert switch(client, "analyst", "/parked/").url == "/parked/"
    assert "Menu of analyst" in client.get("/").text
    assert switch(client, "admin", "//example.com/").url == "/"


def test_nobody_else_can_switch_even_there(in_the_demo, monkeypatch):
    assert switch(Client(), "admin").url.startswith("/accounts/login/")
    assert switch(browsing("auditor", name="guest"), "admin").status_code == 404
    assert switch(browsing("auditor"), "feed").status_code == 404
    monkeypatch.setattr(clock, "is_sandbox", lambda: False)
    assert switch(browsing("auditor"), "admin").status_code == 404


def test_the_admin_resets_the_demo(in_the_demo):
    assert browsing("analyst").post("/demo/reset/").status_code == 403
    assert not demo.is_resetting()

    browsing("admin").post("/demo/reset/")

    assert demo.is_resetting()


@pytest.mark.starts_from("twentieth_of_july")
def test_the_guide_stays_above_a_form_and_says_when_the_schedule_is_running(committed):
    client, advice = browsing("analyst"), "Choose RESTATE and “As known now”"
    step = client.get("/").context["guide"].chapters[1].next

    assert advice not in client.get("/manifests/").text
    assert advice in client.get(step.url).text
    assert advice in client.get("/manifests/").text

    move_clock(now=instant("2026-07-21T09:00"), run_schedule=True, by=None)

    assert "The schedule is running" in client.get("/manifests/").text
    assert "The schedule is running" in client.get("/").text
    assert "Back to the guide" not in client.get("/manifests/").text
