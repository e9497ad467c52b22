"""A list makes as many queries for all of its rows as for one."""

from collections import Counter
from functools import partial

import pytest
from django.db import connection

from larkspur.core.api.routes import ListRoute
from larkspur.core.web.lists import ListPage
from tests.clients import browsing, calling, csv_rows
from tests.security import table

pytestmark = pytest.mark.full


def lists(story, kind):
    return [row for row in table.readable(story) if row.is_a(kind)]


def measured(act):
    """What it gives, and how often it ran each statement."""
    statements = Counter()

    def count(execute, sql, *rest):
        statements[sql] += 1
        return execute(sql, *rest)

    with connection.execute_wrapper(count):
        return act(), statements


def faults_of(address, rows, for_one, for_all):
    if rows < 2:
        yield f"{address}: the story gives it {rows} rows, too few to tell"
    for sql, times in for_all.items():
        if times > max(for_one[sql], 1):
            yield f"{address}: {times} times {sql[:60]} … {sql[-120:]}"


def test_every_list_route(story):
    api, faults = calling("auditor"), []

    for row in lists(story, ListRoute):
        joint = "&" if "?" in row.address else "?"
        _, for_one = measured(partial(api.get, f"{row.address}{joint}page_size=1"))
        answer, for_all = measured(partial(api.get, row.address))
        faults += faults_of(row.address, len(answer.json()["results"]), for_one, for_all)

    assert not faults, "\n".join(faults)


def test_every_list_page_and_its_export(story, monkeypatch):
    page, faults = browsing("auditor"), []

    for row in lists(story, ListPage):
        with monkeypatch.context() as patch:
            patch.setattr(row.match.func.view_class, "per_page", 1)
            _, for_one = measured(partial(page.get, row.address))
        _, for_all = measured(partial(page.get, row.address))
        rows, exporting = measured(partial(exported, page, row.address))
        faults += faults_of(row.address, len(rows), for_one, for_all | exporting)

    assert not faults, "\n".join(faults)


def exported(page, address):
    return csv_rows(page.get(address, {"export": "csv"}))[1:]
