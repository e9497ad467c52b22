"""A real browser on the `live` server."""

import os
import shutil

import pytest
from django.conf import settings
from django.test import Client

from tests import factories

# The headless shell has no window to draw, so it loads a page for much less.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Every page is ours, so one renderer may serve them all, and keep what it has compiled.
ARGUMENTS = [
    "--disable-gpu",
    "--disable-site-isolation-trials",
    "--disable-smooth-scrolling",
    "--force-prefers-reduced-motion",
]
PATIENCE_MS = 30_000


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright  # Slow to load, and seldom needed.

    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up("Browser tests need Chromium on PATH.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=ARGUMENTS)


@pytest.fixture
def console_errors():
    """What the page has reported. A test that expects an error checks this list and clears it."""
    return []


@pytest.fixture
def page(browser, live, console_errors):
    def note(message):
        if message.type == "error" and not is_refusal_page(message):
            console_errors.append(f"{message.text} ({message.location['url']})")

    def is_refusal_page(message):
        """Chromium reports a page's own 4xx status, which a refused form rightly has."""
        return "status of 4" in message.text and message.location["url"] in visited

    visited = set()
    with browser.new_context(base_url=live.url, viewport={"width": 1366, "height": 900}) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("request", lambda sent: sent.is_navigation_request() and visited.add(sent.url))
        page.on("console", note)
        page.on("pageerror", lambda error: console_errors.append(str(error)))
        yield page
    assert console_errors == []


@pytest.fixture
def sign_in(page, live):
    """Gives the browser the session of the user with these roles, and returns that user."""

    def sign_in(*roles, name=None):
        user, client = factories.user(*roles, name=name), Client()
        client.force_login(user)
        cookie = client.cookies[settings.SESSION_COOKIE_NAME]
        page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": live.url}])
        return user

    return sign_in
