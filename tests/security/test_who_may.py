"""Every page and route, as each role and signed out, against who_may.txt."""

from collections import defaultdict

import pytest
from django.db import transaction
from django.test import Client
from django.urls import path
from django.views.generic import FormView
from rest_framework.test import APIClient

from larkspur import urls
from larkspur.core.api.routes import DetailRoute
from tests.clients import browsing, calling, every_result
from tests.security import table

pytestmark = pytest.mark.full(after=2)


def methods_of(view):
    kind = getattr(view, "view_class", None)
    if kind is None:
        return {"GET"}
    # Django's own form views take a PUT as the POST that it stands for.
    names = {"get", "post"} | (set() if issubclass(kind, FormView) else {"put", "patch", "delete"})
    return {name.upper() for name in names if hasattr(kind, name)}


def without_a_row(patterns):
    rows = table.rows(defaultdict(lambda: "1", day="2026-06-08"))
    listed = {(row.method, row.match.route) for row in rows}
    served = {(m, route) for route, view in table.routes(patterns) for m in methods_of(view)}
    return served ^ listed


def test_every_route_has_a_row_and_every_row_a_route():
    assert without_a_row(urls.urlpatterns) == set()


def test_a_new_route_without_a_row_is_noticed():
    added = [*urls.urlpatterns, path("api/v1/secrets/", DetailRoute.as_view())]

    assert ("GET", "api/v1/secrets/") in without_a_row(added)


def attempt(client, row):
    """Sends no input, so a write that is let in is mostly refused next. It is undone anyway."""
    cookies = client.cookies.output(header="", attrs=[])
    with transaction.atomic():
        answer = client.generic(row.method, row.address)
        transaction.set_rollback(True)
    client.cookies.load(cookies)
    return answer


def is_as_stated(who, row, answer):
    status = answer.status_code
    if who in row.who and row.method == "GET":
        return status in row.statuses
    if who in row.who:
        return status in {200, 201, 202, 204, 302, 400, 409, *row.statuses}
    if who != "visitor":
        return status == 403
    return (
        status == 401 if row.is_api else answer.get("Location", "").startswith("/accounts/login/")
    )


@pytest.mark.parametrize("who", sorted(table.ANYONE))
def test_each_may_do_what_the_table_says_and_nothing_else(story, who):
    roles = [] if who == "no_role" else [who]
    page, api = (Client(), APIClient()) if who == "visitor" else (browsing(*roles), calling(*roles))
    page.raise_request_exception = api.raise_request_exception = False

    answers = ((row, attempt(api if row.is_api else page, row)) for row in table.rows(story))
    wrong = [
        f"{row.method} {row.address}: {answer.status_code}"
        for row, answer in answers
        if not is_as_stated(who, row, answer)
    ]

    assert not wrong, "\n".join(wrong)


def test_a_feed_sees_nothing_of_another_feed(story):
    other = calling("feed", name="other-feed")
    open_to_feeds = [r.address for r in table.readable(story) if r.who == table.READERS | {"feed"}]
    lists = ["/api/v1/deliveries/", "/api/v1/jobs/"]

    assert [every_result(other, address) for address in lists] == [[], []]
    assert {other.get(a).status_code for a in open_to_feeds if a not in lists} == {404}


def test_a_token_opens_no_page_and_a_session_no_route(story):
    token, session = calling("admin"), browsing("admin")

    for row in table.readable(story):
        if row.address != "/api/v1/schema/":
            answer = (session if row.is_api else token).get(row.address)
            assert is_as_stated("visitor", row, answer), row.address
